package place

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/solve"
)

// eachValidPlacement visits random valid placements of random problems.
func eachValidPlacement(t *testing.T, visit func(in *instance, placement []int, cost float64)) {
	visited := 0
	for seed := range uint64(1000) {
		in, random := mustInstance(t, randomProblem(seed, 7, 4)), rng.New(seed, 20)
		placement := make([]int, in.replicas())
		for range 40 {
			for i := range placement {
				placement[i] = random.IntN(in.processors())
			}
			if cost, err := in.check(placement); err == nil {
				visit(in, placement, cost)
				visited++
				break
			}
		}
		if t.Failed() {
			t.Fatalf("seed %d, placement %v", seed, placement)
		}
	}
	if visited < 300 {
		t.Errorf("only %d placements were valid", visited)
	}
}

func TestPartsAddUpToTheCost(t *testing.T) {
	eachValidPlacement(t, func(in *instance, placement []int, cost float64) {
		e, err := Explain(in.Problem, placement)
		if err != nil {
			t.Fatal(err)
		}
		edges := 0.0
		for _, edge := range e.Edges {
			edges += edge.Cost
		}
		if e.Cost != cost || !near(edges, e.Parts.Edges, 1e-12) || !near(e.Parts.Modules+edges+e.Parts.Moves+e.Parts.Prices, cost, 1e-12) {
			t.Errorf("%+v does not add up to %v", e, cost)
		}
	})
}

func TestAlternativesHoldUnderCheck(t *testing.T) {
	rules, swaps := map[string]bool{}, 0
	eachValidPlacement(t, func(in *instance, placement []int, cost float64) {
		for module := range in.Modules {
			e, err := ExplainModule(in.Problem, placement, module)
			if err != nil || len(e.Alternatives) < in.processors()-1 {
				t.Fatalf("%+v: %v", e, err)
			}
			for _, a := range e.Alternatives {
				checkAlternative(t, in, placement, module, a, cost)
				for _, o := range a.Obstacles {
					rules[o.Rule] = true
				}
				if a.Swap != nil {
					swaps++
				}
			}
		}
	})
	if len(rules) < 8 || swaps == 0 {
		t.Errorf("only met %v, and %d swaps", rules, swaps)
	}
}

func checkAlternative(t *testing.T, in *instance, placement []int, module int, a Alternative, cost float64) {
	moved := slices.Clone(placement)
	moved[in.first[module]+a.Replica] = a.Processor
	after, err := in.check(moved)
	var got, want []string
	if invalid, ok := errors.AsType[*solve.InvalidAnswer](err); ok {
		want = slices.Sorted(slices.Values(invalid.Violations))
	}
	for _, o := range a.Obstacles {
		got = append(got, o.Message)
	}
	if slices.Sort(got); !slices.Equal(got, want) || math.Abs(cost+a.Change-after) > 1e-12*max(cost, after) {
		t.Errorf("module %d: %+v, and Check finds %v for %v: %s", module, a, after, cost, strings.Join(want, "; "))
	}
	if a.lacksOnlyRoom() {
		checkSwap(t, in, moved, placement[in.first[module]+a.Replica], module, a, cost)
	}
}

// checkSwap tries every replica that could go back to the source.
func checkSwap(t *testing.T, in *instance, moved []int, source, module int, a Alternative, cost float64) {
	best, named := math.Inf(1), math.Inf(1)
	for other := range in.Modules {
		for replica := range in.count(other) {
			swapped := slices.Clone(moved)
			swapped[in.first[other]+replica] = source
			if after, err := in.check(swapped); err == nil && other != module && moved[in.first[other]+replica] == a.Processor {
				if best = min(best, after); a.Swap != nil && a.Swap.Module == other && a.Swap.Replica == replica {
					named = after
				}
			}
		}
	}
	tolerance := 1e-12 * max(cost, best)
	if (a.Swap == nil) != math.IsInf(best, 1) || a.Swap != nil && (named > best+tolerance || math.Abs(cost+a.Swap.Change-best) > tolerance) {
		t.Errorf("module %d: swap %+v from %v, and the best costs %v", module, a.Swap, cost, best)
	}
}

// BenchmarkExplain explains 250,000 modules on 65,536 processors, most of them full.
func BenchmarkExplain(b *testing.B) {
	p := mesh(b, 500, "torus:256x256")
	placement := make([]int, len(p.Modules))
	for i := range placement {
		placement[i] = i / 4
	}
	b.Run("whole", func(b *testing.B) {
		for b.Loop() {
			if _, err := Explain(p, placement); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("by name", func(b *testing.B) {
		for b.Loop() {
			e, err := ExplainModule(p, placement, len(placement)/2)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(e.Untried), "untried")
		}
	})
}

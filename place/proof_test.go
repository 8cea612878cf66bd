package place

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/beam"
	"github.com/placespan/placespan/place/internal/exact"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// twinned makes processors alike, and copies a module with its edges.
func twinned(p *Problem, random *rng.Rand) *Problem {
	for k := range p.Platform.Processors {
		if processor, first := &p.Platform.Processors[k], p.Platform.Processors[0]; random.Chance(0.8) {
			processor.Capacity, processor.Price = first.Capacity, first.Price
		}
	}
	original := random.IntN(len(p.Modules))
	for p.replicas()+p.Modules[original].Count() <= 5 {
		twin := p.Modules[original]
		twin.Name = "twin" + strconv.Itoa(len(p.Modules))
		for _, edge := range p.Edges {
			if edge.From == original {
				edge.From = len(p.Modules)
			}
			if edge.To == original {
				edge.To = len(p.Modules)
			}
			if max(edge.From, edge.To) == len(p.Modules) && random.Chance(0.95) {
				p.Edges = append(p.Edges, edge)
			}
		}
		p.Modules = append(p.Modules, twin)
	}
	return p
}

// contested has own costs, cycles and tight capacities, so that the knapsacks matter.
func contested(seed uint64) *Problem {
	g := generator{Rand: rng.New(seed, 2), unit: 1, amount: 1, processors: 3}
	p := &Problem{Platform: platform.Platform{Processors: platform.Numbered(g.processors)}}
	for k := range p.Platform.Processors {
		p.Platform.Processors[k].Labels = map[string]string{"zone": strconv.Itoa(k / 2), "rack": "a"}
	}
	for i := range 6 {
		p.Modules = append(p.Modules, Module{Name: "m" + strconv.Itoa(i), Cost: g.values(g.processors, 30, 1)})
	}
	g.addEdges(p)
	g.addNetwork(&p.Platform.Network)
	for _, add := range []func(*Problem){g.addCapacities, g.addCapacities, g.addPrices, g.addCurrent} {
		if g.Chance(0.6) {
			add(p)
		}
	}
	return p
}

// A cutoff just above the best cost leaves a bound no room to be wrong in, and
// without one no first answer hides a wrong pruning.
func TestBranchAndBoundFindsWhatBruteForceFinds(t *testing.T) {
	for seed := range *tinyProblems {
		random := rng.New(seed, 1)
		p := randomProblem(seed+10_000, 5, 4)
		switch seed % 3 {
		case 0:
			p = twinned(randomProblem(seed+10_000, 3, 4), &random)
		case 1:
			p = contested(seed)
		}
		in := mustInstance(t, p)
		best := bruteForce(in)
		for _, known := range []float64{math.Inf(1), best*(1+1e-8) + 1e-8} {
			s := newSearch(in, portfolio.Begin(t.Context(), solve.Options{}, 1e9), nil)
			cutoff := int64(model.NoCost)
			if !math.IsInf(known, 1) {
				cutoff = int64(min(math.Ceil(s.cost.Ticks(known)), model.MaxCost))
			}
			s.run.Batch(1, 1, func(_ int, meter *portfolio.Meter) {
				complete := exact.Search(s.loose, cutoff, func(at []int32) int64 { return min(cutoff, s.judge(at)) }, meter)
				if !complete || !near(s.objective, best, solve.Tolerance) {
					t.Fatalf("seed %d, under %v: complete %t with %v, and the best is %v", seed, known, complete, s.objective, best)
				}
			})
		}
	}
}

// Rounds of next to no work split the search at nearly every node.
func TestSplitProofsMissNothing(t *testing.T) {
	for seed := range *tinyProblems / 2 {
		random := rng.New(seed, 1)
		in := mustInstance(t, []*Problem{contested(seed), twinned(randomProblem(seed, 3, 4), &random), tinyProblem(seed), quadratic(seed, 4, 1)}[seed%4])
		s := newSearch(in, portfolio.Begin(t.Context(), solve.Options{}, 1e10), nil)
		if prover := exact.New(s.priceBound(model.NewState(s.safe))); prover != nil {
			s.proveOnAllCores(prover, 1e-12)
		}
		if best := bruteForce(in); !s.settled() || !near(s.objective, best, solve.Tolerance) {
			t.Fatalf("seed %d: %v with the bound %v, and the best is %v", seed, s.objective, s.bound, best)
		}
	}
}

// Under a cutoff that never falls, each placement must be judged once, whichever prover gets it.
func TestSplitProversShareOutEveryPlacement(t *testing.T) {
	s, seen := endlessSearch(t, quadratic(1, 6, 1)), map[[6]int32]int{}
	provers, splits := []*exact.Prover{exact.New(s.priceBound(model.NewState(s.safe)))}, 0
	for ; len(provers) > 0; provers = provers[1:] {
		for complete := false; !complete; {
			s.run.Batch(1, 0, func(_ int, meter *portfolio.Meter) {
				complete = provers[0].Advance(model.NoCost, func(at []int32) int64 { seen[[6]int32(at)]++; return model.NoCost }, meter)
			})
			if provers[0].Spare() > 0 {
				provers, splits = append(provers, provers[0].Split()), splits+1
			}
		}
	}
	if most := slices.Max(slices.Collect(maps.Values(seen))); len(seen) != 720 || most != 1 || splits < 100 {
		t.Errorf("%d of 720 placements were judged, one of them %d times, after %d splits", len(seen), most, splits)
	}
}

// thousand returns that many modules of demand 3, on processors of the given capacities.
func thousand(capacities ...float64) *Problem {
	p := &Problem{Platform: platform.Platform{Processors: platform.Numbered(len(capacities))}}
	for k, capacity := range capacities {
		p.Platform.Processors[k].Capacity = platform.Resources{"cores": capacity}
	}
	for i := range 1000 {
		p.Modules = append(p.Modules, Module{Name: "m" + strconv.Itoa(i), Demand: Demand{"cores": {3}}})
	}
	return p
}

func TestIdenticalModulesDoNotStallAProof(t *testing.T) {
	for name, c := range map[string]struct {
		problem *Problem
		want    float64
	}{
		"99 fit on each of ten": {thousand(append(slices.Repeat([]float64{299}, 10), 20)...), math.Inf(1)},
		"the cheapest are full": {with(thousand(1000, 1001, 1000, 1000), func(p *Problem) {
			for i := range p.Modules {
				p.Modules[i].Cost = PerProcessor{1, 2, 3, 9}
			}
		}), 333*(1+2+3) + 9},
		"a fourth must be paid for": {with(thousand(1001, 1001, 1001, 1001, 700, 500), func(p *Problem) {
			for k, price := range []float64{10, 11, 12, 13, 9, 8} {
				p.Platform.Processors[k].Price = price
			}
		}), 10 + 11 + 9 + 8},
	} {
		for _, algorithm := range []string{solve.Auto, "exact"} {
			result := mustSolve(t, c.problem, solve.Options{Algorithm: algorithm})
			if result.StoppedBy != solve.StoppedByProof || result.Objective != c.want {
				t.Errorf("%s, %s: %v %s with bound %v, want %v", name, algorithm, result.Objective, result.Status, result.Bound, c.want)
			}
		}
	}
}

func TestForestsAreProvenAlongsideTheSearch(t *testing.T) {
	p := tree(1, 40, 20)
	auto, exact := mustSolve(t, p, solve.Options{}), mustSolve(t, p, solve.Options{Algorithm: "exact"})
	if auto.Status != solve.Optimal || exact.Status != solve.Optimal || auto.Objective != exact.Objective {
		t.Errorf("auto gives %v %s, and exact %v %s", auto.Objective, auto.Status, exact.Objective, exact.Status)
	}
}

func TestBeamSearchFindsProvenOptima(t *testing.T) {
	for seed := range uint64(12) {
		p := assignment(seed, 40, 6)
		proven, run := mustSolve(t, p, solve.Options{Algorithm: "exact"}), portfolio.Begin(t.Context(), solve.Options{}, 1e8)
		s := newSearch(mustInstance(t, p), run, nil)
		state := s.construct()
		beam.Search(run, 1, state, s.priceBound(state), anneal.Goal{Value: s.cost.Value})
		if s.accept(state.Best()); proven.Status != solve.Optimal || s.fault != nil || s.objective != proven.Objective {
			t.Errorf("seed %d: %v (%v); the search proves %v %s", seed, s.objective, s.fault, proven.Objective, proven.Status)
		}
	}
}

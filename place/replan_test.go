package place

import (
	"math"
	"slices"
	"testing"

	"github.com/placespan/placespan/internal/decimal"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/solve"
)

// replay makes the moves one by one, and holds each against the capacities.
func replay(t *testing.T, p *Problem, placement []int) *Replan {
	t.Helper()
	plan, err := Moves(p, placement)
	if err != nil {
		t.Fatal(err)
	}
	at := make([][]int, len(p.Modules))
	for i, module := range p.Modules {
		at[i] = append(slices.Clone(module.Current), slices.Repeat([]int{Nowhere}, module.Count())...)
	}
	for _, move := range plan.Moves {
		module := &p.Modules[move.Module]
		if at[move.Module][move.Replica] != move.From || move.From == move.To || (move.To == Nowhere) != (move.Action == Pause || move.Action == Stop) {
			t.Fatalf("%+v is of a replica on %d", move, at[move.Module][move.Replica])
		}
		if at[move.Module][move.Replica] = move.To; move.To == Nowhere {
			continue
		}
		if module.Allowed != nil && !slices.Contains(module.Allowed, move.To) || overfills(p, at, move) {
			t.Fatalf("%+v has no place there", move)
		}
	}
	for i, module := range p.Modules {
		got := slices.DeleteFunc(slices.Sorted(slices.Values(at[i])), func(k int) bool { return k == Nowhere })
		if want := slices.Sorted(slices.Values(placement[:module.Count()])); !slices.Equal(got, want) {
			t.Fatalf("module %d ends on %v, want %v", i, got, want)
		}
		placement = placement[module.Count():]
	}
	return plan
}

func overfills(p *Problem, at [][]int, move Move) bool {
	for name, amounts := range p.Modules[move.Module].Demand {
		var used decimal.Sum
		for i := range at {
			for _, k := range at[i] {
				if k == move.To {
					used.Add(p.Modules[i].Demand[name].On(k))
				}
			}
		}
		if capacity := p.capacities(name)[move.To]; amounts.On(move.To) > 0 && !math.IsInf(capacity, 1) && used.Exceeds(capacity) {
			return true
		}
	}
	return false
}

func TestMovesKeepCapacitiesAtEveryStep(t *testing.T) {
	seen := map[Action]int{}
	for seed := range uint64(1500) {
		p, g := randomProblem(seed, 16, 5), generator{Rand: rng.New(seed, 2), unit: 1, amount: []float64{1, 0.1, 1.0 / 3}[seed%3]}
		g.processors, p.Rules = len(p.Platform.Processors), nil
		g.addCapacities(p)
		result := mustSolve(t, p, solve.Options{Algorithm: "greedy"})
		if !result.Status.Answered() {
			continue
		}
		g.addCurrent(p)
		p.Rules = nil
		for _, move := range replay(t, p, result.Processors).Moves {
			seen[move.Action]++
		}
	}
	for _, action := range []Action{Relocate, Park, Pause, Resume, Start, Stop} {
		if seen[action] < 5 {
			t.Errorf("the problems are too alike: %v", seen)
		}
	}
}

// exchange has two full processors trade all their modules.
func exchange(each, processors int) (p *Problem, placement []int) {
	p = plain(2*each, processors, float64(each))
	for i := range p.Modules {
		p.Modules[i].Current, placement = []int{i % 2}, append(placement, 1-i%2)
	}
	return p, placement
}

func TestOneDisplacedReplicaServesAWholeExchange(t *testing.T) {
	for processors, action := range map[int]Action{2: Pause, 3: Park} {
		p, placement := exchange(20, processors)
		if plan := replay(t, p, placement); len(plan.Moves) != 41 || plan.Count(action) != 1 {
			t.Errorf("on %d processors: %v", processors, plan.Moves)
		}
	}
}

func TestShuffledFullProcessorsAreReplanned(t *testing.T) {
	for seed := range uint64(200) {
		random := rng.New(seed, 0)
		p, placement := plain(24, 6+int(seed%2), 10), make([]int, 24)
		for size := range 4 {
			before, after := []int{0, 1, 2, 3, 4, 5}, []int{0, 1, 2, 3, 4, 5}
			rng.Shuffle(&random, after)
			for n := range before {
				module := &p.Modules[6*size+n]
				module.Demand, module.Current, placement[6*size+n] = Demand{"slots": {float64(size + 1)}}, before[n:n+1], after[n]
			}
		}
		if plan := replay(t, p, placement); seed%2 == 1 && plan.Count(Pause) > 0 {
			t.Errorf("seed %d: a replica pauses beside an empty processor: %v", seed, plan.Moves)
		}
	}
}

func TestAReplanReportsTodayAndWhatItEmpties(t *testing.T) {
	p := inLine(plain(3, 3, 4), 5)
	p.Modules[0].Current, p.Modules[1].Current = []int{0, 0, 0, 0, 0}, []int{2}
	plan := replay(t, p, []int{0, 0, 0})
	if plan.Before != 5 || plan.Broken == "" || !slices.Equal(plan.Emptied, []int{2}) || plan.Count(Stop) != 4 || plan.Count(Start) != 1 || len(plan.Moves) != 6 {
		t.Errorf("%+v", plan)
	}
}

func BenchmarkMoves(b *testing.B) {
	p, placement := exchange(100_000, 3)
	for b.Loop() {
		if _, err := Moves(p, placement); err != nil {
			b.Fatal(err)
		}
	}
}

func TestTinyReplansMakeTheFewestMovesOfAnyOptimum(t *testing.T) {
	for seed := range uint64(400) {
		p, g := randomProblem(seed, 5, 4), generator{Rand: rng.New(seed, 2)}
		g.processors = len(p.Platform.Processors)
		g.addCurrent(p) // its moves cost nothing
		result := mustSolve(t, p, solve.Options{})
		if result.Replan == nil {
			continue
		}
		if moves := result.Replan.Count(Relocate, Resume); moves > 0 {
			balance, balanced := p.EffectiveBalance()
			if p.Rules = append(p.Rules, Rule{MaxMoves: new(moves - 1)}); balanced {
				p.Balance = &balance
			}
			if best := bruteForce(mustInstance(t, p)); best <= result.Objective {
				t.Errorf("seed %d: %d moves cost %v, and fewer %v", seed, moves, result.Objective, best)
			}
		}
	}
}

func TestFreeMovesAreNotMadeInVain(t *testing.T) {
	// Pairs that talk fill the processors. Two of the pairs are crossed.
	p := plain(80, 40, 2)
	for i := range p.Modules {
		if p.Modules[i].Current = []int{i / 2 * 7 % 40}; i%2 == 1 {
			p.Edges = append(p.Edges, Edge{From: i - 1, To: i, Volume: 1})
		}
	}
	p.Modules[0].Current, p.Modules[2].Current = p.Modules[2].Current, p.Modules[0].Current
	if result := mustSolve(t, p, solve.Options{Effort: 0.2}); result.Objective != 0 || result.Replan.Count(Relocate, Resume) != 2 {
		t.Errorf("cost %v by %v", result.Objective, result.Replan.Moves)
	}
}

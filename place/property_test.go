package place

import (
	"math"
	"reflect"
	"testing"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/population"
	"github.com/placespan/placespan/solve"
)

func mustInstance(t testing.TB, p *Problem) *instance {
	t.Helper()
	in, err := newInstance(p)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func mustSolve(t testing.TB, p *Problem, options solve.Options) *Result {
	t.Helper()
	result, err := Solve(t.Context(), p, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func near(a, b, tolerance float64) bool {
	return a == b || math.Abs(a-b) <= tolerance*max(math.Abs(a), math.Abs(b))
}

func randomChoice(m *model.Model, unit int, random *rng.Rand) int {
	if choices := m.Choices(m.ModuleOf(unit)); choices != nil {
		return int(choices[random.IntN(len(choices))])
	}
	return random.IntN(m.Processors)
}

func TestMovesChangeWhatTheyPredict(t *testing.T) {
	for seed := range uint64(1500) {
		p := randomProblem(seed, 12, 10)
		if seed%5 == 0 && !padded(p, 1100) {
			continue
		}
		in, random := mustInstance(t, p), rng.New(seed, 1)
		c := in.compile()
		s, loose := model.NewState(c.safe), model.NewState(c.loose)
		for unit := range s.Units() {
			s.Shift(unit, randomChoice(s.Model, unit, &random))
		}
		s.SetPenalties(float64(s.Cost() + 1))
		for range 30 {
			s.ScalePenalties(1.1, 0.9)
			checkRandomMove(t, seed, s, &random)
			loose.Assign(s.At)
			cost, err := in.check(convert[int](s.At))
			if s.Valid() && err != nil || !loose.Valid() && err == nil {
				t.Fatalf("seed %d: the model calls %v valid %t, loosely %t; Check says %v", seed, s.At, s.Valid(), loose.Valid(), err)
			}
			value := c.cost.Value(s.Cost())
			if s.Cost() != loose.Cost() || err == nil && (value > cost*(1+1e-14) || !near(value, cost, map[bool]float64{true: 1e-14, false: 1e-6}[c.cost.Exact])) {
				t.Fatalf("seed %d: %v costs %d ticks by moves and %d by assignment, or %v; Check says %v", seed, s.At, s.Cost(), loose.Cost(), value, cost)
			}
		}
		if best := s.Best(); best.Found() {
			if loose.Assign(best.At); loose.Cost() != best.Cost || !loose.Valid() {
				t.Fatalf("seed %d: the record holds %v at %d, which costs %d", seed, best.At, best.Cost, loose.Cost())
			}
		}
	}
}

// checkRandomMove also holds the shortcut under a limit against the full prediction.
func checkRandomMove(t *testing.T, seed uint64, s *model.State, random *rng.Rand) {
	t.Helper()
	u, v := random.IntN(s.Units()), random.IntN(s.Units())
	to := randomChoice(s.Model, u, random)
	predict, apply := func(limit float64) float64 { return s.ShiftChange(u, to, limit) }, func() { s.Shift(u, to) }
	if s.CanSwap(u, v) && random.Chance(0.5) {
		predict, apply = func(limit float64) float64 { return s.SwapChange(u, v, limit) }, func() { s.Swap(u, v) }
	} else if to == int(s.At[u]) {
		s.Shift(u, model.Unplaced)
	}
	before, predicted := float64(s.Cost())+s.Penalty(), predict(math.Inf(1))
	margin := 1e-9 * (before + math.Abs(predicted) + 1)
	if quick := predict(predicted + margin); quick != predicted {
		t.Fatalf("seed %d: a change of %v is given as %v under a limit above it", seed, predicted, quick)
	}
	apply()
	if change := float64(s.Cost()) + s.Penalty() - before; math.Abs(change-predicted) > margin {
		t.Fatalf("seed %d: predicted %v, changed by %v", seed, predicted, change)
	}
}

func TestSwapScanFindsTheFirstAcceptedSwap(t *testing.T) {
	for seed := range uint64(40) {
		c := mustInstance(t, quadratic(seed, 11, []float64{1, 1e9 + 1}[seed%2])).compile()
		if !c.safe.Scannable() || !c.safe.Exclusive() {
			t.Fatal("one module a processor is not recognised")
		}
		s, noise := model.NewState(c.safe), make([]float32, 11)
		for unit := range s.Units() {
			s.Shift(unit, unit)
		}
		for u := range s.Units() {
			want := u + 1
			for want < s.Units() && s.SwapChange(u, want, math.Inf(1)) >= 0 {
				want++
			}
			if got := s.NextSwap(u, u+1, 0, noise); got != want {
				t.Fatalf("seed %d: the first gain for unit %d is with %d, not %d", seed, u, want, got)
			} else if got < s.Units() {
				s.Swap(u, got)
			}
		}
	}
}

// looped closes some cycles with copies of a problem's edges.
func looped(p *Problem) *Problem {
	for i, edge := range p.Edges[:len(p.Edges)/2] {
		edge.From, edge.To = i, len(p.Modules)-1-i
		p.Edges = append(p.Edges, edge)
	}
	return p
}

func TestEveryKernelFindsProvenOptima(t *testing.T) {
	for seed := range uint64(5) {
		for name, p := range map[string]*Problem{
			"swaps": quadratic(seed, 8, 1), "chains": assignment(seed, 16, 4), "forests": tree(seed, 11, 5), "cycles": looped(tree(seed, 11, 5)),
			"moves": with(quadratic(seed, 8, 1), func(p *Problem) { p.Platform.Processors[0].Capacity["slots"] = 3 }),
		} {
			proven, run := mustSolve(t, p, solve.Options{Effort: 100}), portfolio.Begin(t.Context(), solve.Options{}, 3e7)
			s := newSearch(mustInstance(t, p), run, nil)
			state := s.construct()
			dual := s.priceBound(state)
			plan, guided := guidedPlan(s.loose, dual)
			if !guided {
				plan = plainPlan(s.safe)
			}
			population.Evolve(run, 1, state, anneal.Goal{Value: s.cost.Value}, plan)
			s.accept(state.Best())
			if guided != (name == "chains" || name == "forests" || name == "cycles") || proven.Status != solve.Optimal || s.fault != nil || s.objective != proven.Objective || s.bound > s.objective {
				t.Errorf("%s, seed %d: %v with bound %v (%v); the search proves %v %s", name, seed, s.objective, s.bound, s.fault, proven.Objective, proven.Status)
			}
		}
	}
}

func TestThreadsDoNotChangeTheAnswer(t *testing.T) {
	problems := []*Problem{quadratic(1, 20, 1), mesh(t, 30, "torus:3x3"), assignment(1, 60, 8), tree(1, 40, 20), looped(tree(1, 40, 20))}
	for seed := range uint64(60) {
		problems = append(problems, randomProblem(seed, 40, 12))
	}
	for i, p := range problems {
		effort := 2e7 / float64(defaultWork(p.replicas(), len(p.Platform.Processors)))
		one, many := mustSolve(t, p, solve.Options{Effort: effort, Threads: 1}), mustSolve(t, p, solve.Options{Effort: effort})
		one.Stats, many.Stats = solve.Stats{}, solve.Stats{}
		if !reflect.DeepEqual(one, many) {
			t.Errorf("problem %d: one thread gives %+v, and all give %+v", i, one, many)
		}
		if one.Bound > one.Objective {
			t.Errorf("problem %d: the bound %v is above the answer, %v", i, one.Bound, one.Objective)
		}
	}
}

func TestSwapTableHoldsEverySwap(t *testing.T) {
	for seed := range uint64(30) {
		size, random := 16+int(seed), rng.New(seed, 1)
		p := quadratic(seed, size, 1)
		for k := 0; seed%3 > 0 && k < size; k++ {
			p.Platform.Network.Distance[k][random.IntN(size)]++
		}
		for _, edge := range p.Edges[:len(p.Edges)*int(seed%3/2)] {
			p.Edges = append(p.Edges, Edge{From: edge.To, To: edge.From, Volume: edge.Volume})
		}
		in := mustInstance(t, p)
		c := in.compile()
		s := model.NewState(c.safe)
		s.Assign(convert[int32](indexes(size)))
		table := model.NewSwapTable(s.Model)
		for range 200 {
			changes := table.Adopt(s)
			cell := random.IntN(len(changes))
			want := s.Cost() + int64(changes[cell])
			table.Swap(s, cell)
			if cost, err := in.check(convert[int](s.At)); err != nil || s.Cost() != want || cost != c.cost.Value(want) {
				t.Fatalf("seed %d: predicted %d, and the state has %d; Check says %v, %v", seed, want, s.Cost(), cost, err)
			}
		}
	}
}

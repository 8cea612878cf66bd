package schedule

import (
	"reflect"
	"testing"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/solve"
)

func mustSolve(t testing.TB, p *Problem, options solve.Options) *Result {
	t.Helper()
	result, err := Solve(t.Context(), p, options)
	if err != nil {
		t.Fatalf("%v\n%+v", err, p)
	}
	return result
}

func TestLargerProblemsAreValidOnAnyThreads(t *testing.T) {
	for seed := range uint64(100) {
		r := rng.New(seed, 1)
		p := randomProblem(&r, 10+r.IntN(40), 1+r.IntN(6))
		one := mustSolve(t, p, solve.Options{Seed: seed, Effort: 0.003, Threads: 1})
		many := mustSolve(t, p, solve.Options{Seed: seed, Effort: 0.003, Threads: 4})
		if one.Stats, many.Stats = (solve.Stats{}), (solve.Stats{}); !reflect.DeepEqual(one, many) {
			t.Fatalf("seed %d: one thread gave %+v, four gave %+v", seed, one.Outcome, many.Outcome)
		}
		naive, stated := Naive(p)
		ok := naive != nil
		if ok != one.Status.Answered() {
			t.Fatalf("seed %d: %s, and a naive schedule: %v", seed, one.Status, ok)
		}
		if makespan, err := Check(p, naive); ok && (err != nil || makespan != stated || !notAfter(one.Bound, makespan)) {
			t.Fatalf("seed %d: naive makespan %v with bound %v: %v", seed, makespan, one.Bound, err)
		}
	}
}

func TestValidStartIsNeverLost(t *testing.T) {
	for seed := range uint64(60) {
		r := rng.New(seed, 2)
		p := randomProblem(&r, 20, 3)
		good := mustSolve(t, p, solve.Options{Effort: 0.02})
		if !good.Status.Answered() {
			continue
		}
		again, err := SolveFrom(t.Context(), p, good.Slots, solve.Options{Effort: 1e-9})
		if err != nil || again.Objective > good.Objective {
			t.Fatalf("seed %d: from %v to %+v: %v", seed, good.Objective, again, err)
		}
		if _, err := SolveFrom(t.Context(), p, make([]Slot, 20), solve.Options{Effort: 1e-9}); err != nil {
			t.Fatalf("seed %d: from an invalid start: %v", seed, err)
		}
	}
}

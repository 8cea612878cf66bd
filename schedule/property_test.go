package schedule

import (
	"math"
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

func TestTinyProblemsAgainstBruteForce(t *testing.T) {
	for seed := range uint64(1500) {
		r := rng.New(seed, 0)
		p := randomProblem(&r, 1+r.IntN(6), 1+r.IntN(3))
		in, err := prepare(p)
		if err != nil {
			t.Fatal(err)
		}
		optimum, result := bruteForce(in), mustSolve(t, p, solve.Options{Seed: seed})
		switch {
		case math.IsInf(optimum, 1) != (result.Status == solve.Infeasible):
			t.Fatalf("seed %d: %s with an optimum of %v", seed, result.Status, optimum)
		case !notAfter(result.Bound, optimum):
			t.Fatalf("seed %d: bound %v is above the optimum %v\n%+v", seed, result.Bound, optimum, p)
		case !notAfter(result.Objective, optimum) || !notAfter(optimum, result.Objective):
			t.Errorf("seed %d: makespan %v, want %v", seed, result.Objective, optimum)
		}
	}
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
		naive, ok := Naive(p)
		if ok != one.Status.Answered() {
			t.Fatalf("seed %d: %s, and a naive schedule: %v", seed, one.Status, ok)
		}
		if makespan, err := Check(p, naive); ok && (err != nil || !notAfter(one.Bound, makespan)) {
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

// From HEFT's schedule, the exact search must find the optimum itself.
func TestExactSearchAgainstBruteForce(t *testing.T) {
	for seed := range uint64(1000) {
		r := rng.New(seed, 8)
		p := randomProblem(&r, 3+r.IntN(5), 1+r.IntN(3))
		in, _ := prepare(p)
		optimum, result := bruteForce(in), mustSolve(t, p, solve.Options{Algorithm: "exact", Effort: 10})
		if result.Status == solve.Feasible || !notAfter(result.Objective, optimum) || !notAfter(optimum, result.Objective) {
			t.Fatalf("seed %d: %s %v, want %v", seed, result.Status, result.Objective, optimum)
		}
	}
}

package schedule

import (
	"math"
	"testing"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/solve"
)

// distort scales each time and volume by one of a few factors that lie far apart.
func distort(r *rng.Rand, p *Problem) {
	families := [][]float64{{1, 1e-6, 86400}, {1, 1e9, 1e-3}, {1e80, 1e70}, {1, math.Pi, 1e-17}, {1, 1e15}, {1, 1e30}, {1, 0}}
	factors := families[r.IntN(len(families))]
	scale := func(value *float64) { *value *= factors[r.IntN(len(factors))] }
	for v := range p.Tasks {
		task := &p.Tasks[v]
		scale(&task.Work)
		scale(&task.Release)
		for q := range task.Time {
			scale(&task.Time[q])
		}
		if task.Demand != nil && r.Chance(0.5) {
			task.Demand[Cores] = []float64{0, 0.5, 1.0 / 3, math.Sqrt2 / 2, 2}[r.IntN(5)]
		}
	}
	for e := range p.Edges {
		scale(&p.Edges[e].Volume)
	}
}

// Where no grid holds the numbers, an answer may fall short of the optimum, but its claims must hold.
func TestExtremeNumbersAgainstBruteForce(t *testing.T) {
	for seed := range uint64(1000) {
		r := rng.New(seed, 77)
		p := randomProblem(&r, 1+r.IntN(6), 1+r.IntN(4))
		distort(&r, p)
		in, err := prepare(p)
		if err != nil {
			t.Fatal(err)
		}
		optimum, result := bruteForce(in), mustSolve(t, p, solve.Options{Seed: seed, Effort: 0.1})
		if math.IsInf(optimum, 1) != (result.Status == solve.Infeasible) || !notAfter(result.Bound, optimum) {
			t.Fatalf("seed %d: %s with the bound %v, and the optimum is %v", seed, result.Status, result.Bound, optimum)
		}
	}
}

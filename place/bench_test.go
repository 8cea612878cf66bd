package place

import (
	"testing"
	"time"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/solve"
)

// BenchmarkSweep also reports the time of a unit of counted work, which should be near 1 ns.
func BenchmarkSweep(b *testing.B) {
	roomy := func(p *Problem) { p.Platform.Processors[0].Capacity["slots"] = 8 }
	for _, c := range []struct {
		name    string
		problem *Problem
	}{
		{"swaps/int32", quadratic(1, 100, 1)},
		{"swaps/int64", quadratic(1, 100, 1e9+1)},
		{"chains", assignment(1, 400, 20)},
		{"forests", tree(1, 100, 50)},
		{"moves/dense", with(quadratic(1, 50, 1), roomy)},
		{"moves/sparse", mesh(b, 200, "torus:4x4x4")},
		{"moves/replicas", with(inLine(plain(100, 30, 20), 1), func(p *Problem) {
			for i := range p.Modules {
				p.Modules[i].Replicas, p.Modules[i].Spread = 5, []Spread{{Skew: 2}}
			}
		})},
	} {
		b.Run(c.name, func(b *testing.B) {
			run := portfolio.Begin(b.Context(), solve.Options{}, 1e9)
			s := newSearch(mustInstance(b, c.problem), run, nil)
			state := s.construct()
			plan, guided := guidedPlan(s.loose, s.priceBound(state))
			if !guided {
				plan = plainPlan(s.safe)
			}
			kernel, random := plan.NewKernel(), run.Rand()
			if !guided {
				run.Batch(1, 1, func(_ int, meter *portfolio.Meter) { plan.Profile = anneal.Scan(state, kernel, meter) })
			}
			temperature, work := plan.Profile.At(0.5), 0
			b.ReportAllocs()
			for b.Loop() {
				work += kernel.Sweep(state, temperature, &random)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(work), "ns/work")
		})
	}
}

func BenchmarkTenModules(b *testing.B) {
	p := quadratic(1, 10, 1)
	for b.Loop() {
		mustSolve(b, p, solve.Options{})
	}
}

func BenchmarkFirstAnswer(b *testing.B) {
	p := mesh(b, 500, "tree:64x32x32:100,10,1")
	b.ReportAllocs()
	for b.Loop() {
		mustSolve(b, p, solve.Options{Deadline: time.Now()})
	}
}

package window

import (
	"testing"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/schedule/internal/modeltest"
	"github.com/placespan/placespan/schedule/internal/search"
	"github.com/placespan/placespan/solve"
)

func TestGainsOfWindowsAddUp(t *testing.T) {
	for seed := range uint64(6) {
		m := modeltest.Random(seed, 2000, 2+int(seed%3))
		s := search.New(m, portfolio.Begin(t.Context(), solve.Options{Seed: seed}, 60_000_000))
		plain := modeltest.Plain(m)
		for s.Offer(plain); s.Open(); {
			swept := Sweep(s, 0.4)
			if swept.Makespan > s.Best.Makespan {
				t.Fatalf("seed %d: a sweep went from %d to %d", seed, s.Best.Makespan, swept.Makespan)
			}
			s.Offer(swept)
		}
		if float64(s.Best.Makespan) > 0.97*float64(plain.Makespan) {
			t.Errorf("seed %d: only from %d to %d", seed, plain.Makespan, s.Best.Makespan)
		}
	}
}

package tabu

import (
	"slices"
	"testing"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/modeltest"
)

// A move of one task lengthens no path but those that its estimate covers.
func TestEstimatesAgainstFullEvaluation(t *testing.T) {
	for seed := range uint64(100) {
		m, r := modeltest.Random(seed, 40, 1+int(seed%4)), rng.New(seed, 1)
		s := New(m)
		s.rand = &r
		s.load(modeltest.Plain(m))
		for s.survey(); s.step < 200 && s.chooseMove(); {
			chosen, before := s.best, s.makespan
			s.apply(chosen)
			s.survey()
			if chosen.partner == none && s.makespan > max(before, chosen.estimate) {
				t.Fatalf("seed %d: %+v took the makespan from %d to %d", seed, chosen, before, s.makespan)
			}
			for _, side := range []*side{&s.forward, &s.backward} {
				finish := make([]model.Time, m.Tasks)
				if side.Replay(s.order, s.where, finish, s.vacant) != s.makespan || !slices.Equal(finish, side.finish) {
					t.Fatalf("seed %d: after %+v the times are %v, want %v", seed, chosen, side.finish, finish)
				}
			}
			for _, v := range s.order {
				if w := s.window(v); w.after >= s.position[v] {
					t.Fatalf("seed %d: %+v put task %d before a predecessor", seed, chosen, v)
				}
			}
		}
	}
}

func BenchmarkStep(b *testing.B) {
	m, r := modeltest.Random(1, 200, 8), rng.New(1, 1)
	s := New(m)
	s.rand = &r
	s.load(modeltest.Plain(m))
	b.ReportAllocs()
	for b.Loop() {
		if s.survey(); s.chooseMove() {
			s.apply(s.best)
		}
	}
	b.ReportMetric(float64(s.work)/float64(b.N), "work/op")
}

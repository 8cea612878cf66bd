package soft

import (
	"testing"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/schedule/internal/bound"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/modeltest"
)

func scattered(seed uint64, tasks int) *Search {
	m, r := modeltest.Random(seed, tasks, 4), rng.New(seed, 1)
	windows := bound.Full(m)
	s := New(m, windows)
	s.rand, s.overlap = &r, 7
	s.scatter(windows.Bound)
	s.reprice(10)
	return s
}

// doubleCost evaluates from scratch, twice over since every edge and overlap has two ends.
func (s *Search) doubleCost() model.Time {
	total := model.Time(0)
	for v := range s.spots {
		at := &s.spots[v]
		total += s.lateness(int32(v), at, model.Never) + 2*(s.dues[at.end]-s.dues[at.first])
		for u := range s.spots {
			if u != v {
				total += s.overlap * model.Time(shared(at, &s.spots[u]))
			}
		}
	}
	return total
}

func TestMovesAgainstFullEvaluation(t *testing.T) {
	for seed := range uint64(20) {
		s := scattered(seed, 30)
		for range 200 {
			v, before := int32(s.rand.IntN(30)), s.doubleCost()
			change := s.move(v, s.spotAt(v, int32(s.rand.IntN(4)), int32(s.rand.IntN(int(s.cells)))))
			if got := s.doubleCost() - before; got != 2*change {
				t.Fatalf("seed %d: predicted %d, got %d", seed, change, got/2)
			}
			s.propose(5)
		}
	}
}

func BenchmarkPropose(b *testing.B) {
	s := scattered(1, 300)
	b.ReportAllocs()
	for b.Loop() {
		s.propose(3)
	}
	b.ReportMetric(float64(s.work)/float64(b.N), "work/op")
}

package model_test

import (
	"slices"
	"testing"

	"github.com/placespan/placespan/internal/keysort"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/modeltest"
)

func replay(m *model.Model, d *model.Direction, s *model.Schedule) model.Time {
	order := slices.Clone(m.Forward.Order)
	new(keysort.Sorter).Sort(order, s.Start)
	return d.Replay(order, s.Where, make([]model.Time, m.Tasks), make([]model.Time, m.Processors))
}

func TestBuilderAgreesWithReplay(t *testing.T) {
	for seed := range uint64(200) {
		m := modeltest.Random(seed, 1+int(seed), 1+int(seed%5))
		reduced, b := m.Reduced(), model.NewBuilder(m)
		for _, d := range []*model.Direction{m.Forward, m.Backward} {
			built := b.Build(d, b.ByFallingPriority(d, d.Ranks()), nil)
			s := b.Schedule()
			got := []model.Time{replay(m, m.Forward, s), replay(m, m.Backward, s), replay(reduced, reduced.Forward, s)}
			if slices.Min(got) != built || slices.Max(got) != built {
				t.Fatalf("seed %d: built %d, replayed %v", seed, built, got)
			}
		}
	}
}

func TestBestIsTheEarliestOffer(t *testing.T) {
	for seed := range uint64(50) {
		m := modeltest.Random(seed, 80, 4)
		b := model.NewBuilder(m)
		b.Reset(m.Forward)
		for _, v := range m.Forward.Order {
			best := b.Best(v)
			for q := range int32(m.Processors) {
				if offer := b.Offer(v, q); offer.Finish < best.Finish {
					t.Fatalf("seed %d: task %d gets %+v, though %+v is on offer", seed, v, best, offer)
				}
			}
			b.Commit(v, best)
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	m := modeltest.Random(1, 1000, 8)
	builder := model.NewBuilder(m)
	b.ReportAllocs()
	for b.Loop() {
		builder.Build(m.Forward, m.Forward.Order, nil)
	}
}

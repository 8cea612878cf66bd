package multilevel

import (
	"slices"
	"testing"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/cut"
	"github.com/placespan/placespan/place/internal/domain"
	"github.com/placespan/placespan/solve"
)

// randomTask returns a graph of unit loads that just fits its parts, and a division that ignores their room.
func randomTask(random *rng.Rand, layout *domain.Layout) (*task, []int32) {
	parts := layout.Parts()
	n := parts * (1 + random.IntN(1+400/parts))
	lists, part := make([][]cut.Arc, n), make([]int32, n)
	for range random.IntN(3 * n) {
		if v, u, weight := random.IntN(n), random.IntN(n), int32(1+random.IntN(99)); v != u {
			lists[v], lists[u] = append(lists[v], cut.Arc{To: int32(u), Weight: weight}), append(lists[u], cut.Arc{To: int32(v), Weight: weight})
		}
	}
	g := &cut.Graph{Start: []int32{0}, Resources: 1 + random.IntN(2)}
	for v, arcs := range lists {
		g.Arcs, part[v] = append(g.Arcs, arcs...), int32(random.IntN(parts))
		g.Start = append(g.Start, int32(len(g.Arcs)))
	}
	g.Loads = slices.Repeat([]int64{1}, n*g.Resources)
	return &task{Graph: g, layout: layout, filled: float64(parts), spare: make([]int64, g.Resources),
		room: slices.Repeat([]int64{int64(n / parts)}, parts*g.Resources)}, part
}

func TestMovesAgreeWithAFullEvaluation(t *testing.T) {
	layouts := []*domain.Layout{
		domain.Even(7), domain.Grid([]int{3, 5}, true).Layout, domain.Grid([]int{33, 32}, false).Layout,
		domain.Network(9, func(from, to int) int64 { return int64((from ^ to) * (1 + from)) }, 200).Layout,
	}
	for seed := range uint64(60) {
		portfolio.Begin(t.Context(), solve.Options{Seed: seed}, 1).Batch(1, 1, func(_ int, meter *portfolio.Meter) {
			task, part := randomTask(&meter.Rand, layouts[int(seed)%len(layouts)])
			s := task.newState(task.Graph, part)
			task.newAnnealer(s, &meter.Rand).anneal(quick, meter)
			s.balance(meter)
			if recut := task.recut(answer{s.part, s.score}, 2, meter); s.score.Beats(recut.Score) || recut.Score != task.judge(recut.part).Score {
				t.Fatalf("seed %d: a recut turns %v into %v", seed, s.score, recut.Score)
			}
			if full := task.newState(task.Graph, s.part); s.score != full.score || !slices.Equal(s.ties, full.ties) {
				t.Fatalf("seed %d: the moves give %v, and a full evaluation %v", seed, s.score, full.score)
			}
			if s.score.Excess != 0 {
				t.Fatalf("seed %d: balancing leaves an excess of %d", seed, s.score.Excess)
			}
		})
	}
}

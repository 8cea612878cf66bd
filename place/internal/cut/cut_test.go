package cut

import (
	"reflect"
	"slices"
	"testing"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/solve"
)

func fromLists(lists [][]Arc, resources int, load func() int64) *Graph {
	g := &Graph{Start: []int32{0}, Resources: resources}
	for _, arcs := range lists {
		g.Arcs = append(g.Arcs, arcs...)
		g.Start = append(g.Start, int32(len(g.Arcs)))
		for range resources {
			g.Loads = append(g.Loads, load())
		}
	}
	return g
}

func join(lists [][]Arc, v, u int, weight int32) {
	lists[v], lists[u] = append(lists[v], Arc{int32(u), weight}), append(lists[u], Arc{int32(v), weight})
}

func randomGraph(random *rng.Rand, n int) *Graph {
	lists := make([][]Arc, n)
	for range random.IntN(4 * n) {
		if v, u := random.IntN(n), random.IntN(n); v != u {
			join(lists, v, u, int32(1+random.IntN(50)))
		}
	}
	return fromLists(lists, 1+random.IntN(3), func() int64 { return int64(random.IntN(5)) })
}

// cube returns a grid of three dimensions in shuffled order.
func cube(side int) *Graph {
	random, vertex := rng.New(1, 0), make([]int, side*side*side)
	for i := range vertex {
		vertex[i] = i
	}
	rng.Shuffle(&random, vertex)
	lists := make([][]Arc, len(vertex))
	for i, v := range vertex {
		for _, stride := range []int{1, side, side * side} {
			if i/stride%side > 0 {
				join(lists, v, vertex[i-stride], 1)
			}
		}
	}
	return fromLists(lists, 1, func() int64 { return 1 })
}

func metered(t testing.TB, seed uint64, do func(run *portfolio.Run, meter *portfolio.Meter)) {
	run := portfolio.Begin(t.Context(), solve.Options{Seed: seed}, 1)
	run.Batch(1, 1, func(_ int, meter *portfolio.Meter) { do(run, meter) })
}

func cutWeight(g *Graph, part []int32) (twice int64) {
	for v := range g.Vertices() {
		for _, arc := range g.Of(v) {
			if part[v] != part[arc.To] {
				twice += int64(arc.Weight)
			}
		}
	}
	return twice / 2
}

func TestCoarseningKeepsLoadsCutsAndFences(t *testing.T) {
	for seed := range uint64(60) {
		metered(t, seed, func(_ *portfolio.Run, meter *portfolio.Meter) {
			g := randomGraph(&meter.Rand, 1+meter.Rand.IntN(600))
			if seed%10 == 0 {
				g = cube(3 + int(seed)/10)
			}
			fence := make([]int32, g.Vertices())
			for v := range fence {
				fence[v] = int32(meter.Rand.IntN(8) / 6)
			}
			want := cutWeight(g, fence)
			for _, level := range Coarsen(g, 5, fence, nil, meter)[1:] {
				coarse := level.Lift(fence)
				if !slices.Equal(level.Project(coarse), fence) || cutWeight(level.Graph, coarse) != want || !slices.Equal(level.Totals(), g.Totals()) {
					t.Fatalf("seed %d: the level of %d vertices differs from the graph", seed, level.Vertices())
				}
				fence = coarse
			}
		})
	}
}

func TestHelpersContractAlike(t *testing.T) {
	metered(t, 1, func(run *portfolio.Run, meter *portfolio.Meter) {
		g := cube(24)
		cluster, count := gather(g, 2, nil, false, &meter.Rand)
		if !reflect.DeepEqual(g.Contract(cluster, count, run), g.Contract(cluster, count, nil)) {
			t.Error("the graphs differ")
		}
	})
}

func TestBisectorKeepsItsCostTrue(t *testing.T) {
	var b Bisector
	for seed := range uint64(200) {
		metered(t, seed, func(_ *portfolio.Run, meter *portfolio.Meter) {
			g := randomGraph(&meter.Rand, 1+meter.Rand.IntN(300))
			request := Request{Distance: 3, Bias: make([]int64, g.Vertices())}
			for v := range request.Bias {
				request.Bias[v] = int64(meter.Rand.IntN(41) - 20)
			}
			for _, total := range g.Totals() {
				request.Room[0], request.Room[1] = append(request.Room[0], total/3+8), append(request.Room[1], 3*total/4+8)
			}
			side := b.Bisect(g, request, 1, meter)
			want := Score{Cost: 3 * cutWeight(g, side)}
			for v, s := range side {
				want.Cost += request.Bias[v] * int64(s)
			}
			if b.score() != want {
				t.Fatalf("seed %d: the score is %v, want %v", seed, b.score(), want)
			}
		})
	}
}

func TestALatticeIsCutFlat(t *testing.T) {
	g := cube(16)
	for seed := range uint64(5) {
		metered(t, seed, func(_ *portfolio.Run, meter *portfolio.Meter) {
			side := new(Bisector).Bisect(g, Request{Room: [2][]int64{{2048}, {2048}}, Distance: 1}, 2, meter)
			if got := cutWeight(g, side); got != 256 {
				t.Errorf("seed %d: %d edges are cut, want 256", seed, got)
			}
		})
	}
}

func BenchmarkCoarsen(b *testing.B) {
	random := rng.New(1, 0)
	for name, g := range map[string]*Graph{"lattice": cube(40), "random": randomGraph(&random, 64_000)} {
		b.Run(name, func(b *testing.B) {
			metered(b, 1, func(_ *portfolio.Run, meter *portfolio.Meter) {
				for b.Loop() {
					Coarsen(g, 100, nil, nil, meter)
				}
			})
		})
	}
}

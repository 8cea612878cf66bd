package cut

import (
	"slices"

	"github.com/placespan/placespan/internal/keyheap"
	"github.com/placespan/placespan/internal/portfolio"
)

const (
	// A graph is coarsened to seedVertices, where a side is grown from seedTries vertices.
	seedVertices = 40
	seedTries    = 3
	// A pass ends after so many moves without a better split: a share of the vertices, within limits.
	patienceDivisor          = 12
	minPatience, maxPatience = 6, 300
	maxPasses                = 4
	// The work of a move for each arc, and of a pass for each vertex or arc.
	moveWork = 22
	scanWork = 2
)

// Request describes a bisection.
type Request struct {
	// Room is each side's capacity, by resource.
	Room [2][]int64
	// Distance is the cost of each unit of weight between the sides.
	Distance int64
	// Bias is nil, or by vertex how much more side 1 costs than side 0.
	Bias []int64
}

// Score orders answers: by their load beyond the capacities, and then by cost.
type Score struct{ Excess, Cost int64 }

// Beats reports whether s is better than other.
func (s Score) Beats(other Score) bool {
	return s.Excess < other.Excess || s.Excess == other.Excess && s.Cost < other.Cost
}

// Bisector splits graphs in two by Fiduccia and Mattheyses's moves on every level
// of a coarsening. It keeps its memory between graphs; the zero value is ready.
type Bisector struct {
	*Graph
	meter    *portfolio.Meter
	distance int64
	bias     []int64

	side []int32
	// loss is what moving each vertex would add to the cost, and crossing counts its cut arcs.
	loss     []int64
	crossing []int32
	// over is each side's load less its room, by resource.
	over [2][]int64
	room [2][]int64
	cost int64

	queues [2]keyheap.Heap
	locked []bool
	moved  []int32
}

// Bisect returns each vertex's side in the best of so many tries.
func (b *Bisector) Bisect(g *Graph, request Request, tries int, meter *portfolio.Meter) (best []int32) {
	b.meter, b.distance = meter, request.Distance
	var record Score
	for range tries {
		if b.try(g, request); best == nil || b.score().Beats(record) {
			best, record = b.side, b.score()
		}
	}
	return best
}

func (b *Bisector) try(g *Graph, request Request) {
	levels := Coarsen(g, seedVertices, nil, nil, b.meter)
	biases := [][]int64{request.Bias}
	for l, level := range levels[1:] {
		biases = append(biases, level.total(biases[l]))
	}
	for l, level := range slices.Backward(levels) {
		b.enter(level.Graph, biases[l], request.Room, l > 0)
		if l == len(levels)-1 {
			b.seed()
		} else {
			b.assign(levels[l+1].Project(b.side))
			b.refine()
		}
	}
}

// total sums values, which may be nil, over each cluster.
func (l Level) total(fine []int64) []int64 {
	if fine == nil {
		return nil
	}
	coarse := make([]int64, l.Vertices())
	for v, c := range l.Cluster {
		coarse[c] += fine[v]
	}
	return coarse
}

// enter turns to a level. A coarse one gets extra room, as finer ones can even out a part of a vertex.
func (b *Bisector) enter(g *Graph, bias []int64, room [2][]int64, coarse bool) {
	b.Graph, b.bias = g, bias
	n := int(g.Vertices())
	b.loss, b.crossing = slices.Grow(b.loss[:0], n)[:n], slices.Grow(b.crossing[:0], n)[:n]
	b.locked = slices.Grow(b.locked[:0], n)[:n]
	for s := range room {
		b.room[s] = append(b.room[s][:0], room[s]...)
	}
	if coarse {
		for r, total := range g.Totals() {
			b.room[0][r] += total / int64(n)
			b.room[1][r] += total / int64(n)
		}
	}
}

// seed starts with all vertices on one side, whose overload makes the other grow.
func (b *Bisector) seed() {
	var best []int32
	var record Score
	first := b.meter.Rand.IntN(2)
	for try := range min(seedTries, int(b.Vertices())+1) {
		side := make([]int32, b.Vertices())
		for v := range side {
			side[v] = int32((first + try) % 2)
		}
		b.assign(side)
		if b.refine(); best == nil || b.score().Beats(record) {
			best, record = side, b.score()
		}
	}
	b.assign(best)
}

func (b *Bisector) assign(side []int32) {
	b.side, b.cost = side, 0
	for s, room := range b.room {
		b.over[s] = b.over[s][:0]
		for _, amount := range room {
			b.over[s] = append(b.over[s], -amount)
		}
	}
	var cutTwice int64
	for v := range b.Vertices() {
		var all, across int64
		var crossing int32
		for _, arc := range b.Of(v) {
			differs := side[arc.To] ^ side[v]
			all, across, crossing = all+int64(arc.Weight), across+int64(arc.Weight*differs), crossing+differs
		}
		b.loss[v], b.crossing[v], cutTwice = (all-2*across)*b.distance, crossing, cutTwice+across
		if b.bias != nil {
			b.loss[v] += b.bias[v] * int64(1-2*side[v])
			b.cost += b.bias[v] * int64(side[v])
		}
		for r, load := range b.Load(v) {
			b.over[side[v]][r] += load
		}
	}
	b.cost += cutTwice / 2 * b.distance
	b.meter.Spend(scanWork * b.Extent())
}

func (b *Bisector) excess(side int) (sum int64) {
	for _, over := range b.over[side] {
		sum += max(over, 0)
	}
	return sum
}

func (b *Bisector) score() Score { return Score{b.excess(0) + b.excess(1), b.cost} }

// Package congestion bounds the cost of a large graph from below, by what must be cut.
//
// A module sends each of the modules nearest to it that one's demand. Together
// they are more than a group of processors holds, so a known part of this flow
// must cross the border of the sender's group. If many senders spread their
// flows evenly over the edges, no few edges can carry it all (Leighton and Rao 1999).
package congestion

import (
	"math"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// A sender reaches ballSize times what a group holds. A larger ball has more
	// of its flow cross, and on longer paths.
	ballSize = 2.5
	// Work is counted for each arc: of one sender's ball, and of the whole graph.
	arcWork, setupWork = 20, 20
	// Once an edge lies in mostBalls on average, more senders gain little.
	mostBalls = 1000
	// margin covers the rounding of float sums.
	margin = 1e-6
)

// Suits reports whether the bound is likely to beat the others: the traffic
// decides the cost, and half of a module's neighbours fit beside it.
func Suits(m *model.Model) bool {
	return m.Units() == m.Modules() && m.Weights(0) != nil && m.Costs == nil && m.Arcs()/m.Modules() < 2*m.Modules()/m.Processors
}

// LeastWork returns the work under which setting up would take most of it.
func LeastWork(m *model.Model) float64 { return 2 * setupWork * float64(m.Arcs()+m.Modules()) }

// Bound returns a cost that the edges between a level's groups cannot stay under. The model must have no replicas.
func Bound(m *model.Model, level Level, meter *portfolio.Meter) int64 {
	n, crossing := newNetwork(m, level.Resource), 0.0
	for work, left := setupWork*(m.Arcs()+m.Modules()), mostBalls*m.Arcs(); left > 0 && meter.Spend(work) && n.floor < math.MaxInt32/2; {
		reached, arcs := n.grow(int32(meter.Rand.IntN(m.Modules())), ballSize*level.Room)
		if reached > level.Room {
			crossing += reached - level.Room
			n.send()
		}
		work, left = arcWork*(arcs+1), left-arcs-1
	}
	return int64(math.Ceil(n.lightestCut(crossing*(1-margin))*(1-margin))) * level.Distance
}

// lightestCut returns a weight under which no edges carry so much flow together.
// For any rate, they carry at most their weight at that rate, plus all loads above it.
func (n *network) lightestCut(crossing float64) float64 {
	// The best rate is that of the last edge needed, the busiest taken first. Its leading bits are near enough.
	const dropped = 48
	carried := make([]float64, 1<<(63-dropped))
	for _, e := range n.edges {
		carried[math.Float64bits(e.load*e.perWeight)>>dropped] += e.load
	}
	class := len(carried)
	for left := crossing; left > 0 && class > 0; left -= carried[class] {
		class--
	}
	if crossing == 0 || class == 0 {
		return 0
	}
	rate := math.Float64frombits(uint64(class) << dropped)
	for _, e := range n.edges {
		crossing -= max(e.load-float64(rate*e.weight), 0)
	}
	return max(crossing, 0) / rate
}

package multilevel

import (
	"math/bits"
	"slices"

	"github.com/placespan/placespan/place/internal/cut"
	"github.com/placespan/placespan/place/internal/model"
)

// maxLoad is above any total of a resource, and low enough to add a few of.
const maxLoad = 1 << 59

// readGraph returns the model's edges, with both directions added up. If their
// total is too large they are scaled down, each to at least 1. Vertices stand
// for the modules in breadth-first order, which keeps neighbours near in memory.
func readGraph(m *model.Model) (g *cut.Graph, modules []int32) {
	weights := func(i int) []int64 { return m.Weights(i) }
	if !m.Symmetric {
		var both []int64
		weights = func(i int) []int64 {
			both = append(both[:0], m.Weights(i)...)
			for a, j := range m.Neighbours(i) {
				back, _ := slices.BinarySearch(m.Neighbours(int(j)), int32(i))
				both[a] += m.Weights(int(j))[back]
			}
			return both
		}
	}
	var twice int64
	for i := range m.Modules() {
		twice += cut.Sum(weights(i))
	}
	shift := bits.Len64(uint64(twice / cut.MaxTotalWeight))
	n := m.Modules()
	g = &cut.Graph{Start: make([]int32, n+1), Arcs: make([]cut.Arc, 0, m.Arcs())}
	// A module's vertex is kept plus 1, so that 0 means none yet.
	vertex, modules := make([]int32, n), make([]int32, 0, n)
	reach := func(i int32) int32 {
		if vertex[i] == 0 {
			modules = append(modules, i)
			vertex[i] = int32(len(modules))
		}
		return vertex[i] - 1
	}
	for v, root := 0, int32(0); v < n; v++ {
		for ; v == len(modules); root++ {
			reach(root)
		}
		neighbours := m.Neighbours(int(modules[v]))
		for a, weight := range weights(int(modules[v])) {
			if weight > 0 {
				g.Arcs = append(g.Arcs, cut.Arc{To: reach(neighbours[a]), Weight: int32(max(weight>>shift, 1))})
			}
		}
		g.Start[v+1] = int32(len(g.Arcs))
	}
	return g, modules
}

// demands sums up the modules' demands for one resource.
type demands struct{ least, most, total, divisor int64 }

// supply is what the processors can really hold, on the scales of the graph's loads.
type supply struct {
	// room is indexed by processor x resources + resource.
	room []int64
	// waste is, by resource, the room that unequal demands tend to leave unused on a processor.
	waste []int64
}

// readLoads gives the graph its loads. A demand that depends on the processor counts at its largest.
func readLoads(m *model.Model, g *cut.Graph, modules []int32) supply {
	g.Resources, g.Loads = m.Resources, make([]int64, m.Modules()*m.Resources)
	all := make([]demands, m.Resources)
	var largest int64
	for r := range all {
		d := demands{least: maxLoad}
		for v, i := range modules {
			run := m.DemandOf[i]
			load := m.Demands[run.Start+r]
			for k := 1; run.Step > 0 && k < m.Processors; k++ {
				load = max(load, m.Demand(int(i), k)[r])
			}
			g.Loads[v*m.Resources+r] = load
			d = demands{min(d.least, load), max(d.most, load), d.total + load, commonDivisor(load, d.divisor)}
		}
		all[r], largest = d, max(largest, d.total)
	}
	s := supply{make([]int64, len(m.Capacity)), make([]int64, m.Resources)}
	for r, d := range all {
		factor := largest / max(d.total, 1)
		for i := r; i < len(g.Loads); i += m.Resources {
			g.Loads[i] *= factor
		}
		for k := range m.Processors {
			s.room[k*m.Resources+r] = usable(m.Room(k), all, r) * factor
		}
		if d.least < d.most {
			s.waste[r] = d.total / int64(m.Modules()) * factor / 2
		}
	}
	return s
}

// usable returns how much of a processor's room for one resource can be filled:
// a multiple of what divides all demands, by no more modules than the others admit.
func usable(room []int64, all []demands, r int) int64 {
	d := all[r]
	amount := min(room[r], d.total)
	amount -= amount % max(d.divisor, 1)
	for other, limit := range room {
		if least := all[other].least; least > 0 && d.most > 0 && limit/least <= amount/d.most {
			amount = limit / least * d.most
		}
	}
	return amount
}

func commonDivisor(a, b int64) int64 {
	for b != 0 && a != b {
		a, b = b, a%b
	}
	return a
}

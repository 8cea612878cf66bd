package multilevel

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/placespan/placespan/place/internal/cut"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// A module with so many neighbours is a hub.
	hubArcs = 64
	// An edge between hubs is left out if it is faintRatio times lighter than the mean at
	// both. Such traffic, as of all ranks to all, hides the structure and decides little.
	faintRatio = 8
)

// edgeReader turns a model's edges into a graph.
type edgeReader struct {
	*model.Model
	// faint is, by module, the weight under which an edge is faint. It is nil without hubs.
	faint []int64
	// vertex is by module, and kept plus 1, so that 0 means none yet.
	vertex, modules []int32
	traffic         []int64 // scratch
}

// readGraph returns the model's edges. If their total is too large they are scaled
// down, each to at least 1. Vertices stand for the modules in breadth-first order,
// which keeps neighbours near in memory.
func readGraph(m *model.Model) (g *cut.Graph, modules []int32) {
	n := m.Modules()
	r := edgeReader{Model: m, vertex: make([]int32, n), modules: make([]int32, 0, n)}
	shift := bits.Len64(uint64(r.survey() / cut.MaxTotalWeight))
	g = &cut.Graph{Start: make([]int32, n+1), Arcs: make([]cut.Arc, 0, m.Arcs())}
	for v, root := 0, int32(0); v < n; v++ {
		for ; v == len(r.modules); root++ {
			r.reach(root)
		}
		i := int(r.modules[v])
		neighbours, weights := m.Neighbours(i), r.weights(i)
		if len(neighbours) >= hubArcs {
			r.reachHeaviestFirst(i, weights)
		}
		for a, weight := range weights {
			if r.keeps(i, neighbours[a], weight) {
				g.Arcs = append(g.Arcs, cut.Arc{To: r.reach(neighbours[a]), Weight: int32(max(weight>>shift, 1))})
			}
		}
		g.Start[v+1] = int32(len(g.Arcs))
	}
	return g, r.modules
}

// weights returns those of a module's arcs, added up over both directions and all replicas.
func (r *edgeReader) weights(i int) []int64 {
	if r.Symmetric && r.Units() == r.Modules() {
		return r.Weights(i)
	}
	r.traffic = r.traffic[:0]
	for a, j := range r.Neighbours(i) {
		if r.traffic = append(r.traffic, 0); int(j) != i {
			r.traffic[a] = r.Traffic(i, a)
		}
	}
	return r.traffic
}

// survey finds the hubs, and returns the weight of all arcs.
func (r *edgeReader) survey() (total int64) {
	for i := range r.Modules() {
		weights := r.weights(i)
		sum := cut.Sum(weights)
		if total += sum; len(weights) >= hubArcs {
			if r.faint == nil {
				r.faint = make([]int64, r.Modules())
			}
			r.faint[i] = sum / int64(faintRatio*len(weights))
		}
	}
	return total
}

func (r *edgeReader) keeps(i int, j int32, weight int64) bool {
	return weight > 0 && (r.faint == nil || weight >= r.faint[i] || weight >= r.faint[j])
}

// reach returns a module's vertex, which is the next free one if it has none yet.
func (r *edgeReader) reach(i int32) int32 {
	if r.vertex[i] == 0 {
		r.modules = append(r.modules, i)
		r.vertex[i] = int32(len(r.modules))
	}
	return r.vertex[i] - 1
}

// reachHeaviestFirst numbers a hub's neighbours by weight, so that coarsening joins like with like.
func (r *edgeReader) reachHeaviestFirst(hub int, weights []int64) {
	neighbours := r.Neighbours(hub)
	var arcs []int
	for a, j := range neighbours {
		if r.vertex[j] == 0 && r.keeps(hub, j, weights[a]) {
			arcs = append(arcs, a)
		}
	}
	slices.SortFunc(arcs, func(a, b int) int { return cmp.Or(cmp.Compare(weights[b], weights[a]), a-b) })
	for _, a := range arcs {
		r.reach(neighbours[a])
	}
}

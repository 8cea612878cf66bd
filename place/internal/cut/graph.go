// Package cut shrinks and bisects undirected graphs whose vertices carry loads.
package cut

// MaxTotalWeight is the most that the weights of a graph's edges, each counted
// once, may add up to. Any sum of them then fits an int32.
const MaxTotalWeight = 1<<31 - 2

// Arc is one end's view of an edge. Its weight is positive.
type Arc struct{ To, Weight int32 }

// Graph lists each edge at both ends, and has no loops.
type Graph struct {
	// Vertex v has the arcs from Start[v] to Start[v+1].
	Start []int32
	Arcs  []Arc
	// Loads is indexed by vertex x Resources + resource. The resources are on
	// scales that make their totals alike, so that they can be added.
	Loads     []int64
	Resources int
	// Kinds is nil, or a number for each vertex. Coarsening joins only vertices of one kind.
	Kinds []int32
}

// Vertices returns the number of vertices.
func (g *Graph) Vertices() int32 { return int32(len(g.Start) - 1) }

// Of returns the arcs of a vertex.
func (g *Graph) Of(v int32) []Arc { return g.Arcs[g.Start[v]:g.Start[v+1]] }

// Load returns what a vertex holds of each resource.
func (g *Graph) Load(v int32) []int64 { return g.Loads[int(v)*g.Resources:][:g.Resources] }

// Extent returns the number of vertices and arcs, which a pass over the graph takes time in proportion to.
func (g *Graph) Extent() int { return len(g.Start) + len(g.Arcs) }

// Totals returns the load of all vertices, by resource.
func (g *Graph) Totals() []int64 {
	totals := make([]int64, g.Resources)
	for r := range totals {
		for i := r; i < len(g.Loads); i += g.Resources {
			totals[r] += g.Loads[i]
		}
	}
	return totals
}

// Sizes returns each vertex's load summed over the resources. It must not be changed.
func (g *Graph) Sizes() []int64 {
	if g.Resources == 1 {
		return g.Loads
	}
	sizes := make([]int64, g.Vertices())
	for v := range g.Vertices() {
		sizes[v] = Sum(g.Load(v))
	}
	return sizes
}

// Sum adds up amounts.
func Sum(amounts []int64) (sum int64) {
	for _, amount := range amounts {
		sum += amount
	}
	return sum
}

// Induced returns the graph among the members, which are all the vertices of one
// label, without kinds. Rank gives each vertex's place among those of its label.
func (g *Graph) Induced(members, label, rank []int32) *Graph {
	arcs := 0
	for _, v := range members {
		arcs += len(g.Of(v))
	}
	sub := &Graph{
		Start: make([]int32, len(members)+1), Arcs: make([]Arc, 0, arcs),
		Loads: make([]int64, 0, len(members)*g.Resources), Resources: g.Resources,
	}
	for i, v := range members {
		for _, arc := range g.Of(v) {
			if label[arc.To] == label[v] {
				sub.Arcs = append(sub.Arcs, Arc{rank[arc.To], arc.Weight})
			}
		}
		sub.Start[i+1] = int32(len(sub.Arcs))
		sub.Loads = append(sub.Loads, g.Load(v)...)
	}
	return sub
}

package multilevel

import (
	"slices"

	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/internal/keyheap"
	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/cut"
)

const (
	// An edge is heavy if it weighs at least one in heavyRatio of the heaviest at one of its ends.
	heavyRatio = 4
	// The search starts so many times, with so many steps for each vertex.
	embedStarts, embedSteps = 6, 40
	embedWork               = 60
)

// embedding searches, by backtracking, for a part for each vertex so that every
// heavy edge is one hop long. A stencil on a torus has next to no freedom once its
// first cell is placed, so the search is short whether it fails or succeeds.
type embedding struct {
	heavy, adjacent graph.Lists[int32]
	// order lists the vertices so that each has as many neighbours before it as can be.
	order []int32
	at    []int32
	taken []bool
}

// embed moves the contents of whole parts so that all heavy traffic goes one hop,
// if it can. The result is nil if not.
func (t *task) embed(part []int32, meter *portfolio.Meter) []int32 {
	parts := int32(t.layout.Parts())
	meter.Spend(splitWork * t.Extent())
	e := embedding{heavy: heavyEdges(t.Contract(part, parts, nil)), adjacent: graph.NewLists[int32](int(parts), 0)}
	busiest, widest := 0, 0
	for p := range parts {
		for _, near := range t.layout.Adjacent(p) {
			e.adjacent.Append(near)
		}
		e.adjacent.Close()
		busiest, widest = max(busiest, len(e.heavy.Of(p))), max(widest, len(e.adjacent.Of(p)))
	}
	if busiest > widest {
		return nil
	}
	for range embedStarts {
		if e.arrange(int32(meter.Rand.IntN(int(parts)))); e.search(meter) {
			return cut.Level{Cluster: part}.Project(e.at)
		}
	}
	return nil
}

func heavyEdges(g *cut.Graph) graph.Lists[int32] {
	heaviest := make([]int32, g.Vertices())
	for v := range g.Vertices() {
		for _, arc := range g.Of(v) {
			heaviest[v] = max(heaviest[v], arc.Weight)
		}
	}
	heavy := graph.NewLists[int32](len(heaviest), len(g.Arcs))
	for v := range g.Vertices() {
		for _, arc := range g.Of(v) {
			if int64(arc.Weight)*heavyRatio >= int64(min(heaviest[v], heaviest[arc.To])) {
				heavy.Append(arc.To)
			}
		}
		heavy.Close()
	}
	return heavy
}

// arrange sets the order. Each component begins with a vertex of few edges, such
// as a corner, and vertices without edges come last.
func (e *embedding) arrange(offset int32) {
	n := e.heavy.Vertices()
	var queue keyheap.Heap
	for i := range n {
		v := (i + offset) % n
		degree := int64(len(e.heavy.Of(v)))
		queue.Push((degree+int64(n))%int64(n+1)<<32+int64(i), v)
	}
	const listed = -1
	before, clock := make([]int64, n), int64(0)
	for e.order = e.order[:0]; len(e.order) < int(n); {
		v := queue.Pop().Index
		if before[v] == listed {
			continue
		}
		before[v], e.order = listed, append(e.order, v)
		for _, u := range e.heavy.Of(v) {
			if before[u] != listed {
				before[u], clock = before[u]+1, clock+1
				queue.Push(clock-before[u]<<32, u)
			}
		}
	}
}

// search places the vertices in order, and goes back whenever one has no place.
func (e *embedding) search(meter *portfolio.Meter) bool {
	n := len(e.order)
	e.at, e.taken = slices.Repeat([]int32{none}, n), make([]bool, n)
	everywhere := slices.Clone(e.order)
	slices.SortFunc(everywhere, func(p, q int32) int {
		return (len(e.adjacent.Of(p))-len(e.adjacent.Of(q)))*n + int(p-q)
	})
	tried, turn := make([]int, n+1), meter.Rand.IntN(n)
	depth, steps := 0, 0
	for ; 0 <= depth && depth < n && steps < embedSteps*n; steps++ {
		v := e.order[depth]
		if e.at[v] != none {
			e.taken[e.at[v]], e.at[v] = false, none
		}
		choices, from := everywhere, depth
		if i := slices.IndexFunc(e.heavy.Of(v), func(u int32) bool { return e.at[u] != none }); i >= 0 {
			choices, from = e.adjacent.Of(e.at[e.heavy.Of(v)[i]]), turn
		}
		if tried[depth] == len(choices) {
			depth--
			continue
		}
		p := choices[(from+tried[depth])%len(choices)]
		if tried[depth]++; e.admits(v, p) {
			e.at[v], e.taken[p] = p, true
			depth++
			tried[depth] = 0
		}
		if depth < n && len(e.heavy.Of(e.order[depth])) == 0 {
			e.fill(e.order[depth:])
			depth = n
		}
	}
	meter.Spend(embedWork * (n + steps/4))
	return depth == n
}

func (e *embedding) admits(v, p int32) bool {
	return !e.taken[p] && len(e.adjacent.Of(p)) >= len(e.heavy.Of(v)) &&
		!slices.ContainsFunc(e.heavy.Of(v), func(u int32) bool { return e.at[u] != none && !slices.Contains(e.adjacent.Of(p), e.at[u]) })
}

// fill gives the free parts to vertices without edges.
func (e *embedding) fill(vertices []int32) {
	for p, taken := range e.taken {
		if !taken {
			e.at[vertices[0]], vertices = int32(p), vertices[1:]
		}
	}
}

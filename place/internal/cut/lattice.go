package cut

import (
	"slices"

	"github.com/placespan/placespan/internal/rng"
)

const (
	// A graph counts as a lattice if, of latticeSamples edges, none is in a triangle
	// and no more than latticeFlaws are in no square or have a crowded end.
	latticeSamples, latticeFlaws = 16, 2
	maxLatticeDegree             = 12
)

// IsLattice reports whether the graph looks like a grid of any dimension. Its
// cheap cuts are flat, and clusters of random shapes would hide them.
func (g *Graph) IsLattice(random *rng.Rand) bool { return g.hasSquares(false, random) }

// hasSquares reports whether nearly all edges are in squares, and none in a triangle unless that is allowed.
func (g *Graph) hasSquares(triangles bool, random *rng.Rand) bool {
	flaws := 0
	for range latticeSamples {
		v := int32(random.IntN(int(g.Vertices())))
		arcs := g.Of(v)
		if len(arcs) == 0 || len(arcs) > maxLatticeDegree {
			flaws++
		} else if u := arcs[random.IntN(len(arcs))].To; !triangles && g.shared(v, u, none) != none {
			return false
		} else if !slices.ContainsFunc(arcs, func(arc Arc) bool { return arc.To != u && g.shared(arc.To, u, v) != none }) {
			flaws++
		}
		if flaws > latticeFlaws {
			return false
		}
	}
	return true
}

// shared returns a common neighbour of two vertices, other than the one to skip, or none.
func (g *Graph) shared(v, u, skip int32) int32 {
	own, others := g.Of(v), g.Of(u)
	if max(len(own), len(others)) > maxLatticeDegree {
		return none
	}
	for _, arc := range own {
		for _, other := range others {
			if arc.To == other.To && arc.To != skip {
				return arc.To
			}
		}
	}
	return none
}

// pairing joins the vertices of a lattice in parallel pairs, so that the coarser graph is a lattice too.
type pairing struct {
	*gathering
	// pairs holds both vertices of each pair, in the order of their making.
	pairs [][2]int32
	// ahead holds the edges that lead straight on from a pair.
	ahead [][2]int32
}

// pairUp returns each vertex's cluster and their count. It begins at a corner.
func (c *gathering) pairUp(random *rng.Rand) (cluster []int32, count int32) {
	n := c.Vertices()
	p := pairing{gathering: c, pairs: make([][2]int32, 0, n/2)}
	corner := int32(random.IntN(int(n)))
	for v := range n {
		if len(c.Of(v)) < len(c.Of(corner)) {
			corner = v
		}
	}
	for i, done := int32(0), 0; i < n; i++ {
		if v := (corner + i) % n; !c.joined[v] {
			p.pair(v, p.heaviest(v, random))
		}
		for done < len(p.pairs) || len(p.ahead) > 0 {
			if done < len(p.pairs) {
				p.widen(p.pairs[done][0], p.pairs[done][1])
				done++
			} else {
				p.advance()
			}
		}
	}
	// Numbers in the order of making keep neighbours near in memory.
	for _, pair := range p.pairs {
		c.leader[pair[0]], c.leader[pair[1]] = count, count
		count++
	}
	for v, joined := range c.joined {
		if !joined {
			c.leader[v] = count
			count++
		}
	}
	return c.leader, count
}

func (p *pairing) pair(v, u int32) {
	if u != none && !p.joined[u] && p.admits(v, u) {
		p.joined[v], p.joined[u], p.pairs = true, true, append(p.pairs, [2]int32{v, u})
	}
}

// heaviest returns the free neighbour with the heaviest edge, or none.
func (p *pairing) heaviest(v int32, random *rng.Rand) int32 {
	best, arcs := Arc{To: none}, p.Of(v)
	turn := random.IntN(len(arcs))
	for i := range arcs {
		if arc := arcs[(turn+i)%len(arcs)]; !p.joined[arc.To] && arc.Weight > best.Weight {
			best = arc
		}
	}
	return best.To
}

// widen pairs the far side of each square on an edge, and notes the edges that are in none.
func (p *pairing) widen(v, u int32) {
	for _, ends := range [2][2]int32{{v, u}, {u, v}} {
		for _, arc := range p.Of(ends[0]) {
			if p.joined[arc.To] {
				continue
			}
			if across := p.shared(arc.To, ends[1], ends[0]); across != none {
				p.pair(arc.To, across)
			} else {
				p.ahead = append(p.ahead, [2]int32{ends[0], arc.To})
			}
		}
	}
}

// advance pairs the end of an edge ahead with the next vertex on the same line.
func (p *pairing) advance() {
	last := len(p.ahead) - 1
	from, v := p.ahead[last][0], p.ahead[last][1]
	if p.ahead = p.ahead[:last]; p.joined[v] {
		return
	}
	for _, arc := range p.Of(v) {
		if !p.joined[v] && !p.joined[arc.To] && p.shared(arc.To, from, v) == none {
			p.pair(v, arc.To)
		}
	}
}

package cut

import (
	"math"
	"math/bits"
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
)

const (
	// Coarsening ends with a level that keeps more than stalledShare of the vertices.
	stalledShare = 0.9
	// If joining neighbours keeps more than slowShare of them, siblings are joined too.
	slowShare = 0.7
	// Vertices are visited in random order within blocks, which stay in the cache.
	visitBlock = 256
	// coarsenWork is the work for each vertex and arc of a level.
	coarsenWork = 11
	none        = -1
)

// Level is a graph in a series of ever coarser ones.
type Level struct {
	*Graph
	// Cluster gives, for each vertex of the level before, the vertex here that holds it.
	Cluster []int32
}

// Lift returns values by vertex of this level, from those of the level before.
// They must agree within each cluster.
func (l Level) Lift(fine []int32) []int32 {
	coarse := make([]int32, l.Vertices())
	for v, c := range l.Cluster {
		coarse[c] = fine[v]
	}
	return coarse
}

// Project returns values by vertex of the level before, from those of this one.
func (l Level) Project(coarse []int32) []int32 {
	fine := make([]int32, len(l.Cluster))
	for v, c := range l.Cluster {
		fine[v] = coarse[c]
	}
	return fine
}

// Coarsen returns g and ever coarser graphs, down to about so many vertices. If
// there is a fence, only vertices with the same value in it are joined. Helpers may be nil.
func Coarsen(g *Graph, vertices int, fence []int32, helpers *portfolio.Run, meter *portfolio.Meter) []Level {
	levels := []Level{{Graph: g}}
	largest := 2 * (Sum(g.Loads) / int64(vertices))
	for lattice := false; int(g.Vertices()) > vertices; {
		lattice = g.hasSquares(lattice, &meter.Rand) // a ring of 6 shrinks to a triangle
		meter.Spend(coarsenWork * g.Extent())
		cluster, count := gather(g, largest, fence, lattice, &meter.Rand)
		if float64(count) > stalledShare*float64(g.Vertices()) {
			break
		}
		level := Level{g.Contract(cluster, count, helpers), cluster}
		if fence != nil {
			fence = level.Lift(fence)
		}
		if g.Kinds != nil {
			level.Kinds = level.Lift(g.Kinds)
		}
		g, levels = level.Graph, append(levels, level)
	}
	return levels
}

// gathering joins each vertex that is still alone to a neighbour's cluster.
type gathering struct {
	*Graph
	fence   []int32
	largest int64
	// leader is the vertex that names each vertex's cluster, and size is by leader.
	leader []int32
	size   []int64
	joined []bool
}

// gather returns each vertex's cluster, and their count.
func gather(g *Graph, largest int64, fence []int32, lattice bool, random *rng.Rand) ([]int32, int32) {
	n := g.Vertices()
	c := gathering{g, fence, largest, make([]int32, n), append([]int64(nil), g.Sizes()...), make([]bool, n)}
	if lattice {
		return c.pairUp(random)
	}
	for v := range n {
		c.leader[v] = v
	}
	var order [visitBlock]int32
	block := order[:min(n, visitBlock)]
	for i := range block {
		block[i] = int32(i)
	}
	rng.Shuffle(random, block)
	clusters := n
	for first := int32(0); first < n; first += visitBlock {
		for _, offset := range block {
			v := first + offset
			if v >= n || c.joined[v] {
				continue
			}
			if host := c.closest(v, random.Uint64()); host != none {
				c.join(host, v)
				clusters--
			}
		}
	}
	if float64(clusters) > slowShare*float64(n) {
		c.pairSiblings()
	}
	return c.number()
}

func (c *gathering) join(host, v int32) {
	c.leader[v], c.joined[v], c.joined[host] = host, true, true
	c.size[host] += c.size[v]
}

// pairSiblings joins lone vertices whose heaviest edges lead to the same cluster,
// such as the leaves of a hub that is full, or that have no edges.
func (c *gathering) pairSiblings() {
	n := c.Vertices()
	waiting := slices.Repeat([]int32{none}, int(n)+1) // by leader, and last for no edges
	for v := range n {
		if c.joined[v] {
			continue
		}
		favourite := Arc{To: n}
		for _, arc := range c.Of(v) {
			if arc.Weight > favourite.Weight {
				favourite = Arc{c.leader[arc.To], arc.Weight}
			}
		}
		if sibling := &waiting[favourite.To]; *sibling != none && c.admits(*sibling, v) {
			c.join(*sibling, v)
			*sibling = none
		} else {
			*sibling = v
		}
	}
}

func (c *gathering) admits(host, v int32) bool {
	return c.size[host]+c.size[v] <= c.largest && (c.fence == nil || c.fence[host] == c.fence[v]) && (c.Kinds == nil || c.Kinds[host] == c.Kinds[v])
}

// closest returns the leader of the cluster that v is tied to most for its size, or none.
func (c *gathering) closest(v int32, noise uint64) int32 {
	var best uint64 // a rating above its leader, so that one comparison picks both
	for _, arc := range c.Of(v) {
		host := c.leader[arc.To]
		noise = bits.RotateLeft64(noise, 5)
		if weight := float32(arc.Weight); c.admits(host, v) {
			rating := weight * weight * float32(int32(256+noise&31)) / float32(c.size[host]+1)
			best = max(best, uint64(math.Float32bits(rating))<<32|uint64(host+1))
		}
	}
	return int32(uint32(best)) - 1
}

func (c *gathering) number() (cluster []int32, count int32) {
	numbers := c.size // no longer needed
	for v, leader := range c.leader {
		if int(leader) == v {
			numbers[v] = int64(count)
			count++
		}
	}
	for v, leader := range c.leader {
		c.leader[v] = int32(numbers[leader])
	}
	return c.leader, count
}

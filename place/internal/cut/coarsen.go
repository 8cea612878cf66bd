package cut

import (
	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
)

const (
	// Coarsening ends with a level that keeps more than stalledShare of the vertices.
	stalledShare = 0.9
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
// there is a fence, only vertices with the same value in it are joined.
func Coarsen(g *Graph, vertices int, fence []int32, meter *portfolio.Meter) []Level {
	levels := []Level{{Graph: g}}
	largest := 2 * (Sum(g.Loads) / int64(vertices))
	for int(g.Vertices()) > vertices {
		meter.Spend(coarsenWork * g.Extent())
		cluster, count := gather(g, largest, fence, &meter.Rand)
		if float64(count) > stalledShare*float64(g.Vertices()) {
			break
		}
		level := Level{contract(g, cluster, count), cluster}
		if fence != nil {
			fence = level.Lift(fence)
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

// gather returns each vertex's cluster, numbered in order of first appearance, and their count.
func gather(g *Graph, largest int64, fence []int32, random *rng.Rand) ([]int32, int32) {
	n := g.Vertices()
	c := gathering{g, fence, largest, make([]int32, n), append([]int64(nil), g.Sizes()...), make([]bool, n)}
	for v := range n {
		c.leader[v] = v
	}
	var order [visitBlock]int32
	block := order[:min(n, visitBlock)]
	for i := range block {
		block[i] = int32(i)
	}
	rng.Shuffle(random, block)
	stray := int32(none) // the last leader without neighbours
	for first := int32(0); first < n; first += visitBlock {
		for _, offset := range block {
			v := first + offset
			if v >= n || c.joined[v] {
				continue
			}
			host := c.closest(v, random.Uint64())
			if len(g.Of(v)) == 0 {
				if stray != none && c.admits(stray, v) {
					host = stray
				} else {
					stray = v
				}
			}
			if host != none {
				c.leader[v], c.joined[v], c.joined[host] = host, true, true
				c.size[host] += c.size[v]
			}
		}
	}
	return c.number()
}

func (c *gathering) admits(host, v int32) bool {
	return c.size[host]+c.size[v] <= c.largest && (c.fence == nil || c.fence[host] == c.fence[v])
}

// closest returns the leader of the cluster that v is tied to most for its size, or none.
func (c *gathering) closest(v int32, noise uint64) int32 {
	best, bestTie, bestSize := int32(none), float32(0), float32(1)
	for _, arc := range c.Of(v) {
		host := c.leader[arc.To]
		noise = noise>>5 | noise<<59
		weight, size := float32(arc.Weight), float32(c.size[host]+1)
		tie := weight * weight * float32(256+noise&31)
		if tie*bestSize > bestTie*size && c.admits(host, v) {
			best, bestTie, bestSize = host, tie, size
		}
	}
	return best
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

// contract returns the graph of the clusters.
func contract(g *Graph, cluster []int32, count int32) *Graph {
	coarse := &Graph{Start: make([]int32, count+1), Loads: make([]int64, int(count)*g.Resources), Resources: g.Resources}
	// The members of a cluster are a chain, from head through next. Both hold a vertex plus 1.
	head, next := make([]int32, count), make([]int32, len(cluster))
	for v, c := range cluster {
		next[v], head[c] = head[c], int32(v)+1
		for r, load := range g.Load(int32(v)) {
			coarse.Loads[int(c)*g.Resources+r] += load
		}
	}
	// Arc 0 takes in the edges inside clusters. Each cluster has used up at least one edge for each member but one.
	arcs, used := make([]Arc, len(g.Arcs)+2), int32(1)
	position := make([]int32, count) // of the last arc to each cluster
	for c := range count {
		first := used
		for member := head[c]; member != 0; member = next[member-1] {
			used = mergeArcs(arcs, first, used, g.Of(member-1), c, cluster, position)
		}
		coarse.Start[c+1] = used - 1
	}
	coarse.Arcs = arcs[1:used]
	return coarse
}

// mergeArcs adds a member's arcs to those of its cluster, which lie from first
// to used, and returns their new end.
func mergeArcs(arcs []Arc, first, used int32, own []Arc, self int32, cluster, position []int32) int32 {
	for _, arc := range own {
		to := cluster[arc.To]
		at, fresh := position[to], int32(0)
		if at < first {
			at, fresh = used, 1
		}
		if to == self {
			at, fresh = 0, 0
		}
		position[to], used = at, used+fresh
		arcs[at] = Arc{to, arcs[at].Weight + arc.Weight}
	}
	return used
}

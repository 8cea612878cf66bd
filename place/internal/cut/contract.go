package cut

import "github.com/placespan/placespan/internal/portfolio"

// sharedArcs is the least number of arcs that it pays to give a thread.
const sharedArcs = 1 << 14

// contraction merges the arcs of each cluster's members.
type contraction struct {
	fine, coarse *Graph
	cluster      []int32
	// The members of a cluster are a chain, from head through next. Both hold a vertex plus 1.
	head, next []int32
}

// Contract returns the graph of so many clusters. It is the same with helpers as without.
func (g *Graph) Contract(cluster []int32, count int32, helpers *portfolio.Run) *Graph {
	coarse := &Graph{
		Start: make([]int32, count+1), Arcs: make([]Arc, len(g.Arcs)),
		Loads: make([]int64, int(count)*g.Resources), Resources: g.Resources,
	}
	c := contraction{g, coarse, cluster, make([]int32, count), make([]int32, len(cluster))}
	for v, own := range cluster {
		c.next[v], c.head[own] = c.head[own], int32(v)+1
		coarse.Start[own+1] += g.Start[v+1] - g.Start[v]
		for r, load := range g.Load(int32(v)) {
			coarse.Loads[int(own)*g.Resources+r] += load
		}
	}
	if helpers == nil || helpers.Threads() == 1 || len(g.Arcs) < 2*sharedArcs {
		coarse.Arcs = c.merge(0, count, coarse.Arcs)
	} else {
		c.mergeOn(helpers)
	}
	for own := range count {
		coarse.Start[own+1] += coarse.Start[own]
	}
	return coarse
}

// mergeOn gives each thread a run of clusters, and room for all of their members' arcs.
func (c *contraction) mergeOn(helpers *portfolio.Run) {
	share := int32(max(len(c.fine.Arcs)/helpers.Threads()+1, sharedArcs))
	firsts, offsets, arcs := []int32{0}, []int32{0}, int32(0)
	for own, degree := range c.coarse.Start[1:] {
		if arcs += degree; arcs-offsets[len(offsets)-1] >= share || own+1 == len(c.head) {
			firsts, offsets = append(firsts, int32(own+1)), append(offsets, arcs)
		}
	}
	runs := make([][]Arc, len(firsts)-1)
	helpers.Each(len(runs), func(i int) { runs[i] = c.merge(firsts[i], firsts[i+1], c.coarse.Arcs[offsets[i]:]) })
	c.coarse.Arcs = runs[0]
	for _, run := range runs[1:] {
		c.coarse.Arcs = append(c.coarse.Arcs, run...)
	}
}

// merge writes the arcs of some clusters, and leaves the number of each one's in Start.
func (c *contraction) merge(first, end int32, arcs []Arc) []Arc {
	weights, reached, used := make([]int32, len(c.head)), make([]int32, len(c.head)+1), 0
	for own := first; own < end; own++ {
		count := 0
		weights[own] = 1 // so that it never counts as newly reached
		for member := c.head[own]; member != 0; member = c.next[member-1] {
			count = tally(c.fine.Of(member-1), c.cluster, weights, reached, count)
			weights[own] = 1
		}
		for i, to := range reached[:count] {
			arcs[used+i], weights[to] = Arc{to, weights[to]}, 0
		}
		weights[own], c.coarse.Start[own+1], used = 0, int32(count), used+count
	}
	return arcs[:used]
}

// tally adds arcs to the weights by cluster, and lists each cluster that had none, without a branch.
func tally(arcs []Arc, cluster, weights, reached []int32, count int) int {
	for _, arc := range arcs {
		to := cluster[arc.To]
		before := weights[to]
		weights[to], reached[count] = before+arc.Weight, to
		count += int(uint32(before-1) >> 31)
	}
	return count
}

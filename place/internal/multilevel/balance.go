package multilevel

import (
	"math"

	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/internal/keyheap"
	"github.com/placespan/placespan/internal/portfolio"
)

const (
	// The search for chains ends after looking at the graph so many times over, and then some.
	chainPasses, leastChainWork = 40, 1 << 18
	// A hub has hubRatio times the edges of a mean vertex.
	hubRatio = 16
	none     = -1
)

// link is the last move of the cheapest known chain into a part.
type link struct {
	vertex int32
	cost   int64
	// search is the number of the search that set it, and settled says that it is final.
	search  int
	settled bool
}

// balancer takes the excess out of a state.
type balancer struct {
	*state
	members graph.Lists[int32] // by part, as they were at the start of a round
	links   []link
	queue   keyheap.Heap
	// tried holds, by part, the last visit to a vertex that judged a move there.
	tried         []int
	search, visit int
	// refuge is the part that the last eviction went to, or none.
	refuge int32
	work   int
}

// balance relieves overloaded parts by chains of moves across borders or, failing
// that, by moves to any part with room, or by trades. No part's excess grows.
func (s *state) balance(meter *portfolio.Meter) {
	if s.score.Excess == 0 {
		return
	}
	b := balancer{state: s, links: make([]link, len(s.excess)), tried: make([]int, len(s.excess))}
	b.shiftAlongChains()
	b.relieveEach(b.evict)
	b.relieveEach(b.trade)
	meter.Spend(judgeWork * b.work)
}

func (b *balancer) workLimit() int { return b.work + chainPasses*b.Extent() + leastChainWork }

func (b *balancer) shiftAlongChains() {
	limit := b.workLimit()
	for before := int64(math.MaxInt64); 0 < b.score.Excess && b.score.Excess < before && b.work < limit; {
		before = b.score.Excess
		b.list(func(v int) bool { return b.ties[v].outside > 0 })
		for p := range int32(len(b.excess)) {
			for relieved := true; relieved && b.excess[p] > 0 && b.work < limit; {
				relieved = b.chain(p)
			}
		}
	}
}

// isHub reports whether v has far more edges than most. It may be alone on
// its part's border, but is dear to move, and slow to judge.
func (s *state) isHub(v int32) bool {
	return len(s.Of(v)) > hubArcs+hubRatio*len(s.Arcs)/len(s.part)
}

// list sets the members: the wanted vertices, but for hubs.
func (b *balancer) list(wanted func(v int) bool) {
	b.work += len(b.part)
	b.members = graph.Group(len(b.excess), func(yield func(int32, int32) bool) {
		for v, p := range b.part {
			if wanted(v) && !b.isHub(int32(v)) && !yield(p, int32(v)) {
				return
			}
		}
	})
}

// chain finds, by Dijkstra's method, the cheapest series of moves that takes a
// vertex out of the source and ends in a part with room, and makes it.
func (b *balancer) chain(source int32) bool {
	b.search++
	b.links[source], b.queue = link{vertex: none, search: b.search}, append(b.queue[:0], keyheap.Entry{Index: source})
	for len(b.queue) > 0 {
		p := b.queue.Pop().Index
		last := &b.links[p]
		if last.settled {
			continue
		}
		if last.settled = true; p == source || !b.fits(p, last.vertex, none) {
			b.extend(p)
			continue
		}
		for p != source {
			v := b.links[p].vertex
			from := b.part[v]
			b.move(v, p, b.change(v, p))
			p = from
		}
		return true
	}
	return false
}

// extend tries each move out of a part that makes up for the vertex that comes in.
func (b *balancer) extend(p int32) {
	last := b.links[p]
	b.work += len(b.members.Of(p))
	for _, v := range b.members.Of(p) {
		if b.part[v] != p || last.vertex == none && !b.relieves(v) || last.vertex != none && !b.fits(p, last.vertex, v) {
			continue
		}
		b.visit++
		b.tried[p] = b.visit
		for _, arc := range b.Of(v) {
			to := b.part[arc.To]
			next := &b.links[to]
			known := next.search == b.search
			if b.tried[to] == b.visit || known && (next.settled || next.cost <= last.cost+1) || !b.admits(to, v) {
				continue
			}
			b.tried[to], b.work = b.visit, b.work+len(b.Of(v))
			// Among chains of one cost, the shortest wins.
			if cost := last.cost + 4*max(b.change(v, to), 0) + 1; !known || cost < next.cost {
				*next = link{vertex: v, cost: cost, search: b.search}
				b.queue.Push(cost, to)
			}
		}
	}
}

// fits reports whether a vertex may come to a part, and its excess then grows in no resource if another, or none, goes.
func (s *state) fits(p, coming, going int32) bool {
	for r, over := range s.overOf(p) {
		added := s.Load(coming)[r]
		if going != none {
			added -= s.Load(going)[r]
		}
		if added > 0 && over+added > 0 {
			return false
		}
	}
	return s.admits(p, coming)
}

// relieves reports whether v holds some of a resource that its part is short of.
func (s *state) relieves(v int32) bool {
	for r, over := range s.overOf(s.part[v]) {
		if over > 0 && s.Load(v)[r] > 0 {
			return true
		}
	}
	return false
}

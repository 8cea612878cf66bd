package multilevel

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/internal/keyheap"
	"github.com/placespan/placespan/internal/portfolio"
)

const (
	// The search for chains ends after looking at the graph so many times over, and then some.
	chainPasses, leastChainWork = 40, 1 << 18
	none                        = -1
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
	work          int
}

// balance relieves overloaded parts by chains of moves across borders or, failing
// that, by moves to any part with room. No part's excess grows.
func (s *state) balance(meter *portfolio.Meter) {
	if s.score.Excess == 0 {
		return
	}
	b := balancer{state: s, links: make([]link, len(s.excess)), tried: make([]int, len(s.excess))}
	limit := chainPasses*s.Extent() + leastChainWork
	for before := int64(math.MaxInt64); 0 < s.score.Excess && s.score.Excess < before && b.work < limit; {
		before = s.score.Excess
		b.list(func(v int) bool { return s.ties[v].outside > 0 })
		for p := range int32(len(s.excess)) {
			for relieved := true; relieved && s.excess[p] > 0 && b.work < limit; {
				relieved = b.chain(p)
			}
		}
	}
	if s.score.Excess > 0 {
		b.list(func(v int) bool { return s.excess[s.part[v]] > 0 })
		limit += b.work
		for p := int32(0); int(p) < len(s.excess) && b.work < limit; p++ {
			b.evict(p)
		}
	}
	meter.Spend(judgeWork * b.work)
}

func (b *balancer) list(wanted func(v int) bool) {
	b.work += len(b.part)
	b.members = graph.Group(len(b.excess), func(yield func(int32, int32) bool) {
		for v, p := range b.part {
			if wanted(v) && !yield(p, int32(v)) {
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
			if b.tried[to] == b.visit || known && (next.settled || next.cost <= last.cost+1) {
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

// fits reports whether a part's excess grows in no resource if one vertex comes and another, or none, goes.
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
	return true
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

// evict moves a part's most loosely tied vertices to the nearest parts with room, until it fits.
func (b *balancer) evict(p int32) {
	members := b.members.Of(p)
	slices.SortStableFunc(members, func(u, v int32) int { return int(b.ties[u].inside - b.ties[v].inside) })
	nearest := int32(none)
	for _, v := range members {
		if !b.relieves(v) {
			continue
		}
		if nearest == none || !b.fits(nearest, v, none) {
			nearest, b.work = none, b.work+len(b.excess)/judgeWork
			for to := range int32(len(b.excess)) {
				if b.fits(to, v, none) && (nearest == none || b.layout.Distance(p, to) < b.layout.Distance(p, nearest)) {
					nearest = to
				}
			}
		}
		if nearest != none {
			b.move(v, nearest, b.change(v, nearest))
		}
	}
}

package multilevel

import (
	"cmp"
	"slices"
)

// relieveEach offers the vertices of each overloaded part a way out, the most loosely tied first.
func (b *balancer) relieveEach(send func(v int32)) {
	if b.score.Excess == 0 {
		return
	}
	b.list(func(v int) bool { return b.excess[b.part[v]] > 0 })
	limit := b.workLimit()
	for p := range int32(len(b.excess)) {
		members := b.members.Of(p)
		slices.SortStableFunc(members, func(u, v int32) int { return cmp.Compare(b.ties[u].inside, b.ties[v].inside) })
		b.refuge = none
		for _, v := range members {
			if b.work < limit && b.part[v] == p && b.relieves(v) {
				send(v)
			}
		}
	}
}

// evict moves v to the nearest part with room, if there is one.
func (b *balancer) evict(v int32) {
	if from := b.part[v]; b.refuge == none || !b.fits(b.refuge, v, none) {
		b.refuge, b.work = none, b.work+len(b.excess)/judgeWork
		for to := range int32(len(b.excess)) {
			if b.fits(to, v, none) && (b.refuge == none || b.layout.Distance(from, to) < b.layout.Distance(from, b.refuge)) {
				b.refuge = to
			}
		}
	}
	if b.refuge != none {
		b.move(v, b.refuge, b.change(v, b.refuge))
	}
}

// trade exchanges v for the cheapest vertex that needs less of what v's part is short of, if there is one.
func (b *balancer) trade(v int32) {
	from, partner, least := b.part[v], int32(none), int64(0)
	b.work += len(b.part)
	for u := range b.Vertices() {
		to := b.part[u]
		if to == from || !b.fits(to, v, u) || !b.fits(from, u, v) || !b.lighter(u, v) {
			continue
		}
		b.work += len(b.Of(u)) + len(b.Of(v))
		if change := b.change(v, to) + b.change(u, from); partner == none || change < least {
			partner, least = u, change
		}
	}
	if partner != none {
		b.move(v, b.part[partner], b.change(v, b.part[partner]))
		b.move(partner, from, b.change(partner, from))
	}
}

// lighter reports whether u holds less than v of a resource that v's part is short of.
func (s *state) lighter(u, v int32) bool {
	for r, over := range s.overOf(s.part[v]) {
		if over > 0 && s.Load(u)[r] < s.Load(v)[r] {
			return true
		}
	}
	return false
}

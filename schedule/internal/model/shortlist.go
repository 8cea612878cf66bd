package model

import (
	"cmp"
	"slices"
)

// maxPairs bounds the task-processor pairs of one schedule, to about a second.
// Past it, each task tries only some processors, but at least minBreadth.
const maxPairs, minBreadth = 1 << 27, 32

// scattered is what it costs to try a processor out of turn, against trying them in order.
const scattered = 2

// shortlist is what a builder needs to pick the processors that a task tries.
type shortlist struct {
	// First is where the candidates begin, and so which of equals is preferred.
	First int32

	// breadth is how many processors a task can afford to try.
	breadth int
	// ring lists all processors twice, so that any rotation is a slice of it.
	ring []int32
	// region is nil if a task tries all processors. Otherwise it holds those that may be used, a
	// compact part first, and rank is its inverse. Those from opened on are still empty.
	region, rank []int32
	opened       int

	// fallback is where the look for any processor at all goes on.
	fallback int32
	picked   []int32
	arrivals []Time
	offers   []Offer
}

func newShortlist(m *Model) shortlist {
	pairs := maxPairs / m.linkWork()
	if breadth := max(minBreadth, pairs/(m.Tasks+m.Edges())); scattered*breadth < m.Processors {
		region, rank := m.compact()
		return shortlist{breadth: breadth, region: region, rank: rank}
	}
	s := shortlist{breadth: m.Processors, ring: make([]int32, 2*m.Processors)}
	for i := range s.ring {
		s.ring[i] = int32(i % m.Processors)
	}
	return s
}

// Confine makes tasks keep to so many processors that lie close together, where they can.
func (b *Builder) Confine(processors int) {
	b.region, b.rank = b.model.compact()
	b.region = b.region[:processors]
}

// Breadth returns about how many candidates a task has at most.
func (b *Builder) Breadth() int { return b.breadth }

// candidates returns the processors that task v should try, given that of its latest input or
// [Anywhere]. The list is good until the next choice.
func (b *Builder) candidates(v, near int32) []int32 {
	if pins := b.model.pinsOf(v); len(pins) > 0 {
		return pins
	}
	if b.region == nil {
		return b.ring[b.First:][:b.model.Processors]
	}
	some := b.someOfRegion(near)
	b.Work += 2 * scattered * len(some)
	return some
}

// someOfRegion returns near and its neighbours by number, an even sample of the processors in
// use, and the next few empty ones. So work spreads over the network only as far as that pays.
func (s *shortlist) someOfRegion(near int32) []int32 {
	const few = minBreadth / 2
	used := s.region[:min(s.opened, len(s.region))]
	stride := max(1, (len(used)+s.breadth-1)/s.breadth)
	s.picked = s.picked[:0]
	if near != Anywhere {
		s.picked = append(s.picked, near)
		for q := near &^ (few - 1); stride > 1 && q <= near|(few-1) && int(q) < len(s.rank); q++ {
			if int(s.rank[q]) < len(used) {
				s.picked = append(s.picked, q)
			}
		}
	}
	s.First = (s.First + 1) % int32(len(s.rank))
	for i := int(s.First) % stride; i < len(used); i += stride {
		s.picked = append(s.picked, used[i])
	}
	empty := s.region[len(used):]
	s.picked = append(s.picked, empty[:min(len(empty), few)]...)
	return s.picked
}

// compactOrder ranks the processors by their distance from the fastest, and then by speed.
func (m *Model) compactOrder() (order, rank []int32) {
	slowness := make([]float64, m.Classes)
	for v := range int32(m.Tasks) {
		for class, duration := range m.Durations(v) {
			slowness[class] += float64(duration)
		}
	}
	centre := m.Members.Of(int32(slices.Index(slowness, slices.Min(slowness))))[0]
	links := make([]Link, m.Processors)
	for q := range int32(m.Processors) {
		order, links[q] = append(order, q), m.Forward.Link(centre, q)
	}
	slices.SortStableFunc(order, func(p, q int32) int {
		return cmp.Or(cmp.Compare(links[p].Latency/Never, links[q].Latency/Never), cmp.Compare(links[p].Distance, links[q].Distance),
			cmp.Compare(links[p].Latency, links[q].Latency), cmp.Compare(slowness[m.Class[p]], slowness[m.Class[q]]))
	})
	rank = make([]int32, m.Processors)
	for i, q := range order {
		rank[q] = int32(i)
	}
	return order, rank
}

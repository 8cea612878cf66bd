package model

// Best returns the room in which task v finishes earliest. There always is one.
func (b *Builder) Best(v int32) Offer {
	m, best := b.model, noOffer
	remote, near := b.direction.RemoteArrival(v, b.Where, b.Finish)
	uniform, arcs, durations := m.Network.Uniform(), len(b.direction.In.Of(v)), m.Durations(v)
	candidates := b.candidates(v, near)
	var arrivals []Time
	if !uniform && len(candidates) >= wide && m.Tabulated() {
		arrivals = b.arrivalsAt(v, candidates)
	}
	tried, ideal, arcWork := 0, remote+m.Shortest[v], 2*arcs*m.linkWork()
	for i, q := range candidates {
		ready := remote
		if tried++; arrivals != nil {
			ready = arrivals[i]
		} else if q == near || !uniform && remote+durations[m.Class[q]] < best.Finish {
			ready = b.direction.Arrival(v, q, b.Where, b.Finish)
			b.Work += 4 + arcWork
		}
		if ready+durations[m.Class[q]] >= best.Finish {
			continue
		}
		b.Work += 6
		if offer := b.room(v, q, ready, best.Finish); offer.Finish < best.Finish {
			// Only the processor of the latest input can beat the ideal.
			if best = offer; best.Finish <= ideal && (near == Anywhere || near == candidates[0]) {
				break
			}
		}
	}
	b.Work += 2 * (tried + arcs)
	return b.OrAny(v, best)
}

// Offers returns the room for task v on each processor that it tries. The list is good until the next choice.
func (b *Builder) Offers(v int32, fit Fit) []Offer {
	_, near := b.direction.RemoteArrival(v, b.Where, b.Finish)
	candidates, offers := b.candidates(v, near), b.offers[:0]
	for i, ready := range b.arrivalsAt(v, candidates) {
		if offer := b.room(v, candidates[i], max(ready, b.opening(v, candidates[i], fit)), Never); offer.Finish < Never {
			offers = append(offers, offer)
		}
	}
	b.offers = offers
	return offers
}

// wide is the number of processors from which the columns of a table of links miss the cache.
const wide = 48

// arrivalsAt is [Direction.Arrival] on many processors at once. It reads the links row by row.
func (b *Builder) arrivalsAt(v int32, processors []int32) []Time {
	d, arrivals := b.direction, b.arrivals[:0]
	if !b.model.Tabulated() {
		for _, q := range processors {
			arrivals = append(arrivals, d.Arrival(v, q, b.Where, b.Finish))
		}
		b.arrivals = arrivals
		return arrivals
	}
	for range processors {
		arrivals = append(arrivals, d.Release[v])
	}
	for _, arc := range d.In.Of(v) {
		sent, links := b.Finish[arc.Task], d.Opposite.Into(b.Where[arc.Task])
		for i, q := range processors {
			arrivals[i] = max(arrivals[i], sent+arc.Delay(links[q]))
		}
	}
	b.arrivals, b.Work = arrivals, b.Work+len(processors)*(1+len(d.In.Of(v)))
	return arrivals
}

// FirstFree appends task v to the processor that has room for it soonest,
// whatever the task's speed or its data's journey there.
func (b *Builder) FirstFree(v int32) Offer {
	chosen, soonest := int32(Anywhere), Never
	for _, q := range b.candidates(v, Anywhere) {
		if start := b.room(v, q, b.timelines[q].end, Never).Start; start < soonest {
			chosen, soonest = q, start
		}
	}
	if chosen == Anywhere {
		return b.OrAny(v, noOffer)
	}
	return b.Append(v, chosen)
}

// OrAny returns the offer or, if it is none because no candidate could run task v, one on any processor that can.
func (b *Builder) OrAny(v int32, offer Offer) Offer {
	for ; offer.Finish >= Never; b.fallback = (b.fallback + 1) % int32(b.model.Processors) {
		offer = b.Offer(v, b.fallback)
	}
	return offer
}

package cut

// refine runs passes until one gains nothing.
func (b *Bisector) refine() {
	for range maxPasses {
		if !b.pass() {
			return
		}
	}
}

// pass moves each vertex at most once, cheapest first, and goes back to the best
// split on the way. It reports whether that is better than the first.
func (b *Bisector) pass() bool {
	b.queues[0], b.queues[1], b.moved = b.queues[0][:0], b.queues[1][:0], b.moved[:0]
	clear(b.locked)
	for v, crossing := range b.crossing {
		if crossing > 0 || b.bias != nil && b.bias[v] != 0 {
			b.enqueue(int32(v))
		}
	}
	best, kept, arcs := b.score(), 0, len(b.queues[0])+len(b.queues[1])
	patience := min(max(len(b.side)/patienceDivisor, minPatience), maxPatience)
	for spare := int32(b.meter.Rand.IntN(len(b.side))); len(b.moved)-kept < patience; {
		v := b.next(&spare)
		if v == none {
			break
		}
		b.flip(v)
		b.locked[v], b.moved, arcs = true, append(b.moved, v), arcs+len(b.Of(v))+1
		for _, arc := range b.Of(v) {
			// A neighbour whose loss has risen is queued again when its old entry comes up.
			if b.side[arc.To] != b.side[v] && !b.locked[arc.To] {
				b.enqueue(arc.To)
			}
		}
		if score := b.score(); score.Beats(best) {
			best, kept = score, len(b.moved)
		}
	}
	for _, v := range b.moved[kept:] {
		b.flip(v)
	}
	b.meter.Spend(moveWork*arcs + scanWork*len(b.side))
	return kept > 0
}

func (b *Bisector) enqueue(v int32) { b.queues[b.side[v]].Push(b.loss[v], v) }

// next returns the vertex to move, or none: one that relieves an overloaded
// side, or else the cheapest of all. Spare is where to look if a queue is empty.
func (b *Bisector) next(spare *int32) int32 {
	first, second := b.excess(0), b.excess(1)
	if first == 0 && second == 0 {
		v, u := b.front(0), b.front(1)
		if v == none || u != none && (b.loss[u] < b.loss[v] || b.loss[u] == b.loss[v] && b.over[1][0] > b.over[0][0]) {
			return u
		}
		return v
	}
	side := 0
	if second > first {
		side = 1
	}
	for v := b.front(side); v != none; v = b.front(side) {
		if b.relieves(v) {
			return v
		}
		b.locked[v] = true
	}
	for range b.side {
		if *spare++; *spare == b.Vertices() {
			*spare = 0
		}
		if v := *spare; !b.locked[v] && int(b.side[v]) == side {
			return v
		}
	}
	return none
}

// relieves reports whether a vertex's move helps with the resource that its side
// is shortest of, more than it harms with the others.
func (b *Bisector) relieves(v int32) bool {
	if b.Resources == 1 {
		return true
	}
	var change int64
	from, to := b.over[b.side[v]], b.over[1-b.side[v]]
	for r, load := range b.Load(v) {
		if from[r] > 0 {
			change -= load
		} else if to[r] > 0 {
			change += load
		}
	}
	return change <= 0
}

// front returns a side's cheapest unlocked vertex, or none, and drops the outdated entries before it.
func (b *Bisector) front(side int) int32 {
	for queue := &b.queues[side]; len(*queue) > 0; {
		entry := (*queue)[0]
		v := entry.Index
		if !b.locked[v] && entry.Key == b.loss[v] {
			return v
		}
		if queue.Pop(); !b.locked[v] && entry.Key < b.loss[v] && b.crossing[v] > 0 {
			b.enqueue(v)
		}
	}
	return none
}

// flip moves a vertex to the other side, and keeps losses, loads and the cost true.
func (b *Bisector) flip(v int32) {
	from := b.side[v]
	b.side[v], b.cost, b.loss[v] = 1-from, b.cost+b.loss[v], -b.loss[v]
	b.crossing[v] = int32(len(b.Of(v))) - b.crossing[v]
	for r, load := range b.Load(v) {
		b.over[from][r] -= load
		b.over[1-from][r] += load
	}
	for _, arc := range b.Of(v) {
		parted := 1 - 2*(b.side[arc.To]^from) // 1 if the edge is now cut, else -1
		b.crossing[arc.To] += parted
		b.loss[arc.To] -= 2 * b.distance * int64(parted*arc.Weight)
	}
}

package soft

import (
	"github.com/placespan/placespan/schedule/internal/model"
)

// spotAt returns the spot of task v on processor q that is nearest to a cell and within the grid.
func (s *Search) spotAt(v, q, cell int32) spot {
	duration := s.model.Duration(v, q)
	length := int32(min(int64(s.cells), max(int64(float64(duration)/s.pitch+0.5), min(duration, 1))))
	first := max(0, min(cell, s.cells-length))
	start := model.Time(float64(first) * s.pitch)
	return spot{start: start, finish: start + duration, processor: q, first: first, end: first + length}
}

func (s *Search) row(at *spot, cells []int32) []int32 {
	return cells[at.processor*s.cells:][at.first:at.end]
}

// cover adds task v to the cells of its spot, or with -1 takes it out.
func (s *Search) cover(v, change int32) {
	crowd, owner := s.row(&s.spots[v], s.crowd), s.row(&s.spots[v], s.owner)
	for i := range crowd {
		crowd[i] += change
		owner[i] = v
	}
}

// shared returns how many cells two spots have in common.
func shared(a, b *spot) int32 {
	if a.processor != b.processor {
		return 0
	}
	return max(0, min(a.end, b.end)-max(a.first, b.first))
}

// rent returns the cost of a spot's cells, not counting so many of the tasks in them.
func (s *Search) rent(at *spot, discounted int32) model.Time {
	count := -discounted
	for _, tasks := range s.row(at, s.crowd) {
		count += tasks
	}
	return model.Time(count)*s.overlap + s.dues[at.end] - s.dues[at.first]
}

func (s *Search) penalty(lateness model.Time) model.Time {
	return min(s.worst, max(0, lateness-s.grace))
}

// lateness returns the cost of task v's edges if it lay at a spot. It may stop once that is above limit.
func (s *Search) lateness(v int32, at *spot, limit model.Time) model.Time {
	d, spots, total := s.model.Forward, s.spots, model.Time(0)
	links := d.Into(at.processor)
	for i, arc := range d.In.Of(v) {
		from := &spots[arc.Task]
		if total += s.penalty(from.finish + arc.Delay(links[from.processor]) - at.start); total > limit {
			s.work += 2 * i
			return total
		}
	}
	s.work += 2 * len(d.In.Of(v))
	links = d.Opposite.Into(at.processor)
	for i, arc := range d.Out.Of(v) {
		to := &spots[arc.Task]
		if total += s.penalty(at.finish + arc.Delay(links[to.processor]) - to.start); total > limit {
			s.work += 2 * i
			return total
		}
	}
	s.work += 2 * len(d.Out.Of(v))
	return total
}

// move puts task v at a spot, keeps crowd and late true, and returns the change in cost.
func (s *Search) move(v int32, to spot) model.Time {
	d, from, late := s.model.Forward, s.spots[v], model.Time(0)
	before, after := d.Into(from.processor), d.Into(to.processor)
	for _, arc := range d.In.Of(v) {
		other := &s.spots[arc.Task]
		now := s.penalty(other.finish + arc.Delay(after[other.processor]) - to.start)
		s.late[arc.Task] += now - s.penalty(other.finish+arc.Delay(before[other.processor])-from.start)
		late += now
	}
	before, after = d.Opposite.Into(from.processor), d.Opposite.Into(to.processor)
	for _, arc := range d.Out.Of(v) {
		other := &s.spots[arc.Task]
		now := s.penalty(to.finish + arc.Delay(after[other.processor]) - other.start)
		s.late[arc.Task] += now - s.penalty(from.finish+arc.Delay(before[other.processor])-other.start)
		late += now
	}
	s.cover(v, -1)
	change := late - s.late[v] + s.rent(&to, 0) - s.rent(&from, 0)
	s.spots[v], s.late[v] = to, late
	s.cover(v, 1)
	s.work += 40 + 3*(len(d.In.Of(v))+len(d.Out.Of(v)))
	return change
}

// propose tries one random move, and makes it if it costs no more than the threshold.
func (s *Search) propose(threshold model.Time) {
	m, r := s.model, s.rand
	v := int32(r.IntN(m.Tasks))
	from := &s.spots[v]
	if s.work += 35; !m.Network.Uniform() && r.IntN(exchangeRarity*m.Tasks) == 0 {
		s.exchangeRows(from.processor, int32(r.IntN(m.Processors)), from.first, threshold)
		return
	}
	// Of eight moves, two shift, one changes processor, two do both, and three also swap with the task found there.
	kind, q, cell := r.IntN(8), from.processor, from.first
	if kind >= 2 {
		if q = int32(r.IntN(m.Processors)); m.Duration(v, q) == model.Never {
			return
		}
	}
	if kind != 2 {
		reach := 2 << r.IntN(min(kind*3, 2)+1)
		cell += int32(r.IntN(2*reach+1) - reach)
	}
	to := s.spotAt(v, q, cell)
	if kind >= 5 && to.end > to.first {
		if u := s.owner[q*s.cells+(to.first+to.end)/2]; u != v && s.spots[u].processor == q {
			s.trySwap(v, u, threshold)
			return
		}
	}
	limit := threshold + s.late[v] + s.rent(from, from.end-from.first) - s.rent(&to, shared(from, &to))
	if limit >= 0 && to != *from && s.lateness(v, &to, limit) <= limit {
		s.move(v, to)
	}
}

// trySwap gives two tasks each other's starts. An edge between them counts twice, which does no harm.
func (s *Search) trySwap(v, u int32, threshold model.Time) {
	oldV, oldU := &s.spots[v], &s.spots[u]
	if s.work += 25; s.model.Duration(u, oldV.processor) == model.Never {
		return
	}
	newV, newU := s.spotAt(v, oldU.processor, oldU.first), s.spotAt(u, oldV.processor, oldV.first)
	limit := threshold + s.late[v] + s.late[u] +
		s.rent(oldV, oldV.end-oldV.first) + s.rent(oldU, oldU.end-oldU.first+shared(oldU, oldV)) -
		s.rent(&newV, shared(&newV, oldV)+shared(&newV, oldU)) -
		s.rent(&newU, shared(&newU, oldV)+shared(&newU, oldU)-shared(&newU, &newV))
	if limit < 0 {
		return
	}
	keptV, keptU := *oldV, *oldU
	*oldV, *oldU = newV, newU
	if limit -= s.lateness(v, &newV, limit); limit >= 0 {
		limit -= s.lateness(u, &newU, limit)
	}
	if *oldV, *oldU = keptV, keptU; limit >= 0 {
		s.move(v, newV)
		s.move(u, newU)
	}
}

// exchangeRarity makes an exchange of rows, which moves many tasks, about as costly as all other moves.
const exchangeRarity = 2

// exchangeRows swaps two processors' tasks before a cell, after it or throughout.
// On an uneven network, parts of a schedule can form in the wrong places, and no single move frees them.
func (s *Search) exchangeRows(p, q, cell int32, threshold model.Time) {
	low, high := int32(0), s.cells
	switch s.rand.IntN(3) {
	case 0:
		low = cell
	case 1:
		high = cell
	}
	s.moved = s.moved[:0]
	for v := range s.spots {
		at := &s.spots[v]
		if (at.processor == p || at.processor == q) && p != q && low <= at.first && at.first <= high &&
			s.model.Duration(int32(v), p+q-at.processor) < model.Never {
			s.moved = append(s.moved, int32(v))
		}
	}
	s.work += len(s.spots)
	exchange := func() (change model.Time) {
		for _, v := range s.moved {
			change += s.move(v, s.spotAt(v, p+q-s.spots[v].processor, s.spots[v].first))
		}
		return change
	}
	if exchange() > threshold {
		exchange()
	}
}

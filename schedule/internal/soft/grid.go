package soft

import (
	"github.com/placespan/placespan/schedule/internal/model"
)

// cellAt returns the cell that begins nearest to a moment, which may lie somewhat outside the grid.
func (s *Search) cellAt(moment model.Time) int32 {
	const margin = 1 << 20
	return int32(min(int64(float64(float64(moment)*s.cellsPerTick)+(margin+0.5)), 2*margin) - margin)
}

// length returns how many cells a duration covers.
func (s *Search) length(duration model.Time) int32 {
	return min(s.cells, max(s.cellAt(duration), int32(min(duration, 1))))
}

// spotAt returns the spot of task v on processor q that is nearest to a cell and within its reach.
func (s *Search) spotAt(v, q, cell int32) spot {
	duration := s.model.Duration(v, q)
	length := s.length(duration)
	first := max(0, min(max(cell, s.reach[v].first), s.reach[v].end-length))
	start := model.Time(float64(first) * s.pitch)
	return spot{start: start, finish: start + duration, processor: q, stretch: stretch{first, first + length}}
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

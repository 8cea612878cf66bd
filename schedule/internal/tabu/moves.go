package tabu

import (
	"sort"

	"github.com/placespan/placespan/schedule/internal/model"
)

// move puts a task on a processor, at a position in the order. A partner takes its old place.
type move struct {
	// estimate is the longest path through the tasks that the move touches.
	estimate                           model.Time
	task, partner, processor, position int32
}

// freedom is how far a task can move in the order, and what its edges demand on one processor.
type freedom struct {
	step int32
	// The task must stay strictly between these positions.
	after, before int32
	// On this processor, the task cannot start before head, and tail must follow its finish.
	processor  int32
	head, tail model.Time
}

// window returns a task's freedom in this step, with the times for processor q
// unless that is model.Anywhere.
func (s *Search) window(v, q int32) *freedom {
	m, f := s.model, &s.freedoms[v]
	in, out := m.Forward.In.Of(v), m.Forward.Out.Of(v)
	if f.step != s.step {
		*f = freedom{step: s.step, after: -1, before: int32(m.Tasks), processor: model.Anywhere}
		for _, arc := range in {
			f.after = max(f.after, s.position[arc.Task])
		}
		for _, arc := range out {
			f.before = min(f.before, s.position[arc.Task])
		}
		s.work += 8 + len(in) + len(out)
	}
	if q != model.Anywhere && f.processor != q {
		f.processor = q
		f.head, f.tail = m.Forward.Arrival(v, q, s.where, s.finish), m.Backward.Arrival(v, q, s.where, s.rest)
		s.work += 12 + 2*(len(in)+len(out))
	}
	return f
}

// chooseMove leaves the most promising move in s.best, and reports whether there is any.
func (s *Search) chooseMove() bool {
	s.best, s.ties = move{estimate: model.Never - 1, task: none}, 0
	// A long path on few processors has quadratically many moves, so part of it may have to do.
	const workPerTask = 250
	limit, offset := s.work+workPerTask*s.model.Tasks, s.rand.IntN(len(s.path))
	for i := 0; i < len(s.path) && s.work < limit; i++ {
		v := s.path[(i+offset)%len(s.path)]
		if s.restingUntil[v] > s.step {
			continue
		}
		if s.rank[v] != unqueued {
			s.tryLater(v)
			s.tryEarlier(v)
		}
		for q := range int32(s.model.Processors) {
			if q != s.where[v] && s.model.Duration(v, q) < model.Never {
				s.tryProcessor(v, q)
			}
		}
	}
	return s.best.task != none
}

// consider keeps the best candidate, with equal chances for equals.
func (s *Search) consider(candidate move) {
	if candidate.estimate < s.best.estimate {
		s.ties = 0
	}
	if s.ties++; s.rand.IntN(s.ties) == 0 {
		s.best = candidate
	}
}

// vacatedAt returns when the task at a rank of the queue finishes, or 0 before the first.
func (s *Search) vacatedAt(queue []int32, rank int) model.Time {
	if rank < 0 {
		return 0
	}
	return s.finish[queue[rank]]
}

// restFrom returns the longest path from the task at a rank of the queue, or 0 after the last.
func (s *Search) restFrom(queue []int32, rank int) model.Time {
	if rank >= len(queue) {
		return 0
	}
	return s.rest[queue[rank]]
}

// tryLater moves v behind each later task of its queue. A move that leaves the
// path as long as it was only shuffles a block, and is left out.
func (s *Search) tryLater(v int32) {
	q, rank := s.where[v], int(s.rank[v])
	queue, own, duration := s.queues[q], *s.window(v, q), s.model.Duration(v, q)
	vacated, longest := s.vacatedAt(queue, rank-1), model.Time(0)
	for k := rank + 1; k < len(queue) && s.position[queue[k]] < own.before && longest <= s.best.estimate; k++ {
		passed := s.window(queue[k], q)
		vacated = max(vacated, passed.head) + s.model.Duration(queue[k], q)
		longest = max(longest, vacated+passed.tail)
		estimate := max(longest, max(vacated, own.head)+duration+max(own.tail, s.restFrom(queue, k+1)))
		if estimate <= s.best.estimate && estimate != s.makespan {
			s.consider(move{estimate, v, none, q, s.position[queue[k]]})
		}
		s.work += 6
	}
}

// tryEarlier is tryLater with time reversed.
func (s *Search) tryEarlier(v int32) {
	q, rank := s.where[v], int(s.rank[v])
	queue, own, duration := s.queues[q], *s.window(v, q), s.model.Duration(v, q)
	rest, longest := s.restFrom(queue, rank+1), model.Time(0)
	for k := rank - 1; k >= 0 && s.position[queue[k]] > own.after && longest <= s.best.estimate; k-- {
		passed := s.window(queue[k], q)
		rest = max(rest, passed.tail) + s.model.Duration(queue[k], q)
		longest = max(longest, rest+passed.head)
		estimate := max(longest, max(rest, own.tail)+duration+max(own.head, s.vacatedAt(queue, k-1)))
		if estimate <= s.best.estimate && estimate != s.makespan {
			s.consider(move{estimate, v, none, q, s.position[queue[k]]})
		}
		s.work += 6
	}
}

// tryProcessor moves v into each place of another processor's queue, and swaps it with each task there.
func (s *Search) tryProcessor(v, q int32) {
	own, duration := *s.window(v, q), s.model.Duration(v, q)
	if own.head+duration+own.tail > s.best.estimate {
		return
	}
	// The place that v leaves lies between a path of length before and one of length after.
	var before, after model.Time
	if home, rank := s.queues[s.where[v]], int(s.rank[v]); rank != unqueued {
		before, after = s.vacatedAt(home, rank-1), s.restFrom(home, rank+1)
	}
	queue := s.queues[q]
	if duration == 0 {
		queue = nil
	}
	first := sort.Search(len(queue), func(k int) bool { return s.position[queue[k]] > own.after })
	for k := first; ; k++ {
		s.work += 8
		end := max(own.head, s.vacatedAt(queue, k-1)) + duration
		if end+own.tail > s.best.estimate {
			return
		}
		if estimate := max(before+after, end+max(own.tail, s.restFrom(queue, k))); estimate <= s.best.estimate {
			s.consider(move{estimate, v, none, q, s.positionBehind(v, own.after, queue[:k])})
		}
		if k == len(queue) || s.position[queue[k]] >= own.before {
			return
		}
		if estimate := end + max(own.tail, s.restFrom(queue, k+1)); estimate <= s.best.estimate {
			s.trySwap(move{estimate, v, queue[k], q, s.position[queue[k]]}, before, after)
		}
	}
}

// positionBehind returns where v stands once moved just behind both a position and some tasks.
func (s *Search) positionBehind(v, position int32, tasks []int32) int32 {
	if len(tasks) > 0 {
		position = max(position, s.position[tasks[len(tasks)-1]])
	}
	if position < s.position[v] {
		return position + 1
	}
	return position
}

// trySwap completes the estimate of a swap with the path through the partner.
func (s *Search) trySwap(swap move, before, after model.Time) {
	u, home, position := swap.partner, s.where[swap.task], s.position[swap.task]
	duration := s.model.Duration(u, home)
	if s.restingUntil[u] > s.step || s.rank[swap.task] == unqueued || before+duration+after > s.best.estimate {
		return
	}
	if free := s.window(u, model.Anywhere); free.after >= position || free.before <= position {
		return
	}
	free := s.window(u, home)
	swap.estimate = max(swap.estimate, max(free.head, before)+duration+max(free.tail, after))
	if swap.estimate <= s.best.estimate {
		s.consider(swap)
	}
}

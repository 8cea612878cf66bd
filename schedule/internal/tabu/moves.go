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

// freedom is how far a task can move in the order, and what its edges demand elsewhere.
type freedom struct {
	step int32
	// The task must stay strictly between these positions.
	after, before int32
	head, tail    remote
}

// window returns a task's freedom in this step.
func (s *Search) window(v int32) *freedom {
	f := &s.freedoms[v]
	if f.step != s.step {
		*f = freedom{step: s.step, after: -1, before: int32(s.model.Tasks), head: s.forward.remote(v, s.where), tail: s.backward.remote(v, s.where)}
		in, out := s.forward.hops.Of(v), s.backward.hops.Of(v)
		for _, h := range in {
			f.after = max(f.after, s.position[h.task])
		}
		for _, h := range out {
			f.before = min(f.before, s.position[h.task])
		}
		s.work += 16 + 2*(len(in)+len(out))
	}
	return f
}

// margins returns when task v could start on another processor, and what would have to follow its finish there.
func (s *Search) margins(v, q int32, f *freedom) (head, tail model.Time) {
	head, tail = f.head.arrival, f.tail.arrival
	uniform := s.model.Network.Uniform()
	if !uniform || q == f.head.from {
		head = s.forward.Arrival(v, q, s.where, s.forward.finish)
		s.work += 6 + 2*len(s.forward.In.Of(v))
	}
	if !uniform || q == f.tail.from {
		tail = s.backward.Arrival(v, q, s.where, s.backward.finish)
		s.work += 6 + 2*len(s.backward.In.Of(v))
	}
	return head, tail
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
	return s.forward.finish[queue[rank]]
}

// restFrom returns the longest path from the task at a rank of the queue, or 0 after the last.
func (s *Search) restFrom(queue []int32, rank int) model.Time {
	if rank >= len(queue) {
		return 0
	}
	return s.backward.finish[queue[rank]]
}

// tryLater moves v behind each later task of its queue. A move that leaves the
// path as long as it was only shuffles a block, and is left out.
func (s *Search) tryLater(v int32) {
	q, rank := s.where[v], int(s.rank[v])
	queue, own, heads, tails := s.queues[q], s.window(v), s.forward.arrival, s.backward.arrival
	vacated, longest := s.vacatedAt(queue, rank-1), model.Time(0)
	for k := rank + 1; k < len(queue) && s.position[queue[k]] < own.before && longest <= s.best.estimate; k++ {
		u := queue[k]
		vacated = max(vacated, heads[u]) + s.duration[u]
		longest = max(longest, vacated+tails[u])
		estimate := max(longest, max(vacated, heads[v])+s.duration[v]+max(tails[v], s.restFrom(queue, k+1)))
		if estimate <= s.best.estimate && estimate != s.makespan {
			s.consider(move{estimate, v, none, q, s.position[queue[k]]})
		}
		s.work += 6
	}
}

// tryEarlier is tryLater with time reversed.
func (s *Search) tryEarlier(v int32) {
	q, rank := s.where[v], int(s.rank[v])
	queue, own, heads, tails := s.queues[q], s.window(v), s.forward.arrival, s.backward.arrival
	rest, longest := s.restFrom(queue, rank+1), model.Time(0)
	for k := rank - 1; k >= 0 && s.position[queue[k]] > own.after && longest <= s.best.estimate; k-- {
		u := queue[k]
		rest = max(rest, tails[u]) + s.duration[u]
		longest = max(longest, rest+heads[u])
		estimate := max(longest, max(rest, tails[v])+s.duration[v]+max(heads[v], s.vacatedAt(queue, k-1)))
		if estimate <= s.best.estimate && estimate != s.makespan {
			s.consider(move{estimate, v, none, q, s.position[queue[k]]})
		}
		s.work += 6
	}
}

// tryProcessor moves v into each place of another processor's queue, and swaps it with each task there.
func (s *Search) tryProcessor(v, q int32) {
	own, duration := s.window(v), s.model.Duration(v, q)
	if s.work += 4; own.head.floor(q)+duration+own.tail.floor(q) > s.best.estimate {
		return
	}
	head, tail := s.margins(v, q, own)
	if head+duration+tail > s.best.estimate {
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
		end := max(head, s.vacatedAt(queue, k-1)) + duration
		if end+tail > s.best.estimate {
			return
		}
		if estimate := max(before+after, end+max(tail, s.restFrom(queue, k))); estimate <= s.best.estimate {
			s.consider(move{estimate, v, none, q, s.positionBehind(v, own.after, queue[:k])})
		}
		if k == len(queue) || s.position[queue[k]] >= own.before {
			return
		}
		if estimate := end + max(tail, s.restFrom(queue, k+1)); estimate <= s.best.estimate {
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
	free := s.window(u)
	if free.after >= position || free.before <= position {
		return
	}
	head, tail := s.margins(u, home, free)
	swap.estimate = max(swap.estimate, max(head, before)+duration+max(tail, after))
	if swap.estimate <= s.best.estimate {
		s.consider(swap)
	}
}

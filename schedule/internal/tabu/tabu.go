// Package tabu is the tabu search on a critical path, for processors that run
// one task at a time.
//
// Only a change on a critical path can shorten a schedule. Each step times the
// schedule both ways, picks one such path, estimates every way of moving one of
// its tasks or swapping it with a task elsewhere, and makes the best move whose
// tasks have not moved lately.
package tabu

import (
	"github.com/placespan/placespan/internal/keysort"
	"github.com/placespan/placespan/internal/portable"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
)

const (
	// A moved task rests for shortestRest steps, plus up to longestExtraRest or a multiple of the path's
	// length. That is drawn anew after each fruitless run: job shops want long rests, and tight packings short ones.
	shortestRest, longestExtraRest = 2, 60
	leastMultiple, mostMultiple    = 0.35, 1.1
	// patience is the steps without a better schedule after which the search returns to its best.
	patience = 3000
	// Every driftInterval steps, an equal schedule replaces the best, so that returning does not undo a walk over a plateau.
	driftInterval = 16
	// largest is the most tasks for which timing all of them is worth one move.
	largest = 5000
)

// Suits reports whether the search can work on a model.
func Suits(m *model.Model) bool {
	return !m.Shared() && !m.Pinned() && m.Tabulated() && m.Tasks <= largest
}

// Search keeps the buffers of one worker between runs.
type Search struct {
	model *model.Model
	rand  *rng.Rand
	step  int32
	work  int

	// The schedule is an order of all tasks and a processor for each.
	order, where []int32
	makespan     model.Time
	duration     []model.Time
	// A task's backward finish is the longest path from its start to the end.
	forward, backward side
	// position is each task's place in order, and rank its place in its queue.
	position, rank []int32
	// queues holds each processor's tasks, without those that take no time there.
	queues [][]int32
	path   []int32

	// restingUntil is the step from which each task may move again.
	restingUntil []int32
	restMultiple float64
	// fruitful says that the run since the last load has found a better schedule.
	fruitful bool
	freedoms []freedom
	best     move
	ties     int

	key, vacant []model.Time
	sorter      keysort.Sorter
}

// New returns a search of a model that it suits.
func New(m *model.Model) *Search {
	n := m.Tasks
	s := &Search{
		model: m, order: make([]int32, n), where: make([]int32, n),
		duration: make([]model.Time, n),
		position: make([]int32, n), rank: make([]int32, n), queues: make([][]int32, m.Processors),
		restingUntil: make([]int32, n), freedoms: make([]freedom, n),
		key: make([]model.Time, n), vacant: make([]model.Time, m.Processors),
	}
	s.forward, s.backward = newSides(m)
	return s
}

// Improve searches from a schedule until the job's allowance ends.
func (s *Search) Improve(job *search.Job, start *model.Schedule) {
	s.rand = &job.Rand
	s.load(start)
	for stale := 0; ; stale++ {
		if stale > patience {
			s.load(job.Best)
			s.kick(int32(s.rand.IntN(s.model.Tasks)))
			stale = 0
		}
		s.survey()
		if job.Record(s.model.Forward, s.where, s.forward.finish, s.makespan) {
			stale, s.fruitful = 0, s.step > 1
		} else if s.makespan == job.Best.Makespan && s.step%driftInterval == 0 {
			s.model.Forward.Export(job.Best, s.where, s.forward.finish, s.makespan)
		}
		if !job.Spend(s.work) {
			return
		}
		if s.work = 0; s.chooseMove() {
			s.apply(s.best)
		} else {
			s.kick(s.path[s.rand.IntN(len(s.path))])
		}
	}
}

func (s *Search) load(schedule *model.Schedule) {
	copy(s.where, schedule.Where)
	copy(s.order, s.model.Forward.Order)
	s.sorter.Sort(s.order, schedule.Start)
	if !s.fruitful {
		s.restMultiple = portable.Geometric(leastMultiple, mostMultiple, s.rand.Float64())
	}
	s.step, s.fruitful = 0, false
	for v, q := range s.where {
		s.assign(int32(v), q)
	}
	s.forward.settled, s.backward.settled = 0, 0
	clear(s.restingUntil)
	clear(s.freedoms)
}

// kick sends a task to a random processor, if it can go there.
func (s *Search) kick(v int32) {
	m, q := s.model, int32(s.rand.IntN(s.model.Processors))
	if m.Duration(v, q) < model.Never && (m.Islands == nil || m.Islands.OfProcessor[q] == m.Islands.OfProcessor[s.where[v]]) {
		s.assign(v, q)
		s.forward.settled, s.backward.settled = 0, 0
	}
}

func (s *Search) assign(v, q int32) {
	s.where[v], s.duration[v] = q, s.model.Duration(v, q)
	s.forward.relink(v, s.where, &s.backward)
	s.backward.relink(v, s.where, &s.forward)
}

// survey begins a step: it times the schedule and finds its queues and a critical path.
func (s *Search) survey() {
	m := s.model
	s.step++
	s.forward.time(s.order, s.where, s.duration, s.vacant, 0, 1)
	s.backward.time(s.order, s.where, s.duration, s.vacant, m.Tasks-1, -1)

	// Any of these keys keeps the schedule, but each order lets tasks pass different others.
	late, makespan := model.Time(s.rand.IntN(3)), model.Time(0)
	for v, duration := range s.duration {
		finish := s.forward.finish[v]
		s.key[v] = (2-late)*(2*finish-duration) + late*(duration-2*s.backward.finish[v])
		makespan = max(makespan, finish+m.Backward.Release[v])
	}
	s.makespan = makespan
	s.sorter.Sort(s.order, s.key)

	for q := range s.queues {
		s.queues[q] = s.queues[q][:0]
	}
	last, ties := int32(0), 0
	for i, v := range s.order {
		q := s.where[v]
		s.position[v], s.rank[v] = int32(i), unqueued
		if s.duration[v] > 0 {
			s.rank[v], s.queues[q] = int32(len(s.queues[q])), append(s.queues[q], v)
		}
		if s.forward.finish[v] == s.makespan {
			if ties++; s.rand.IntN(ties) == 0 {
				last = v
			}
		}
	}
	s.path = s.path[:0]
	for v := last; v != none; v = s.criticalPredecessor(v) {
		s.path = append(s.path, v)
	}
	s.work += 24*m.Tasks + m.Edges() + 2*m.Processors
}

const (
	none     = -1 // no task
	unqueued = -1 // the rank of a task that takes no time
)

// criticalPredecessor returns, at random, one of the tasks that v starts right after.
func (s *Search) criticalPredecessor(v int32) int32 {
	q, start := s.where[v], s.forward.finish[v]-s.duration[v]
	chosen, ties := int32(none), 0
	if rank := s.rank[v]; rank > 0 && s.forward.finish[s.queues[q][rank-1]] == start {
		chosen, ties = s.queues[q][rank-1], 1
	}
	for _, h := range s.forward.hops.Of(v) {
		if s.forward.finish[h.task]+h.delay == start {
			if ties++; s.rand.IntN(ties) == 0 {
				chosen = h.task
			}
		}
	}
	return chosen
}

func (s *Search) apply(chosen move) {
	v, from := chosen.task, s.position[chosen.task]
	until := s.step + shortestRest + int32(s.rand.IntN(1+min(longestExtraRest, int(s.restMultiple*float64(len(s.path))))))
	switch to := chosen.position; {
	case chosen.partner != none:
		s.order[from], s.restingUntil[chosen.partner] = chosen.partner, until
		s.assign(chosen.partner, s.where[v])
	case to > from:
		copy(s.order[from:to], s.order[from+1:])
	default:
		copy(s.order[to+1:from+1], s.order[to:])
	}
	s.order[chosen.position], s.restingUntil[v] = v, until
	s.assign(v, chosen.processor)
	s.forward.settled, s.backward.settled = int(min(from, chosen.position)), len(s.order)-1-int(max(from, chosen.position))
}

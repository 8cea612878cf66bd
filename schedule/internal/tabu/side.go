package tabu

import (
	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/schedule/internal/model"
)

// side is the schedule timed in one direction. It gives what
// [model.Direction.Replay] does, but keeps each edge's delay between steps, in
// which only one or two tasks move.
type side struct {
	*model.Direction
	// hops is in step with the direction's In, and mirror says where each stands on the opposite side.
	hops   graph.Lists[hop]
	mirror graph.Lists[int32]
	// arrival is when each task has its data, and finish its earliest finish.
	arrival, finish []model.Time
	// settled counts the tasks, from this direction's end of the order, whose times still hold.
	settled int
}

type hop struct {
	delay model.Time
	task  int32
}

func newSides(m *model.Model) (forward, backward side) {
	for d, s := range map[*model.Direction]*side{m.Forward: &forward, m.Backward: &backward} {
		*s = side{
			Direction: d, hops: graph.NewLists[hop](m.Tasks, m.Edges()),
			arrival: make([]model.Time, m.Tasks), finish: make([]model.Time, m.Tasks),
		}
		for v := range int32(m.Tasks) {
			for _, arc := range d.In.Of(v) {
				s.hops.Append(hop{task: arc.Task})
			}
			s.hops.Close()
		}
	}
	backward.mirror = m.OutEdges()
	forward.mirror = graph.Group(m.Tasks, func(yield func(int32, int32) bool) {
		inverse := make([]int32, m.Edges())
		for out, in := range backward.mirror.Items() {
			inverse[in] = int32(out)
		}
		for _, out := range inverse {
			yield(backward.hops.Items()[out].task, out)
		}
	})
	return forward, backward
}

// relink brings the delays of the edges into task v up to date, on both sides.
func (s *side) relink(v int32, where []int32, opposite *side) {
	hops, mirror, links := s.hops.Of(v), s.mirror.Of(v), s.Into(where[v])
	for i, arc := range s.In.Of(v) {
		hops[i].delay = arc.Delay(links[where[arc.Task]])
		opposite.hops.Items()[mirror[i]].delay = hops[i].delay
	}
}

// time brings the times up to date, walking the order from position first by step.
func (s *side) time(order, where []int32, duration, vacant []model.Time, first, step int) {
	finish := s.finish
	clear(vacant)
	for range s.settled {
		if v := order[first]; duration[v] > 0 {
			vacant[where[v]] = finish[v]
		}
		first += step
	}
	for i := first; uint(i) < uint(len(order)); i += step {
		v := order[i]
		end := s.Release[v]
		for _, h := range s.hops.Of(v) {
			end = max(end, finish[h.task]+h.delay)
		}
		if s.arrival[v] = end; duration[v] > 0 {
			end = max(end, vacant[where[v]]) + duration[v]
			vacant[where[v]] = end
		}
		finish[v] = end
	}
	s.settled = len(order)
}

// remote is what a task's inputs would demand if all came over the quickest link.
type remote struct {
	arrival model.Time
	// from is the processor of the latest, the only one on which the task could do better.
	from int32
}

// floor returns a time before which the task cannot have its data on processor q.
func (r remote) floor(q int32) model.Time {
	if q == r.from {
		return 0
	}
	return r.arrival
}

func (s *side) remote(v int32, where []int32) (r remote) {
	r.arrival, r.from = s.RemoteArrival(v, where, s.finish)
	return r
}

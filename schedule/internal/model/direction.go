package model

import (
	"slices"
	"sync"

	"github.com/placespan/placespan/internal/graph"
)

// Direction is the task graph, read with time running one way.
type Direction struct {
	In, Out graph.Lists[Arc]
	// Order is topological.
	Order []int32
	// Release is each task's earliest start. The opposite direction's is what
	// must pass between the task's finish and the end of the schedule.
	Release  []Time
	Opposite *Direction

	model     *Model
	table     linkTable
	remaining func() []Time
}

func (m *Model) connect(inputs graph.Lists[Arc], order []int32, release, tail []Time, forward, backward linkTable) {
	outputs := graph.Group(m.Tasks, func(yield func(int32, Arc) bool) {
		for v := range inputs.Vertices() {
			for _, arc := range inputs.Of(v) {
				yield(arc.Task, Arc{v, arc.sends, arc.Volume})
			}
		}
	})
	reversed := slices.Clone(order)
	slices.Reverse(reversed)
	m.Forward = &Direction{In: inputs, Out: outputs, Order: order, Release: release, model: m, table: forward}
	m.Backward = &Direction{In: outputs, Out: inputs, Order: reversed, Release: tail, model: m, table: backward}
	m.Forward.Opposite, m.Backward.Opposite = m.Backward, m.Forward
	m.Forward.remaining, m.Backward.remaining = sync.OnceValue(m.Forward.longestChains), sync.OnceValue(m.Backward.longestChains)
}

// Arrival returns when task v could start on processor q for all that its
// release and its predecessors care.
func (d *Direction) Arrival(v, q int32, where []int32, finish []Time) Time {
	if d.table.links == nil {
		return d.arrivalUntabulated(v, q, where, finish)
	}
	return latest(d.Release[v], d.In.Of(v), d.Into(q), where, finish)
}

func latest(arrival Time, arcs []Arc, links []Link, where []int32, finish []Time) Time {
	for _, arc := range arcs {
		arrival = max(arrival, finish[arc.Task]+arc.Delay(links[where[arc.Task]]))
	}
	return arrival
}

func (d *Direction) arrivalUntabulated(v, q int32, where []int32, finish []Time) Time {
	arrival := d.Release[v]
	for _, arc := range d.In.Of(v) {
		arrival = max(arrival, finish[arc.Task]+arc.Delay(d.table.between(where[arc.Task], q)))
	}
	return arrival
}

// RemoteArrival returns when task v's data would arrive if all of it came over the
// quickest link, and the processor that the last of it comes from, or [Anywhere].
// No other processor gets the data sooner, and on a uniform network all get it then.
func (d *Direction) RemoteArrival(v int32, where []int32, finish []Time) (arrival Time, from int32) {
	arrival, from = d.Release[v], Anywhere
	link := d.model.Network.Nearest
	for _, arc := range d.In.Of(v) {
		if through := finish[arc.Task] + arc.Delay(link); through > arrival {
			arrival, from = through, where[arc.Task]
		}
	}
	return arrival, from
}

// OutEdges returns, in step with Forward.Out, where each edge stands among all items of Forward.In.
func (m *Model) OutEdges() graph.Lists[int32] {
	return graph.Group(m.Tasks, func(yield func(int32, int32) bool) {
		for edge, arc := range m.Forward.In.Items() {
			yield(arc.Task, int32(edge))
		}
	})
}

// Replay times a schedule in which each processor runs its tasks one at a time,
// in the given forward order, which Backward walks from its end. It fills in
// finish and returns the makespan. The model must be tabulated, and vacant is
// scratch space for each processor.
func (d *Direction) Replay(order, where []int32, finish, vacant []Time) Time {
	clear(vacant)
	return d.Extend(order, where, finish, vacant)
}

// Extend is Replay for a stretch of the order, where vacant holds when each
// processor has done the tasks before it, and is kept up to date.
func (d *Direction) Extend(order, where []int32, finish, vacant []Time) Time {
	m, makespan := d.model, Time(0)
	i, step := 0, 1
	if d == m.Backward {
		i, step = len(order)-1, -1
	}
	for ; uint(i) < uint(len(order)); i += step {
		v := order[i]
		q := where[v]
		end := latest(d.Release[v], d.In.Of(v), d.Into(q), where, finish)
		if duration := m.Duration(v, q); duration > 0 {
			end = max(end, vacant[q]) + duration
			vacant[q] = end
		}
		finish[v] = end
		makespan = max(makespan, end+d.Opposite.Release[v])
	}
	return makespan
}

// Export writes a schedule timed in this direction into s, in forward time.
func (d *Direction) Export(s *Schedule, where []int32, finish []Time, makespan Time) {
	copy(s.Where, where)
	s.Makespan, s.Late = makespan, d == d.model.Backward
	for v, end := range finish {
		if s.Late {
			s.Start[v] = makespan - end
		} else {
			s.Start[v] = end - d.model.Duration(int32(v), where[v])
		}
	}
}

// Finishes fills in when each task of s ends, in this direction's time.
func (d *Direction) Finishes(s *Schedule, finish []Time) {
	for v, start := range s.Start {
		if d == d.model.Backward {
			finish[v] = s.Makespan - start
		} else {
			finish[v] = start + d.model.Duration(int32(v), s.Where[v])
		}
	}
}

// Remaining returns, for each task, the longest chain of least durations that
// must follow its finish. The slice is shared, and must not be changed.
func (d *Direction) Remaining() []Time { return d.remaining() }

func (d *Direction) longestChains() []Time {
	remaining := slices.Clone(d.Opposite.Release)
	for _, v := range d.Opposite.Order {
		for _, arc := range d.Out.Of(v) {
			remaining[v] = max(remaining[v], d.model.Shortest[arc.Task]+remaining[arc.Task])
		}
	}
	return remaining
}

// Ranks returns HEFT's upward ranks: the longest path from each task's start to
// the end, at mean durations and mean delays.
func (d *Direction) Ranks() []float64 {
	mean, ranks := d.model.MeanLink(), make([]float64, d.model.Tasks)
	for _, v := range d.Opposite.Order {
		rest := float64(d.Opposite.Release[v])
		for _, arc := range d.Out.Of(v) {
			if through := ranks[arc.Task] + arc.MeanDelay(mean); through > rest {
				rest = through
			}
		}
		ranks[v] = rest + d.model.MeanDuration(v)
	}
	return ranks
}

// MeanDelay is [Arc.Delay] without rounding, for averaged links.
func (a Arc) MeanDelay(link Link) float64 {
	return float64(a.Volume*link.Distance) + float64(link.Latency&Time(a.sends))
}

// MeanLink averages the links between different processors that have one. On a
// large platform it looks at the links from a few.
func (m *Model) MeanLink() Link {
	if m.Network.Uniform() {
		return m.Network.Nearest
	}
	const sampled = 64
	var distance, latency, count float64
	for from := int32(0); int(from) < m.Processors; from += int32(1 + (m.Processors-1)/sampled) {
		for to := range int32(m.Processors) {
			if link := m.Forward.Link(from, to); from != to && link.Latency < Never {
				distance, latency, count = distance+link.Distance, latency+float64(link.Latency), count+1
			}
		}
	}
	return Link{Distance: distance / max(count, 1), Latency: Time(latency / max(count, 1))}
}

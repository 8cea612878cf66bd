package window

import (
	"slices"

	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/internal/keysort"
	"github.com/placespan/placespan/schedule/internal/model"
)

// cutter is the scratch space of making a window's model. That has, in this order:
//
//   - a stand-in for each earlier task that the window waits for, which takes no
//     time, stays on its processor and is released when the real one finishes;
//   - a source, on a processor of its own, from which the latency to each real
//     processor is the time at which that one opens;
//   - the window's tasks;
//   - a sink and stand-ins for later tasks, in the same way with time reversed.
type cutter struct {
	// number is 1 + each task's number in the window's model, or 0.
	number []int32
	// members lists the tasks by that number, with terminal for the source and the sink.
	members []int32
	// inside is the number of the window's first task.
	inside int32
	sorter keysort.Sorter
}

const terminal = -1

func (c *cutter) enlist(v int32) {
	c.members = append(c.members, v)
	c.number[v] = int32(len(c.members))
}

// enlistNeighbours adds stand-ins for the tasks outside the window that its tasks have edges with.
func (c *cutter) enlistNeighbours(tasks []int32, arcs *graph.Lists[model.Arc]) {
	for _, v := range tasks {
		for _, arc := range arcs.Of(v) {
			if c.number[arc.Task] == 0 {
				c.enlist(arc.Task)
			}
		}
	}
}

// cut returns the model of a window, and its schedule as it stands.
func (p *part) cut(tasks []int32, opens, closes []model.Time) (*model.Model, *model.Schedule) {
	m := p.model
	p.members = p.members[:0]
	for _, v := range tasks {
		p.number[v] = terminal // so that they get no stand-ins
	}
	p.enlistNeighbours(tasks, &m.Forward.In)
	p.members = append(p.members, terminal)
	p.inside = int32(len(p.members))
	for _, v := range tasks {
		p.enlist(v)
	}
	p.members = append(p.members, terminal)
	p.enlistNeighbours(tasks, &m.Forward.Out)

	spec := model.Spec{Grid: m.Grid, Inputs: p.inputs(tasks), Network: network(m, opens, closes)}
	for q := range int32(m.Processors + 1) {
		spec.Class = append(spec.Class, q)
	}
	where := p.describeTasks(&spec, int32(len(tasks)))
	small := model.New(spec)
	finish, start := make([]model.Time, small.Tasks), small.NewSchedule()
	small.Forward.Export(start, where, finish, small.Forward.Replay(spec.Order, where, finish, make([]model.Time, small.Processors)))
	return small, start
}

// describeTasks fills in the members' times, and returns their processors.
func (p *part) describeTasks(spec *model.Spec, count int32) (where []int32) {
	m, members := p.model, len(p.members)
	width := m.Processors + 1
	spec.Duration = slices.Repeat([]model.Time{model.Never}, members*width)
	spec.Release, spec.Tail, where = make([]model.Time, members), make([]model.Time, members), make([]int32, members)
	for i, v := range p.members {
		spec.Order = append(spec.Order, int32(i))
		if where[i] = int32(m.Processors); v != terminal {
			where[i] = p.where[v]
		}
		durations := spec.Duration[i*width:][:width]
		durations[where[i]] = 0
		switch {
		case v == terminal:
		case int32(i) < p.inside:
			spec.Release[i] = p.finish[v]
		case int32(i) >= p.inside+count:
			spec.Tail[i] = p.rest[v]
		default:
			spec.Release[i] = m.Forward.Release[v]
			for q := range int32(m.Processors) {
				if m.CanRun(v, q) {
					durations[q] = m.Duration(v, q)
				}
			}
		}
	}
	return where
}

func (p *part) inputs(tasks []int32) graph.Lists[model.Arc] {
	d, source, sink := p.model.Forward, p.inside-1, p.inside+int32(len(tasks))
	return graph.Group(len(p.members), func(yield func(int32, model.Arc) bool) {
		for _, v := range tasks {
			own := p.number[v] - 1
			for _, arc := range d.In.Of(v) {
				yield(own, model.NewArc(p.number[arc.Task]-1, arc.Volume))
			}
			for _, arc := range d.Out.Of(v) {
				if later := p.number[arc.Task] - 1; later > sink {
					yield(later, model.NewArc(own, arc.Volume))
				}
			}
			if slices.Max(p.model.Durations(v)) > 0 {
				yield(own, model.NewArc(source, 1))
				yield(sink, model.NewArc(own, 1))
			}
		}
	})
}

func network(m *model.Model, opens, closes []model.Time) model.Network {
	own := int32(m.Processors)
	return model.Network{Farthest: model.Link{Latency: model.Never}, Between: func(from, to int32) model.Link {
		switch {
		case from == to:
			return model.Link{}
		case from == own:
			return model.Link{Latency: opens[to]}
		case to == own:
			return model.Link{Latency: closes[from]}
		}
		return m.Forward.Link(from, to)
	}}
}

// paste gives the window's tasks the order and the processors of a schedule of its model.
func (p *part) paste(tasks []int32, small *model.Model, s *model.Schedule) {
	order := slices.Clone(small.Forward.Order[p.inside:][:len(tasks)])
	p.sorter.Sort(order, s.Start)
	for i, own := range order {
		tasks[i] = p.members[own]
		p.where[tasks[i]] = s.Where[own]
	}
	for _, v := range p.members {
		if v != terminal {
			p.number[v] = 0
		}
	}
}

// Package policy times an allocation under the scheduling policy of Nowacki,
// Pycka and Seredyński (section 3): a processor never idles while one of its tasks
// has its data, and of several it takes the one of highest priority.
package policy

import (
	"math/big"
	"slices"

	"github.com/placespan/placespan/internal/keyheap"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/solve"
)

// maxTasks bounds the memory of the priorities, which count paths and so grow with the graph's depth.
const maxTasks = 100_000

// Policy is the order of priority of a model's tasks. Any number of goroutines may share it.
type Policy struct {
	model *model.Model
	// byRank lists the tasks, the most urgent first, and rank is its inverse.
	byRank, rank []int32
	// inputs counts each task's predecessors.
	inputs []int32
}

// New returns the policy, or a [*solve.InputError] if it cannot honour the model.
func New(m *model.Model) (*Policy, error) {
	switch {
	case m.Shared():
		return nil, solve.Inputf("the priority policy runs one task at a time on a processor, and these have capacities; use -a auto")
	case m.Islands != nil:
		return nil, solve.Inputf("the priority policy needs a route between every two processors; use -a auto")
	case m.Tasks > maxTasks:
		return nil, solve.Inputf("%d tasks are past the limit of %d for the priority policy; use -a auto", m.Tasks, maxTasks)
	}
	p := &Policy{model: m, byRank: make([]int32, m.Tasks), rank: make([]int32, m.Tasks), inputs: make([]int32, m.Tasks)}
	priority := make([]big.Int, m.Tasks) // equation 2, which overflows 64 bits on 65 tasks
	for _, v := range m.Backward.Order {
		successors := m.Forward.Out.Of(v)
		priority[v].SetInt64(int64(len(successors)))
		for _, arc := range successors {
			priority[v].Add(&priority[v], &priority[arc.Task])
		}
		p.byRank[v], p.inputs[v] = v, int32(len(m.Forward.In.Of(v)))
	}
	slices.SortStableFunc(p.byRank, func(u, v int32) int { return priority[v].Cmp(&priority[u]) })
	for rank, v := range p.byRank {
		p.rank[v] = int32(rank)
	}
	return p, nil
}

// Timing is when each task has its data and when it finishes.
type Timing struct {
	Arrival, Finish []model.Time
	Makespan        model.Time
}

// NewTiming returns room for the timing of a model's tasks.
func NewTiming(m *model.Model) *Timing {
	return &Timing{Arrival: make([]model.Time, m.Tasks), Finish: make([]model.Time, m.Tasks)}
}

// Evaluator times allocations, and allocates nothing once warm. Each goroutine needs its own.
type Evaluator struct {
	*Policy
	// Work is what one evaluation costs a meter.
	Work int

	where  []int32
	timing *Timing
	// missing counts the predecessors of each task that have not started.
	missing []int32
	// released holds the tasks whose last predecessor has just started.
	released []int32
	// events holds arrivals of data, indexed by rank, and after those the moments
	// at which a processor with waiting tasks falls free, indexed by tasks + processor.
	events keyheap.Heap
	// waiting holds the ranks of each busy processor's tasks that will have their data by the time it is free.
	waiting []keyheap.Heap
	vacant  []model.Time
}

// NewEvaluator returns an evaluator of the policy.
func (p *Policy) NewEvaluator() *Evaluator {
	m := p.model
	return &Evaluator{
		Policy: p, Work: 35*m.Tasks + 3*m.Edges() + m.Processors/4, missing: make([]int32, m.Tasks),
		waiting: make([]keyheap.Heap, m.Processors), vacant: make([]model.Time, m.Processors),
	}
}

// Time fills in the timing of an allocation in which every task can run where it is.
func (e *Evaluator) Time(where []int32, timing *Timing) {
	e.where, e.timing, timing.Makespan = where, timing, 0
	copy(e.missing, e.inputs)
	clear(e.vacant)
	for v, inputs := range e.inputs {
		if inputs == 0 {
			e.released = append(e.released, int32(v))
		}
	}
	tasks := int32(len(where))
	for e.admit(); len(e.events) > 0; e.admit() {
		event := e.events.Pop()
		if event.Index < tasks {
			if v := e.byRank[event.Index]; !e.queue(v, event.Key) {
				e.start(v, event.Key)
			}
			continue
		}
		q := event.Index - tasks
		e.start(e.byRank[e.waiting[q].Pop().Index], event.Key)
		if len(e.waiting[q]) > 0 {
			e.events.Push(e.vacant[q], event.Index)
		}
	}
}

// admit works out when the released tasks have their data. One that takes no time runs right then.
func (e *Evaluator) admit() {
	for last := len(e.released) - 1; last >= 0; last = len(e.released) - 1 {
		v := e.released[last]
		e.released = e.released[:last]
		arrival := e.model.Forward.Arrival(v, e.where[v], e.where, e.timing.Finish)
		e.timing.Arrival[v] = arrival
		if e.model.Duration(v, e.where[v]) == 0 {
			e.start(v, arrival)
		} else if !e.queue(v, arrival) {
			e.events.Push(arrival, e.rank[v])
		}
	}
}

// queue makes task v wait if its processor is still busy when its data arrives, and reports whether it is.
func (e *Evaluator) queue(v int32, arrival model.Time) bool {
	q := e.where[v]
	if arrival > e.vacant[q] || arrival == e.vacant[q] && len(e.waiting[q]) == 0 {
		return false
	}
	if len(e.waiting[q]) == 0 {
		e.events.Push(e.vacant[q], int32(len(e.where))+q)
	}
	e.waiting[q].Push(0, e.rank[v])
	return true
}

func (e *Evaluator) start(v int32, moment model.Time) {
	finish := moment + e.model.Duration(v, e.where[v])
	if finish > moment {
		e.vacant[e.where[v]] = finish
	}
	e.timing.Finish[v], e.timing.Makespan = finish, max(e.timing.Makespan, finish)
	for _, arc := range e.model.Forward.Out.Of(v) {
		if e.missing[arc.Task]--; e.missing[arc.Task] == 0 {
			e.released = append(e.released, arc.Task)
		}
	}
}

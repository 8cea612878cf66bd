// Package model is a scheduling problem compiled to flat arrays of integer
// ticks, with the fast evaluators that every search shares: a [Builder] that
// puts tasks into the earliest room there is, and [Direction.Replay], which
// times a given order.
//
// A Model does not change once made, so any number of goroutines may read it.
package model

import (
	"slices"
	"sync"

	"github.com/placespan/placespan/internal/decimal"
	"github.com/placespan/placespan/internal/graph"
)

// Time is a moment or a duration, in ticks.
type Time = int64

const (
	// Horizon is above the makespan of any schedule without needless waiting.
	Horizon Time = 1 << 56
	// Never is the duration of a task where it cannot run, and the delay of a
	// transfer without a route. A few of them can be added without overflow.
	Never Time = 1 << 59
	// Anywhere stands for a processor that is not yet chosen.
	Anywhere = -1
)

// Spec is what a [Model] is made from. The model keeps its slices.
type Spec struct {
	Grid decimal.Grid
	// Class gives each processor's column in Duration, which has a row for each
	// task. Every task can run somewhere.
	Class    []int32
	Duration []Time
	// Pins is nil if the classes say where each task can run. Otherwise it lists, in
	// order, the only processors for a task, and is empty for one that has no such limit.
	Pins *graph.Lists[int32]
	// Release is each task's earliest start, and Tail, which may be nil, what must pass after its finish.
	Release, Tail []Time
	// Inputs lists each task's predecessors, and Order is topological.
	Inputs    graph.Lists[Arc]
	Order     []int32
	Network   Network
	Resources []Resource
	// Islands is nil if every processor can reach every other.
	Islands *Islands
}

// Islands describes a network in several parts. Tasks that exchange data form a
// group, which must stay on one island.
type Islands struct {
	OfProcessor, GroupOfTask []int32
	Count, Groups            int
}

// Model is a compiled problem.
type Model struct {
	Tasks, Processors int
	Grid              decimal.Grid
	// Forward is the problem as given. In Backward every edge and time itself
	// are reversed; a schedule of one, mirrored, is a schedule of the other.
	Forward, Backward *Direction
	Network           Network
	Resources         []Resource
	Islands           *Islands

	// Class gives each processor's class. All processors of a class take the
	// same time over each task, and have the same capacities.
	Class []int32
	// Members lists the processors of each class.
	Members graph.Lists[int32]
	Classes int
	// Shortest is each task's least duration on any processor.
	Shortest []Time
	// Typical is the mean of Shortest over the tasks that take time, and at least 1.
	Typical float64

	duration []Time
	// briefest is the least duration above zero, and so the shortest gap worth keeping.
	briefest Time
	pins     *graph.Lists[int32]
	packing  *packing
	compact  func() (order, rank []int32)
}

// New builds a model.
func New(spec Spec) *Model {
	m := &Model{
		Tasks: len(spec.Order), Processors: len(spec.Class), Classes: len(spec.Duration) / len(spec.Order),
		Grid: spec.Grid, Network: spec.Network, Resources: spec.Resources, Islands: spec.Islands,
		Class: spec.Class, duration: spec.Duration, Shortest: spec.Duration, briefest: Never, pins: spec.Pins,
	}
	m.compact = sync.OnceValues(m.compactOrder)
	for _, duration := range m.duration {
		if duration > 0 {
			m.briefest = min(m.briefest, duration)
		}
	}
	m.Members = graph.Group(m.Classes, func(yield func(int32, int32) bool) {
		for q, class := range m.Class {
			yield(class, int32(q))
		}
	})
	if m.Classes > 1 {
		m.Shortest = make([]Time, m.Tasks)
		for v := range m.Shortest {
			m.Shortest[v] = slices.Min(m.Durations(int32(v)))
		}
	}
	var total, timed Time
	for _, shortest := range m.Shortest {
		total, timed = total+shortest, timed+min(shortest, 1)
	}
	m.Typical = max(1, float64(total)/float64(max(timed, 1)))
	if len(m.Resources) > 0 {
		m.packing = pack(m)
	}
	forward, backward := m.Network.tabulate(m.Processors)
	if spec.Tail == nil {
		spec.Tail = make([]Time, m.Tasks)
	}
	m.connect(spec.Inputs, spec.Order, spec.Release, spec.Tail, forward, backward)
	return m
}

// Duration returns how long task v takes on processor q, or [Never]. It does not look at pins.
func (m *Model) Duration(v, q int32) Time { return m.duration[int(v)*m.Classes+int(m.Class[q])] }

// CanRun reports whether task v may run on processor q.
func (m *Model) CanRun(v, q int32) bool {
	pins := m.pinsOf(v)
	_, pinnedThere := slices.BinarySearch(pins, q)
	return m.Duration(v, q) < Never && (len(pins) == 0 || pinnedThere)
}

// Pinned reports whether it takes [Model.CanRun], and not just a duration, to tell where a task can run.
func (m *Model) Pinned() bool { return m.pins != nil }

func (m *Model) pinsOf(v int32) []int32 {
	if m.pins == nil {
		return nil
	}
	return m.pins.Of(v)
}

// Durations returns how long task v takes on each class of processor.
func (m *Model) Durations(v int32) []Time { return m.duration[int(v)*m.Classes:][:m.Classes] }

// MeanDuration averages task v's duration over the processors that can run it.
func (m *Model) MeanDuration(v int32) float64 {
	var total, count float64
	for class, duration := range m.Durations(v) {
		if duration < Never {
			members := float64(len(m.Members.Of(int32(class))))
			total, count = total+float64(float64(duration)*members), count+members
		}
	}
	return total / count
}

// Shared reports whether any processor runs tasks side by side.
func (m *Model) Shared() bool { return len(m.Resources) > 0 }

// Edges returns the number of edges.
func (m *Model) Edges() int { return len(m.Forward.In.Items()) }

// BoundValue turns a lower bound in ticks into one in the user's numbers.
func (m *Model) BoundValue(bound Time) float64 {
	if m.Grid.Exact {
		return m.Grid.Value(bound)
	}
	// Times were rounded down, except that those under one tick were rounded up to it.
	return m.Grid.Value(max(0, bound-Time(m.Tasks)))
}

// Schedule is a valid answer, in forward time.
type Schedule struct {
	Where    []int32
	Start    []Time
	Makespan Time
	// Late says that it was found backward, so that its tasks may start later than they need to.
	Late bool
}

// NewSchedule returns an empty schedule, worse than any real one.
func (m *Model) NewSchedule() *Schedule {
	return &Schedule{Where: make([]int32, m.Tasks), Start: make([]Time, m.Tasks), Makespan: Never}
}

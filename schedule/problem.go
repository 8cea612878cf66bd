package schedule

import (
	"cmp"
	"math"

	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// Problem is a task graph and the platform to run it on.
type Problem struct {
	Platform platform.Platform
	Tasks    []Task
	Edges    []Edge
}

// Task is a piece of work that runs on one processor without interruption. A
// task that takes no time occupies nothing.
type Task struct {
	Name string
	// Work divided by a processor's speed is the task's time there.
	Work float64
	// Time replaces Work with a time for each processor, or [Forbidden].
	Time []float64
	// Demand is what the task holds while it runs on a processor with
	// capacities. It takes one of [Cores] unless it says otherwise. Tasks may
	// share one map.
	Demand platform.Resources
	// Allowed lists the processors that may run the task. Nil means all.
	Allowed []int
	// Release is the earliest start.
	Release float64
}

// TimeOn returns how long the task takes on a processor of the platform, or
// [Forbidden]. It looks at neither Allowed nor capacities.
func (t *Task) TimeOn(p *platform.Platform, processor int) float64 {
	switch {
	case t.Time == nil:
		return t.Work / cmp.Or(p.Processors[processor].Speed, 1)
	case processor >= len(t.Time):
		return Forbidden
	}
	return t.Time[processor]
}

// Holds returns what the task takes of a resource on a processor with the given
// capacity. A task that states nothing needs a core even where there are none,
// so that it never runs without limit.
func (t *Task) Holds(resource string, capacity platform.Resources) float64 {
	amount, stated := t.Demand[resource]
	if stated || resource != Cores {
		return amount
	}
	if _, listed := capacity[Cores]; listed || len(t.Demand) == 0 {
		return 1
	}
	return 0
}

// Cores is the resource of which a task takes 1 by default.
const Cores = "cores"

// Forbidden is the time of a task on a processor where it cannot run.
var Forbidden = math.Inf(1)

// Edge makes task To wait for task From. Between different processors, a Volume
// above 0 adds volume x distance + latency. The volumes of repeated edges add up.
type Edge struct {
	From, To int
	Volume   float64
}

// Slot says where and when one task runs.
type Slot struct {
	Processor  int
	Start, End float64
}

// Result is what a search found. Its objective is the makespan.
type Result struct {
	solve.Outcome
	// Slots has one entry for each task, in the problem's order, or is nil without an answer.
	Slots []Slot
}

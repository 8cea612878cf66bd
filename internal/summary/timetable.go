package summary

import (
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/schedule"
)

// timetable is a schedule as the subject of a summary.
type timetable struct {
	problem *schedule.Problem
	slots   []schedule.Slot
}

func (t timetable) size() string {
	return display.Count(len(t.problem.Tasks), "task") + " on " + display.Count(len(t.problem.Platform.Processors), "processor")
}

func (timetable) objective() string { return "Makespan" }

func (timetable) notes() []string { return nil }

func (t timetable) naive() Baseline {
	slots, makespan := schedule.Naive(t.problem)
	return Baseline{rule: "file order, earliest finish", valid: slots != nil, objective: makespan}
}

// usage is how much of their processors the tasks take.
type usage struct {
	timetable
	// resource names, for each processor with capacities, the one that is used most.
	resource []string
}

func (t timetable) usage() usage {
	processors := t.problem.Platform.Processors
	u := usage{t, make([]string, len(processors))}
	most := make([]float64, len(processors))
	for _, resource := range t.problem.Platform.ResourceNames() {
		used := make([]float64, len(processors))
		for task, slot := range t.slots {
			used[slot.Processor] += float64(t.shareOf(resource, task) * (slot.End - slot.Start))
		}
		for k := range processors {
			if used[k] > most[k] {
				most[k], u.resource[k] = used[k], resource
			}
		}
	}
	return u
}

// share returns how much of its processor a task takes while it runs.
func (u usage) share(task int) float64 {
	k := u.slots[task].Processor
	if len(u.problem.Platform.Processors[k].Capacity) == 0 {
		return 1
	}
	return u.shareOf(u.resource[k], task)
}

func (t timetable) shareOf(resource string, task int) float64 {
	capacity := t.problem.Platform.Processors[t.slots[task].Processor].Capacity
	if capacity[resource] == 0 {
		return 0
	}
	return t.problem.Tasks[task].Holds(resource, capacity) / capacity[resource]
}

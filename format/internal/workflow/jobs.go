package workflow

import (
	"cmp"
	"slices"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/timing"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// Usage is what a job was seen or said to take. Cores and Bytes are 0 where they are not known.
type Usage struct {
	Timed                 bool
	Seconds, Cores, Bytes float64
}

// Apply gives each task of p its time, or else the default, and its demands.
func Apply(p *source.Problem, settings source.Settings, usage func(task int) Usage) {
	tasks := p.Schedule.Tasks
	cores, memory := make([]float64, len(tasks)), make([]float64, len(tasks))
	var untimed []int
	for task := range tasks {
		u := usage(task)
		tasks[task].Work, cores[task], memory[task] = u.Seconds, cmp.Or(u.Cores, 1), u.Bytes
		if !u.Timed {
			untimed = append(untimed, task)
		}
	}
	timing.Complete(p, untimed, settings)
	Demand(p, Column{schedule.Cores, cores}, Column{Memory, memory})
}

// Edges returns an edge from each of every task's parents, once each, in order of task and then of parent.
func Edges(f *source.File, parents [][]int32) ([]schedule.Edge, error) {
	count := 0
	for task := range parents {
		slices.Sort(parents[task])
		parents[task] = slices.Compact(parents[task])
		count += len(parents[task])
	}
	if err := f.Within(source.Nowhere, count, solve.MaxEdges, "edges"); err != nil {
		return nil, err
	}
	edges := make([]schedule.Edge, 0, count)
	for task := range parents {
		for _, parent := range parents[task] {
			edges = append(edges, schedule.Edge{From: int(parent), To: task})
		}
	}
	return edges, nil
}

// Offsets locates a task by offsetOf, and an edge at the task that waits.
// A task that a program adds later stands nowhere.
func Offsets(p *schedule.Problem, offsetOf func(task int) int) func(solve.List, int) int {
	tasks := len(p.Tasks)
	return func(list solve.List, index int) int {
		if list == solve.Edges {
			list, index = solve.Tasks, p.Edges[index].To
		}
		if list == solve.Tasks && 0 <= index && index < tasks {
			return offsetOf(index)
		}
		return source.Nowhere
	}
}

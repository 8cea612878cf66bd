// Package ninja reads a build from the output of ninja -t graph and a
// .ninja_log, and writes an order into its build file.
package ninja

import (
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/timing"
	"github.com/placespan/placespan/format/internal/workflow"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// Read makes a task of each job, named by its first output. Phony jobs stay,
// with no work: removing one could multiply the edges around it.
func Read(f *source.File, settings source.Settings) (*source.Problem, error) {
	if err := f.RequireUTF8(); err != nil {
		return nil, err
	}
	d, err := readDrawing(f)
	if err != nil {
		return nil, err
	}
	if settings.Times == "" && settings.DefaultTime == nil {
		return nil, f.Errorf(source.Nowhere, "ninja's graph has no times; add --times .ninja_log, or --default-time")
	}
	if err := f.Within(source.Nowhere, len(d.jobs), solve.MaxItems, "jobs"); err != nil {
		return nil, err
	}
	log, err := readLog(settings.Times)
	if err != nil {
		return nil, err
	}
	p := &source.Problem{Schedule: &schedule.Problem{Tasks: make([]schedule.Task, len(d.jobs)), Edges: d.edges()}}
	p.Offset = workflow.Offsets(p.Schedule, func(task int) int { return d.jobs[task].offset })
	var untimed, taken []int
	for i := range d.jobs {
		j, task := &d.jobs[i], &p.Schedule.Tasks[i]
		paths := d.paths(j)
		if len(paths) == 0 {
			return nil, f.Errorf(j.offset, "this job has no named output; give the output of ninja -t graph as it is")
		}
		if task.Name = paths[0]; j.rule == phonyRule {
			continue
		}
		if e := log.take(paths); e == none {
			untimed = append(untimed, i)
		} else {
			task.Work, taken = log.entries[e].seconds(), append(taken, e)
		}
	}
	if settings.Times != "" {
		if err := log.times.Account(p); err != nil {
			return nil, err
		}
	}
	if timing.Complete(p, untimed, settings); len(untimed) == 0 {
		p.Observed = log.observe(taken)
	}
	return p, nil
}

// edges joins each job once to the makers of its inputs, order-only ones included.
func (d *drawing) edges() []schedule.Edge {
	var edges []schedule.Edge
	joined := make([]int, len(d.jobs)) // the last job that each was joined to, plus 1
	for to := range d.jobs {
		for _, file := range d.jobs[to].inputs {
			if from := d.nodes[file].maker; from != none && joined[from] != to+1 {
				joined[from] = to + 1
				edges = append(edges, schedule.Edge{From: int(from), To: to})
			}
		}
	}
	return edges
}

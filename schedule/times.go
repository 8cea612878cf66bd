package schedule

import (
	"fmt"
	"slices"

	"github.com/placespan/placespan/internal/decimal"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/schedule/internal/model"
)

// timeTable returns each task's time on each class, Forbidden wherever it cannot run.
func (in *instance) timeTable(c classes, islands *model.Islands) ([]float64, error) {
	width := len(c.example)
	times := make([]float64, len(in.Tasks)*width)
	for v := range in.Tasks {
		task, row := &in.Tasks[v], times[v*width:][:width]
		in.allowedTimes(task, c, row)
		for class, q := range c.example {
			if row[class] > 0 && in.shortResource(task, q) != "" {
				row[class] = Forbidden
			}
		}
		if slices.Min(row) == Forbidden {
			return nil, &infeasibleError{in.whyNowhere(task, c)}
		}
	}
	if islands != nil {
		return times, in.confine(times, c, islands)
	}
	return times, nil
}

func (in *instance) allowedTimes(task *Task, c classes, row []float64) {
	for class, q := range c.example {
		row[class] = Forbidden
		if task.Allowed == nil {
			row[class] = in.time(task, q)
		}
	}
	for _, q := range task.Allowed {
		row[c.of[q]] = in.time(task, q)
	}
}

// shortResource returns a resource of which the task needs more than the processor has, or "".
func (in *instance) shortResource(task *Task, q int) string {
	if capacity := in.Platform.Processors[q].Capacity; len(capacity) > 0 {
		for _, resource := range in.resources {
			if task.Holds(resource, capacity) > capacity[resource] {
				return resource
			}
		}
	}
	return ""
}

// whyNowhere names the shortfall on the processor that comes nearest to fitting the task.
func (in *instance) whyNowhere(task *Task, c classes) string {
	reason, nearest := fmt.Sprintf("task %q is allowed on no processor", task.Name), -1.0
	row := make([]float64, len(c.example))
	in.allowedTimes(task, c, row)
	for class, q := range c.example {
		if row[class] == Forbidden {
			continue
		}
		processor, resource := &in.Platform.Processors[q], in.shortResource(task, q)
		needs, has := task.Holds(resource, processor.Capacity), processor.Capacity[resource]
		if has/needs > nearest {
			nearest = has / needs
			reason = fmt.Sprintf("task %q fits nowhere: it needs %s of %q, and the best processor open to it, %q, holds %s, which is %s short",
				task.Name, unit.FormatAmount(needs), resource, processor.Name, unit.FormatAmount(has), unit.FormatAmount(decimal.Difference(needs, has)))
		}
	}
	return reason
}

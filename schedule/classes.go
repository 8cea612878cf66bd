package schedule

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/decimal"
	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/schedule/internal/model"
)

// classes groups the processors that no task can tell apart, so that a table of
// times needs a column for each class and not for each processor.
type classes struct {
	of      []int32
	example []int
	// coarse says that tasks may be allowed on only some processors of a class.
	coarse bool
}

// maxSplitTimes is the size of table past which lists of allowed processors no longer split the classes. Tests lower it.
var maxSplitTimes = 1 << 23

// fingerprints has a hash for each processor of all that was said about it.
type fingerprints []uint64

func (f fingerprints) mix(q int, value uint64) {
	stream := rng.New(f[q], value)
	f[q] = stream.Uint64()
}

func (f fingerprints) classes() classes {
	c := classes{of: make([]int32, len(f))}
	numbers := map[uint64]int32{}
	for q, fingerprint := range f {
		if _, seen := numbers[fingerprint]; !seen {
			numbers[fingerprint], c.example = int32(len(c.example)), append(c.example, q)
		}
		c.of[q] = numbers[fingerprint]
	}
	return c
}

func (in *instance) classify(islands *model.Islands) classes {
	prints := make(fingerprints, len(in.Platform.Processors))
	for q, processor := range in.Platform.Processors {
		prints.mix(q, math.Float64bits(cmp.Or(processor.Speed, 1)))
		for _, resource := range in.resources {
			capacity, listed := processor.Capacity[resource]
			if !listed {
				capacity = -1
			}
			prints.mix(q, math.Float64bits(capacity))
		}
		if islands != nil {
			prints.mix(q, uint64(islands.OfProcessor[q]))
		}
	}
	for v := range in.Tasks {
		for q, time := range in.Tasks[v].Time {
			prints.mix(q, math.Float64bits(time))
		}
	}
	coarse := prints.classes()
	for v := range in.Tasks {
		for _, q := range in.Tasks[v].Allowed {
			prints.mix(q, ^uint64(v))
		}
	}
	// Tasks that must run near their data would make a class of every processor.
	const fewfold = 4
	split := prints.classes()
	if islands != nil || len(in.Tasks)*len(split.example) <= maxSplitTimes || len(split.example) <= fewfold*len(coarse.example) {
		return split
	}
	coarse.coarse = true
	return coarse
}

// pins lists the allowed processors that can run each task, where the classes do not tell.
func (in *instance) pins(c classes, times []float64) *graph.Lists[int32] {
	if !c.coarse {
		return nil
	}
	pins := graph.NewLists[int32](len(in.Tasks), 0)
	for v := range in.Tasks {
		for _, q := range slices.Compact(slices.Sorted(slices.Values(in.Tasks[v].Allowed))) {
			if times[v*len(c.example)+int(c.of[q])] != Forbidden {
				pins.Append(int32(q))
			}
		}
		pins.Close()
	}
	return &pins
}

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

// islands finds the parts of a broken network, and the tasks that data ties together.
func (in *instance) islands() *model.Islands {
	count := len(in.Platform.Processors)
	parts := graph.NewComponents(count)
	for from := range count {
		if int(parts.Find(int32(from))) < from {
			continue
		}
		for to := from + 1; to < count; to++ {
			if in.routes.Between(from, to).Exists() {
				parts.Join(int32(from), int32(to))
			}
		}
	}
	ties := graph.NewComponents(len(in.Tasks))
	for _, edge := range in.Edges {
		if edge.Volume > 0 {
			ties.Join(int32(edge.From), int32(edge.To))
		}
	}
	var islands model.Islands
	islands.OfProcessor, islands.Count = parts.Labels()
	islands.GroupOfTask, islands.Groups = ties.Labels()
	return &islands
}

// confine forbids each group of tasks the islands that cannot run all of it, so
// that a group can always be finished on the island where it began.
func (in *instance) confine(times []float64, c classes, islands *model.Islands) error {
	width := len(c.example)
	members := graph.Group(islands.Groups, func(yield func(int32, int) bool) {
		for v, group := range islands.GroupOfTask {
			yield(group, v)
		}
	})
	runnable, lastCounted := make([]int, islands.Count), make([]int, islands.Count)
	for group := range members.Vertices() {
		tasks := members.Of(group)
		clear(runnable)
		for _, v := range tasks {
			for class, q := range c.example {
				if island := islands.OfProcessor[q]; times[v*width+class] != Forbidden && lastCounted[island] != v+1 {
					runnable[island], lastCounted[island] = runnable[island]+1, v+1
				}
			}
		}
		if !slices.Contains(runnable, len(tasks)) {
			return &infeasibleError{fmt.Sprintf("task %q and %d more exchange data, and no connected part of the network can run them all",
				in.Tasks[tasks[0]].Name, len(tasks)-1)}
		}
		for class, q := range c.example {
			if runnable[islands.OfProcessor[q]] < len(tasks) {
				for _, v := range tasks {
					times[v*width+class] = Forbidden
				}
			}
		}
	}
	return nil
}

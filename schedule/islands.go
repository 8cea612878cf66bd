package schedule

import (
	"fmt"
	"slices"

	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/schedule/internal/model"
)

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

package format

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"

	"github.com/placespan/placespan/format/internal/output"
	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/internal/keysort"
	"github.com/placespan/placespan/internal/sheet"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
)

// startOrder sorts tasks by their start. A task comes after those that it
// depends on, even if they take no time.
func startOrder(p *schedule.Problem, slots []schedule.Slot) []int32 {
	before := graph.Group(len(p.Tasks), func(yield func(int32, int32) bool) {
		for _, e := range p.Edges {
			if !yield(int32(e.To), int32(e.From)) {
				return
			}
		}
	})
	order, _ := graph.Topological(&before, func(task int32) int32 { return task }) // a problem with an answer has no cycle
	starts := make([]int64, len(slots))
	for task := range slots {
		starts[task] = keysort.FloatKey(slots[task].Start)
	}
	new(keysort.Sorter).Sort(order, starts)
	return order
}

// workerLists returns the names of each processor's tasks in an order in which
// it can run them. Tasks that may start at any time keep the problem's order,
// so that the tests of one file stay together and share its fixtures.
func workerLists(p *schedule.Problem, slots []schedule.Slot) [][]string {
	order := startOrder(p, slots)
	if len(p.Edges) == 0 && !slices.ContainsFunc(p.Tasks, func(t schedule.Task) bool { return t.Release > 0 }) &&
		!slices.ContainsFunc(p.Platform.Processors, func(k platform.Processor) bool { return k.Capacity != nil }) {
		slices.Sort(order)
	}
	lists := make([][]string, len(p.Platform.Processors))
	for _, task := range order {
		k := slots[task].Processor
		lists[k] = append(lists[k], p.Tasks[task].Name)
	}
	return lists
}

// writeOrder writes CSV, with the highest priority first.
func writeOrder(w io.Writer, p *Problem, r *Result) error {
	table := csv.NewWriter(w)
	row := func(cells ...string) { _ = table.Write(cells) } // Error reports it
	row("priority", "name", "processor", "start")
	for i, task := range startOrder(p.Schedule, r.Slots) {
		slot := r.Slots[task]
		row(strconv.Itoa(len(r.Slots)-i), sheet.AsText(p.Schedule.Tasks[task].Name),
			sheet.AsText(p.Platform().Processors[slot.Processor].Name), unit.Format(slot.Start))
	}
	table.Flush()
	return table.Error()
}

// writeLists writes a JSON map from each processor to its tasks.
func writeLists(w io.Writer, p *Problem, r *Result) error {
	out, opening := output.New(w), "{\n  "
	for k, list := range workerLists(p.Schedule, r.Slots) {
		out.Raw(opening)
		out.JSON(p.Platform().Processors[k].Name)
		out.Raw(": [")
		for i, name := range list {
			if i > 0 {
				out.Raw(", ")
			}
			out.JSON(name)
		}
		out.Raw("]")
		opening = ",\n  "
	}
	out.Raw("\n}\n")
	return out.Flush()
}

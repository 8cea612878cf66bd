package native

import (
	"slices"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

var taskObject = object[schedule.Task]{Name: "a task", Fields: fields[schedule.Task]{
	{Key: "name", Required: true, Shape: "name", Doc: "What edges and answers call it.",
		Read: func(d *decoder, t *schedule.Task) { t.Name = d.Name() }},
	{Key: "work", Shape: "time", Doc: "Its time on a processor of speed 1.",
		Read: func(d *decoder, t *schedule.Task) { t.Work = d.duration() }},
	{Key: "time", Shape: "time|[]time|{}time", Doc: "Its time on each processor, in place of work. One left out of a map cannot run it.",
		Read: func(d *decoder, t *schedule.Task) { t.Time = d.times() }},
	{Key: "demand", Shape: "{}amount", Doc: "What it holds while it runs. It takes 1 of cores by default.",
		Read: func(d *decoder, t *schedule.Task) { t.Demand = shared(d, &d.taskDemands, d.amount) }},
	{Key: "allowed", Shape: "name|[]name", Doc: "The processors that may run it. The default is all.",
		Read: func(d *decoder, t *schedule.Task) { t.Allowed = d.references(d.processors) }},
	{Key: "release", Shape: "time", Doc: "Its earliest start.",
		Read: func(d *decoder, t *schedule.Task) { t.Release = d.duration() }},
}}

var workAndTime = taskObject.Set("work", "time")

var dependencyObject = object[schedule.Edge]{Name: "an edge between tasks", Fields: fields[schedule.Edge]{
	{Key: "from", Required: true, Shape: "name", Doc: "The task that must end first.",
		Read: func(d *decoder, e *schedule.Edge) { e.From = d.end(&d.from) }},
	{Key: "to", Required: true, Shape: "name", Doc: "The task that waits.",
		Read: func(d *decoder, e *schedule.Edge) { e.To = d.end(&d.to) }},
	{Key: "volume", Shape: "amount", Doc: "The data sent. The default, 0, only orders the tasks.",
		Read: func(d *decoder, e *schedule.Edge) { e.Volume = d.amount() }},
}}

func (d *decoder) schedule(doc *document) *schedule.Problem {
	for _, part := range []jsonscan.Outline{doc.rules, doc.balance} {
		if part.Given() {
			d.Failf(part.Offset, "%q is for placing modules, and this problem has tasks; remove it", part.Key)
		}
	}
	tasks := readList(d, &doc.tasks, solve.MaxItems, (*decoder).task)
	d.items = jsonscan.IndexNames(d.Cursor, &doc.tasks, "task", tasks, func(t *schedule.Task) string { return t.Name })
	edges := readList(d, &doc.edges, solve.MaxEdges, func(d *decoder, e *schedule.Edge) { dependencyObject.Read(d.Cursor, d, e) })
	return &schedule.Problem{Tasks: tasks, Edges: edges}
}

func (d *decoder) task(t *schedule.Task) {
	start := d.Offset()
	switch taskObject.Read(d.Cursor, d, t) & workAndTime {
	case 0:
		d.Failf(start, "task %s has no work and no time; give one, or work: 0 if it takes none", source.Quote(t.Name))
	case workAndTime:
		d.Failf(start, "task %s has both work and time; keep one", source.Quote(t.Name))
	}
}

// times takes a single time to hold on every processor, whatever its speed.
func (d *decoder) times() []float64 {
	if !d.single() {
		return byProcessor(d, schedule.Forbidden, d.duration)
	}
	if d.processors.Len() == 0 {
		d.Failf(d.Offset(), "time is for each processor, and there are none; list some, or give a platform such as --on 4")
	}
	if !d.expand(d.processors.Len()) {
		d.Skip()
		return nil
	}
	return slices.Repeat([]float64{d.duration()}, d.processors.Len())
}

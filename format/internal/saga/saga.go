// Package saga reads the JSON of SAGA and DAGBench: a task graph and the
// network to run it on.
package saga

import (
	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

type (
	object[T any] = jsonscan.Object[*decoder, T]
	fields[T any] = []jsonscan.Field[*decoder, T]
)

type decoder struct {
	*jsonscan.Cursor
	// ends are the names that the edges being read may join.
	ends *names.Index
}

type document struct {
	tasks, dependencies, nodes, links jsonscan.Outline
}

var documentObject = object[document]{Name: "a SAGA problem", Foreign: true, Fields: fields[document]{
	{Key: "task_graph", Required: true, Read: func(d *decoder, doc *document) { graphObject.Read(d.Cursor, d, doc) }},
	{Key: "network", Read: func(d *decoder, doc *document) { networkObject.Read(d.Cursor, d, doc) }},
}}

var graphObject = object[document]{Name: "the task graph", Foreign: true, Fields: fields[document]{
	{Key: "tasks", Required: true, Read: func(d *decoder, doc *document) { doc.tasks = d.Outline() }},
	{Key: "dependencies", Required: true, Read: func(d *decoder, doc *document) { doc.dependencies = d.Outline() }},
}}

var networkObject = object[document]{Name: "the network", Foreign: true, Fields: fields[document]{
	{Key: "nodes", Required: true, Read: func(d *decoder, doc *document) { doc.nodes = d.Outline() }},
	{Key: "edges", Required: true, Read: func(d *decoder, doc *document) { doc.links = d.Outline() }},
}}

var taskObject = object[schedule.Task]{Name: "a task", Foreign: true, Fields: fields[schedule.Task]{
	{Key: "name", Required: true, Read: func(d *decoder, t *schedule.Task) { t.Name = d.Name() }},
	{Key: "cost", Required: true, Read: func(d *decoder, t *schedule.Task) { t.Work = d.Value(unit.Number) }},
}}

var dependencyObject = object[schedule.Edge]{Name: "a dependency", Foreign: true, Fields: fields[schedule.Edge]{
	{Key: "source", Required: true, Read: func(d *decoder, e *schedule.Edge) { e.From = d.Reference(d.ends) }},
	{Key: "target", Required: true, Read: func(d *decoder, e *schedule.Edge) { e.To = d.Reference(d.ends) }},
	{Key: "size", Required: true, Read: func(d *decoder, e *schedule.Edge) { e.Volume = d.Value(unit.Number) }},
}}

var nodeObject = object[platform.Processor]{Name: "a node", Foreign: true, Fields: fields[platform.Processor]{
	{Key: "name", Required: true, Read: func(d *decoder, p *platform.Processor) { p.Name = d.Name() }},
	{Key: "speed", Required: true, Read: func(d *decoder, p *platform.Processor) { p.Speed = d.Positive(unit.Number) }},
}}

var linkObject = object[platform.Link]{Name: "an edge of the network", Foreign: true, Fields: fields[platform.Link]{
	{Key: "source", Required: true, Read: func(d *decoder, l *platform.Link) { l.Between[0] = d.Reference(d.ends) }},
	{Key: "target", Required: true, Read: func(d *decoder, l *platform.Link) { l.Between[1] = d.Reference(d.ends) }},
	{Key: "speed", Required: true, Read: func(d *decoder, l *platform.Link) { l.Bandwidth = d.Signed(unit.Number) }},
}}

// Matches tells SAGA's JSON from other JSON.
func Matches(f *source.File) bool { return jsonscan.HasKey(f, "task_graph") }

// Read reads a task graph and its network.
func Read(f *source.File, settings source.Settings) (*source.Problem, error) {
	cursor := jsonscan.New(f)
	d, doc, p := &decoder{Cursor: &cursor}, new(document), new(schedule.Problem)
	d.Fail(f.RequireUTF8())
	documentObject.Read(d.Cursor, d, doc)
	d.End()

	p.Tasks = readList(d, &doc.tasks, solve.MaxItems, &taskObject)
	d.ends = jsonscan.IndexNames(d.Cursor, &doc.tasks, "task", p.Tasks, func(t *schedule.Task) string { return t.Name })
	p.Edges = readList(d, &doc.dependencies, solve.MaxEdges, &dependencyObject)
	if settings.Platform == nil && doc.nodes.Given() {
		nodes := readList(d, &doc.nodes, solve.MaxTabulatedProcessors, &nodeObject)
		d.ends = jsonscan.IndexNames(d.Cursor, &doc.nodes, "node", nodes, func(p *platform.Processor) string { return p.Name })
		p.Platform = platform.Platform{Processors: nodes, Network: platform.Network{Links: d.links(&doc.links)}}
	}
	offset := func(list solve.List, index int) int {
		outline := map[solve.List]jsonscan.Outline{solve.Tasks: doc.tasks, solve.Edges: doc.dependencies, solve.Processors: doc.nodes}[list]
		return outline.EntryOffset(f, index)
	}
	return &source.Problem{Schedule: p, Unusable: d.Unusable, Offset: offset}, d.Err
}

func readList[T any](d *decoder, list *jsonscan.Outline, limit int, o *object[T]) []T {
	return jsonscan.ReadList(d.Cursor, list, limit, func(c *jsonscan.Cursor) func(*T) {
		own := &decoder{Cursor: c, ends: d.ends}
		return func(entry *T) { o.Read(c, own, entry) }
	})
}

// links keeps one link for each pair of different nodes. One of speed 0 is no link.
func (d *decoder) links(list *jsonscan.Outline) []platform.Link {
	links, speedOf := []platform.Link{}, map[[2]int]float64{}
	for i, link := range readList(d, list, solve.MaxEdges, &linkObject) {
		a, b := min(link.Between[0], link.Between[1]), max(link.Between[0], link.Between[1])
		speed, repeated := speedOf[[2]int{a, b}]
		switch {
		case a == b || d.Err != nil:
		case !source.Sound(link.Bandwidth):
			d.Failf(list.EntryOffset(d.File, i), "speed is %v; give a finite number, or 0 for no link", link.Bandwidth)
		case repeated && speed != link.Bandwidth:
			d.Failf(list.EntryOffset(d.File, i), "%s and %s are linked at speeds %v and %v; a link works both ways, so give one",
				source.Quote(d.ends.Name(a)), source.Quote(d.ends.Name(b)), speed, link.Bandwidth)
		case !repeated && link.Bandwidth > 0:
			links = append(links, link)
		}
		speedOf[[2]int{a, b}] = link.Bandwidth
	}
	return links
}

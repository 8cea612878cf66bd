// Package native reads and writes placespan's own format, in JSON and YAML.
//
// Each kind of entry has one table of its keys, from which come its decoding,
// the hints for misspelled keys and the JSON Schema.
package native

//go:generate go test -run TestSchemaIsCurrent -update

import (
	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

type (
	object[T any] = jsonscan.Object[*decoder, T]
	fields[T any] = []jsonscan.Field[*decoder, T]
)

// document is the top of a file. Its parts refer to one another in any order,
// so they are outlined first and read afterwards.
type document struct {
	processors, network, tasks, modules, edges, rules, balance jsonscan.Outline
}

var documentObject = object[document]{Name: "the problem", Nullable: true, Fields: fields[document]{
	{Key: "$schema", Shape: "text", Doc: "Where an editor finds this schema.",
		Read: func(d *decoder, _ *document) { d.Text() }},
	{Key: "processors", Shape: "[]processor", Doc: "The machines, nodes or cores. --on replaces them.",
		Read: func(d *decoder, doc *document) { doc.processors = d.Outline() }},
	{Key: "network", Shape: "network", Doc: "What joins the processors. Without it, every pair is 1 apart.",
		Read: func(d *decoder, doc *document) { doc.network = d.Outline() }},
	{Key: "tasks", Shape: "[]task", Doc: "The work to schedule.",
		Read: func(d *decoder, doc *document) { doc.tasks = d.Outline() }},
	{Key: "modules", Shape: "[]module", Doc: "The services, processes or ranks to place.",
		Read: func(d *decoder, doc *document) { doc.modules = d.Outline() }},
	{Key: "edges", Shape: "[]edge", Doc: "Dependencies between tasks, or traffic between modules.",
		Read: func(d *decoder, doc *document) { doc.edges = d.Outline() }},
	{Key: "rules", Shape: "[]rule", Doc: "Restrictions on a placement.",
		Read: func(d *decoder, doc *document) { doc.rules = d.Outline() }},
	{Key: "balance", Shape: "share", Doc: "How far above an even share of each resource a placement may load a processor.",
		Read: func(d *decoder, doc *document) { doc.balance = d.Outline() }},
}}

// decoder reads entries at a cursor. Each goroutine has its own.
type decoder struct {
	*jsonscan.Cursor
	processors *names.Index
	// items are the tasks or the modules.
	items *names.Index
	// from and to are the ends of the last edge, of which the next mostly shares one.
	from, to int
	expanded *expansion
	// Most entries repeat a few demands, and share a map for each spelling.
	taskDemands   map[string]platform.Resources
	moduleDemands map[string]place.Demand
}

// Read reads a problem from JSON.
func Read(f *source.File, settings source.Settings) (*source.Problem, error) {
	return expanding(f, func(d *decoder, doc *document) *source.Problem { return d.problem(doc, settings) })
}

func (d *decoder) problem(doc *document, settings source.Settings) *source.Problem {
	f := d.File
	var own platform.Platform
	if settings.Platform == nil {
		own = d.platform(doc)
	} else {
		d.processors = names.Of("processor", settings.Platform.Processors, func(p *platform.Processor) string { return p.Name })
	}
	problem := &source.Problem{Offset: func(list solve.List, index int) int { return doc.offset(f, list, index) }}
	switch {
	case d.Err != nil:
	case doc.tasks.Given() && doc.modules.Given():
		d.Failf(doc.modules.Offset, "the problem has both tasks and modules; keep tasks to schedule, or modules to place")
	case doc.tasks.Given():
		problem.Schedule = d.schedule(doc)
		problem.Schedule.Platform = own
	case doc.modules.Given():
		problem.Place = d.place(doc)
		problem.Place.Platform = own
	default:
		d.Failf(source.Nowhere, "the file has no tasks to schedule and no modules to place; a platform alone goes after --on")
	}
	problem.Unusable = d.Unusable
	return problem
}

// ReadPlatform reads the processors and the network of a JSON file, which may be a whole problem.
func ReadPlatform(f *source.File) (platform.Platform, source.Unusable, error) {
	var unusable source.Unusable
	p, err := expanding(f, func(d *decoder, doc *document) platform.Platform {
		p := d.platform(doc)
		if unusable = d.Unusable; len(p.Processors) == 0 {
			d.Failf(source.Nowhere, "the platform has no processors; list some under \"processors\"")
		}
		return p
	})
	return p, unusable, err
}

func outline(f *source.File, expanded *expansion) (*decoder, *document) {
	cursor := jsonscan.New(f)
	d, doc := &decoder{Cursor: &cursor, expanded: expanded}, new(document)
	d.Fail(f.RequireUTF8())
	documentObject.Read(d.Cursor, d, doc)
	d.End()
	return d, doc
}

func (doc *document) offset(f *source.File, list solve.List, index int) int {
	outline := map[solve.List]jsonscan.Outline{
		solve.Tasks: doc.tasks, solve.Modules: doc.modules, solve.Edges: doc.edges, solve.Rules: doc.rules,
	}[list]
	return outline.EntryOffset(f, index)
}

// readList reads an outlined list on all cores.
func readList[T any](d *decoder, list *jsonscan.Outline, limit int, read func(*decoder, *T)) []T {
	return jsonscan.ReadList(d.Cursor, list, limit, func(c *jsonscan.Cursor) func(*T) {
		own := &decoder{Cursor: c, processors: d.processors, items: d.items, expanded: d.expanded}
		return func(entry *T) { read(own, entry) }
	})
}

// readObjects reads a short list in order.
func readObjects[T any](d *decoder, o *object[T], defaults T) []T {
	return jsonscan.ReadSlice(d.Cursor, func() T {
		entry := defaults
		o.Read(d.Cursor, d, &entry)
		return entry
	})
}

// end reads an end of an edge, and keeps it in last.
func (d *decoder) end(last *int) int {
	at := d.Offset()
	name := d.Text()
	number, found := d.items.FindNear(name, *last)
	if !found {
		return d.Resolve(d.items, name, at)
	}
	*last = number
	return number
}

func (d *decoder) amount() float64   { return d.Value(unit.Amount) }
func (d *decoder) duration() float64 { return d.Value(unit.Duration) }

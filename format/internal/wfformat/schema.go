package wfformat

import (
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/workflow"
	"github.com/placespan/placespan/internal/unit"
)

type (
	object[T any] = jsonscan.Object[*decoder, T]
	fields[T any] = []jsonscan.Field[*decoder, T]
)

type decoder struct {
	*jsonscan.Cursor
	tasks, files *names.Index
	// sizes has the bytes of each of the files.
	sizes []float64
	// countsBytes is false if transfers take no time, and files are passed over.
	countsBytes bool
}

// document is either layout. Version 1.5 parts a specification from its
// execution; in 1.4 one list holds both, and a task's files stand in it.
type document struct {
	parted                       bool
	tasks, runs, files, machines jsonscan.Outline
	makespan                     float64
}

var documentObject = object[document]{Name: "a WfFormat instance", Foreign: true, Fields: fields[document]{
	{Key: "schemaVersion", Read: func(d *decoder, _ *document) {
		if at, version := d.Offset(), d.Text(); slices.Contains([]string{"1.0", "1.1", "1.2", "1.3"}, version) {
			d.Failf(at, "WfFormat %s has other keys and units; migrate the file to 1.4 or later with the tools of WfCommons", version)
		}
	}},
	{Key: "workflow", Required: true, Read: func(d *decoder, doc *document) { workflowObject.Read(d.Cursor, d, doc) }},
}}

var (
	makespanField = fields[document]{{Key: "makespanInSeconds", Read: func(d *decoder, doc *document) { doc.makespan = d.Value(unit.Number) }}}
	machinesField = fields[document]{{Key: "machines", Read: func(d *decoder, doc *document) { doc.machines = d.Outline() }}}
	tasksField    = fields[document]{{Key: "tasks", Read: func(d *decoder, doc *document) { doc.tasks = d.Outline() }}}
)

var workflowObject = object[document]{Name: "the workflow", Foreign: true, Fields: slices.Concat(tasksField, makespanField, machinesField, fields[document]{
	{Key: "specification", Read: func(d *decoder, doc *document) {
		doc.parted = true
		specificationObject.Read(d.Cursor, d, doc)
	}},
	{Key: "execution", Read: func(d *decoder, doc *document) { executionObject.Read(d.Cursor, d, doc) }},
})}

var specificationObject = object[document]{Name: "the specification", Foreign: true, Fields: slices.Concat(tasksField, fields[document]{
	{Key: "files", Read: func(d *decoder, doc *document) { doc.files = d.Outline() }},
})}

var executionObject = object[document]{Name: "the execution", Foreign: true, Fields: slices.Concat(makespanField, machinesField, fields[document]{
	{Key: "tasks", Read: func(d *decoder, doc *document) { doc.runs = d.Outline() }},
})}

// identity reads the key by which tasks refer to one another.
func identity(key string) *object[string] {
	return &object[string]{Name: "a task", Foreign: true, Fields: fields[string]{
		{Key: key, Required: true, Read: func(d *decoder, name *string) { *name = d.Name() }},
	}}
}

type links struct {
	parents, children []int32
	workflow.Files
}

var linksObject = object[links]{Name: "a task", Foreign: true, Fields: fields[links]{
	{Key: "parents", Read: func(d *decoder, l *links) { l.parents = d.references() }},
	{Key: "children", Read: func(d *decoder, l *links) { l.children = d.references() }},
	{Key: "inputFiles", Read: func(d *decoder, l *links) {
		d.eachFile(func() { l.Inputs = append(l.Inputs, d.Name()) })
	}},
	{Key: "outputFiles", Read: func(d *decoder, l *links) { d.eachFile(func() { l.Outputs = append(l.Outputs, d.listedFile()) }) }},
	{Key: "files", Read: func(d *decoder, l *links) { d.eachFile(func() { d.inlineFile(l) }) }},
}}

func (d *decoder) references() []int32 {
	return jsonscan.ReadSlice(d.Cursor, func() int32 { return int32(d.Reference(d.tasks)) })
}

func (d *decoder) eachFile(read func()) {
	if !d.countsBytes {
		d.Skip()
		return
	}
	for more := d.Open(jsonscan.List); more; more = d.Next(jsonscan.List) {
		read()
	}
}

func (d *decoder) listedFile() workflow.File {
	number := d.Reference(d.files)
	if d.Err != nil {
		return workflow.File{}
	}
	return workflow.File{Name: d.files.Name(number), Bytes: d.sizes[number]}
}

func (d *decoder) inlineFile(l *links) {
	var f file
	at := d.Offset()
	fileObject.Read(d.Cursor, d, &f)
	switch f.Name = f.path + f.Name; strings.ToLower(f.link) {
	case "input":
		l.Inputs = append(l.Inputs, f.Name)
	case "output":
		l.Outputs = append(l.Outputs, f.File)
	default:
		d.Failf(at, "a file's link is %s; give input or output", source.Quote(f.link))
	}
}

type file struct {
	workflow.File
	id, path, link string
}

var fileObject = object[file]{Name: "a file", Foreign: true, Fields: fields[file]{
	{Key: "id", Read: func(d *decoder, f *file) { f.id = d.Name() }},
	{Key: "sizeInBytes", Required: true, Read: func(d *decoder, f *file) { f.Bytes = d.Value(unit.Number) }},
	{Key: "name", Read: func(d *decoder, f *file) { f.Name = d.Name() }},
	{Key: "path", Read: func(d *decoder, f *file) { f.path = d.Text() }},
	{Key: "link", Read: func(d *decoder, f *file) { f.link = d.Text() }},
}}

// run is what was measured of a task.
type run struct {
	task int
	workflow.Usage
}

var measuresObject = object[run]{Name: "a task", Foreign: true, Fields: fields[run]{
	{Key: "runtimeInSeconds", Read: func(d *decoder, r *run) { r.Seconds, r.Timed = d.Value(unit.Number), true }},
	{Key: "coreCount", Read: func(d *decoder, r *run) { r.Cores = d.Value(unit.Number) }},
	{Key: "memoryInBytes", Read: func(d *decoder, r *run) { r.Bytes = d.Value(unit.Number) }},
	{Key: "cores", Read: func(d *decoder, r *run) { r.Cores = d.Value(unit.Number) }},
}}

var runObject = object[run]{Name: "an executed task", Foreign: true, Fields: slices.Concat(fields[run]{
	{Key: "id", Required: true, Read: func(d *decoder, r *run) { r.task = d.Reference(d.tasks) }},
}, measuresObject.Fields)}

type machine struct {
	name          string
	cores, memory float64
}

var machineObject = object[machine]{Name: "a machine", Foreign: true, Fields: fields[machine]{
	{Key: "nodeName", Required: true, Read: func(d *decoder, m *machine) { m.name = d.Name() }},
	{Key: "memoryInBytes", Read: func(d *decoder, m *machine) { m.memory = d.Value(unit.Number) }},
	{Key: "cpu", Read: func(d *decoder, m *machine) { cpuObject.Read(d.Cursor, d, m) }},
}}

var cpuObject = object[machine]{Name: "a machine's cpu", Foreign: true, Fields: fields[machine]{
	{Key: "coreCount", Read: func(d *decoder, m *machine) { m.cores = d.Value(unit.Number) }},
	{Key: "count", Read: func(d *decoder, m *machine) { m.cores = d.Value(unit.Number) }},
}}

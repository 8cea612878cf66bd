// Package wfformat reads WfCommons' JSON, versions 1.4 and 1.5: a workflow and
// what was measured in one run of it.
package wfformat

import (
	"fmt"
	"maps"
	"slices"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/workflow"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// Matches tells WfFormat from other JSON.
func Matches(f *source.File) bool { return jsonscan.HasKey(f, "schemaVersion", "workflow") }

// Read reads a workflow, on its recorded machines unless settings has a platform.
func Read(f *source.File, settings source.Settings) (*source.Problem, error) {
	cursor := jsonscan.New(f)
	d, doc := &decoder{Cursor: &cursor}, new(document)
	var err error
	if d.countsBytes, err = workflow.TimesTransfers(settings.Platform); err != nil {
		return nil, err
	}
	d.Fail(f.RequireUTF8())
	documentObject.Read(d.Cursor, d, doc)
	if d.End(); doc.tasks.Len == 0 {
		d.Failf(source.Nowhere, "the workflow lists no tasks; add them under its specification")
	}
	p := &source.Problem{Schedule: &schedule.Problem{Tasks: d.readTasks(doc)}}
	p.Schedule.Edges = d.readEdges(doc)
	runs := d.readRuns(doc)
	if settings.Platform == nil {
		d.readMachines(doc, p)
	}
	if d.Err != nil {
		return nil, d.Err
	}
	workflow.Apply(p, settings, func(task int) workflow.Usage { return runs[task].Usage })
	workflow.NoteStorage(p, d.countsBytes)
	if doc.makespan > 0 {
		p.Observed = &source.Observed{Makespan: doc.makespan}
	}
	p.Unusable = d.Unusable
	p.Offset = workflow.Offsets(p.Schedule, func(task int) int { return doc.tasks.EntryOffset(f, task) })
	return p, nil
}

func readList[T any](d *decoder, list *jsonscan.Outline, limit int, o *object[T]) []T {
	return jsonscan.ReadList(d.Cursor, list, limit, func(c *jsonscan.Cursor) func(*T) {
		own := *d
		own.Cursor = c
		return func(entry *T) { o.Read(c, &own, entry) }
	})
}

func (d *decoder) readTasks(doc *document) []schedule.Task {
	key := "name"
	if doc.parted {
		key = "id"
	}
	ids := readList(d, &doc.tasks, solve.MaxItems, identity(key))
	d.tasks = jsonscan.IndexNames(d.Cursor, &doc.tasks, "task", ids, func(id *string) string { return *id })
	tasks := make([]schedule.Task, len(ids))
	for i, id := range ids {
		tasks[i].Name = id
	}
	return tasks
}

// readEdges takes an edge that either of its ends lists.
func (d *decoder) readEdges(doc *document) []schedule.Edge {
	if d.countsBytes {
		d.files = names.New("file", doc.files.Len)
		for _, listed := range readList(d, &doc.files, solve.MaxEdges, &fileObject) {
			if _, added := d.files.Add(listed.id); added {
				d.sizes = append(d.sizes, listed.Bytes)
			}
		}
	}
	all := readList(d, &doc.tasks, solve.MaxItems, &linksObject)
	if d.Err != nil {
		return nil
	}
	parents := make([][]int32, len(all))
	for task := range all {
		slices.Sort(all[task].parents)
		parents[task] = all[task].parents
	}
	for task := range all {
		for _, child := range all[task].children {
			if _, listed := slices.BinarySearch(all[child].parents, int32(task)); !listed {
				parents[child] = append(parents[child], int32(task))
			}
		}
	}
	edges, err := workflow.Edges(d.File, parents)
	if d.Fail(err); d.countsBytes {
		workflow.NewFlow(len(all), func(task int) *workflow.Files { return &all[task].Files }).SetVolumes(edges)
	}
	return edges
}

// readRuns returns one for each task, in the tasks' order.
func (d *decoder) readRuns(doc *document) []run {
	if !doc.parted {
		return readList(d, &doc.tasks, solve.MaxItems, &measuresObject)
	}
	runs := make([]run, d.tasks.Len())
	for i, r := range readList(d, &doc.runs, solve.MaxItems, &runObject) {
		if d.Err != nil {
			break
		}
		if runs[r.task].Timed {
			d.Failf(doc.runs.EntryOffset(d.File, i), "task %s is executed twice; keep one entry", source.Quote(d.tasks.Name(r.task)))
		}
		runs[r.task] = r
	}
	return runs
}

// readMachines leaves speeds equal: the run times were measured on these very machines.
func (d *decoder) readMachines(doc *document, p *source.Problem) {
	machines := readList(d, &doc.machines, solve.MaxProcessors, &machineObject)
	if len(machines) == 0 || slices.ContainsFunc(machines, func(m machine) bool { return m.cores == 0 }) {
		return
	}
	hasMemory := !slices.ContainsFunc(machines, func(m machine) bool { return m.memory == 0 })
	on, cores := &p.Schedule.Platform, 0.0
	for _, m := range machines {
		capacity := platform.Resources{schedule.Cores: m.cores}
		if cores += m.cores; hasMemory {
			capacity[workflow.Memory] = m.memory
		}
		on.Processors = append(on.Processors, platform.Processor{Name: m.name, Capacity: capacity})
	}
	recorded := on.Processors
	size := fmt.Sprintf("%s, %s in all; --on gives another", source.Count(len(machines), "machine"), source.Count(int(cores), "core"))
	p.Fits = append(p.Fits, func(on *platform.Platform) []string {
		if !slices.EqualFunc(on.Processors, recorded, func(a, b platform.Processor) bool { return maps.Equal(a.Capacity, b.Capacity) }) {
			return []string{"resized the recorded platform, which had " + size}
		}
		return []string{"planned for the recorded platform: " + size}
	})
}

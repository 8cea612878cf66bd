// Package tasktable reads a spreadsheet with a task a row.
package tasktable

import (
	"errors"

	"golang.org/x/text/unicode/norm"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/table"
	"github.com/placespan/placespan/format/internal/timing"
	"github.com/placespan/placespan/format/internal/workflow"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
)

var errMixedUnits = errors.New("stands among times with and without units; give each a unit, or put one in each column's title, as in \"duration (min)\"")

type reader struct {
	*table.Table
	layout
	settings source.Settings
	problem  *source.Problem
	// processors is nil without a platform.
	processors *names.Index

	tasks   []schedule.Task
	offsets []int
	untimed []int
	// names are composed, as an accent may be saved in two ways that look alike.
	names *names.Index
	// ids are the cells of an id column beside the names, and identified has the task of each.
	ids                   *names.Index
	identified            []int
	linkCells             []linkCell
	amounts               []workflow.Column
	totals                totals
	withUnit, withoutUnit bool
}

// Read reads a table of tasks.
func Read(f *source.File, settings source.Settings) (*source.Problem, error) {
	if err := f.RequireUTF8(); err != nil {
		return nil, err
	}
	t, found := table.Find(f, isHeader)
	if !found {
		return nil, f.Errorf(source.Nowhere, "no row is the header of a task table; add one with the columns name, duration and depends on")
	}
	if table.With("taskid", "hash")(t.Columns) {
		return nil, f.Errorf(t.Offset, "a Nextflow trace does not say which task waits for which; convert the run to WfFormat with the tools of WfCommons, and give that")
	}
	r := newReader(t, settings)
	for range t.Rows() {
		r.readRow()
	}
	if t.Err == nil && len(r.tasks) == 0 {
		t.Failf("the table has no tasks; add a row for each")
	}
	p := r.problem
	p.Schedule = &schedule.Problem{Tasks: r.tasks}
	r.noteIgnored()
	r.requireMemoryUnit()
	parents := r.parents()
	if t.Err != nil {
		return nil, t.Err
	}
	if r.withUnit {
		p.Notes = append(p.Notes, "all times in the answer are seconds")
	}
	timing.Complete(p, r.untimed, settings)
	workflow.Demand(p, r.amounts...)
	offsets := r.offsets
	p.Offset = workflow.Offsets(p.Schedule, func(task int) int { return offsets[task] })
	var err error
	p.Schedule.Edges, err = workflow.Edges(f, parents)
	r.noteTotals(p.Schedule.Edges)
	return p, err
}

func newReader(t *table.Table, settings source.Settings) *reader {
	rows := t.LikelyRows()
	r := &reader{
		Table: t, settings: settings, problem: &source.Problem{},
		tasks: make([]schedule.Task, 0, rows), names: names.New("task", rows), ids: names.New("id", 0),
	}
	var listed []string
	if on := settings.Platform; on != nil {
		listed = on.ResourceNames()
		r.processors = names.Of("processor", on.Processors, func(p *platform.Processor) string { return p.Name })
	}
	if r.layout = newLayout(t, listed); len(r.links) > 0 {
		r.linkCells = make([]linkCell, 0, rows)
	}
	if r.duration < 0 && settings.DefaultTime == nil {
		t.Failf("no column gives the duration; title one \"duration\", or give every task a time with --default-time")
	}
	return r
}

func (r *reader) readRow() {
	task := schedule.Task{Name: r.Name(r.name), Work: r.time(r.duration), Release: r.time(r.release)}
	timed := !table.Absent(r.Cell(r.duration))
	if r.isTotal(task, timed) {
		return
	}
	if task.Name == "" {
		r.Failf("the row has no name; add it, or delete the row")
	} else if _, added := r.names.Add(norm.NFC.String(task.Name)); !added {
		r.Failf("%s", r.names.Repeated(task.Name))
	}
	if !timed {
		if r.untimed = append(r.untimed, len(r.tasks)); r.Filled() == 1 && r.settings.DefaultTime == nil {
			r.Failf("%s stands alone in its row; give it a duration if it is a task, and delete it if it is a heading or a remark", source.Quote(task.Name))
		}
	}
	if id := r.Name(r.id); id != "" {
		if _, added := r.ids.Add(id); !added {
			r.FailCell(r.id, errors.New("stands twice; give each task its own"))
		}
		r.identified = append(r.identified, len(r.tasks))
	}
	r.keepLinks()
	task.Allowed = r.readAllowed()
	r.readDemands()
	r.totals.all.add(task.Work)
	r.totals.section.add(task.Work)
	r.tasks, r.offsets = append(r.tasks, task), append(r.offsets, r.Offset)
}

func (r *reader) time(column int) float64 {
	if table.Absent(r.Cell(column)) {
		return 0
	}
	seconds, hasUnit := r.Time(column)
	if seconds != 0 && source.Sound(seconds) {
		if r.withUnit, r.withoutUnit = r.withUnit || hasUnit, r.withoutUnit || !hasUnit; r.withUnit && r.withoutUnit {
			r.FailCell(column, errMixedUnits)
		}
	}
	return r.problem.Unusable.Screen(seconds, r.Offset, r.Columns[column].Title)
}

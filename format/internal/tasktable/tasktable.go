// Package tasktable reads a spreadsheet with a task a row.
package tasktable

import (
	"errors"
	"fmt"
	"strings"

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
	names   *names.Index
	// ids has the task of each cell of an id column beside the names.
	ids                   map[string]int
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
	r := &reader{Table: t, settings: settings, problem: &source.Problem{}, names: names.New("task", 0), ids: map[string]int{}}
	var listed []string
	if on := settings.Platform; on != nil {
		listed = on.ResourceNames()
		r.processors = names.Of("processor", on.Processors, func(p *platform.Processor) string { return p.Name })
	}
	r.layout = newLayout(t, listed)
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
	} else if _, added := r.names.Add(task.Name); !added {
		r.Failf("%s", r.names.Repeated(task.Name))
	}
	if !timed {
		if r.untimed = append(r.untimed, len(r.tasks)); r.Filled() == 1 && r.settings.DefaultTime == nil {
			r.Failf("%s stands alone in its row; give it a duration if it is a task, and delete it if it is a heading or a remark", source.Quote(task.Name))
		}
	}
	if id := r.Name(r.id); id != "" {
		if _, repeated := r.ids[id]; repeated {
			r.FailCell(r.id, errors.New("stands twice; give each task its own"))
		}
		r.ids[id] = len(r.tasks)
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
	if seconds != 0 {
		if r.withUnit, r.withoutUnit = r.withUnit || hasUnit, r.withoutUnit || !hasUnit; r.withUnit && r.withoutUnit {
			r.FailCell(column, errMixedUnits)
		}
	}
	return r.problem.Unusable.Screen(seconds, r.Offset, r.Columns[column].Title)
}

// noteIgnored names the columns that were left out, and refuses one that looks like the missing dependencies.
func (r *reader) noteIgnored() {
	const mostTitles = 12
	var titles []string
	for _, column := range r.ignored {
		if title := r.Columns[column].Title; title != "" {
			titles = append(titles, source.Quote(title))
		}
	}
	if count := len(titles); count > 0 {
		if count > mostTitles {
			titles = append(titles[:mostTitles], "...")
		}
		r.problem.Notes = append(r.problem.Notes, fmt.Sprintf("left out %s: %s; a column is a demand if the platform has a capacity of that name",
			source.Count(count, "column"), strings.Join(titles, ", ")))
	}
	if len(r.links) == 0 && len(r.ignored) > 0 {
		r.refuseHiddenLinks()
	}
}

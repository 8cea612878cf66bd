// Package suite reads test suites: the list of the current tests, and the
// timings of an earlier run from pytest-split, go test -json or JUnit XML.
//
// Tasks are sorted by name, so that machines that list their tests in different
// orders have the same problem, and so the same shards.
package suite

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/timing"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// leastSeconds stands in for a recorded time of 0. Such a test is too quick
// for the report's clock, but not free: thousands must not land on one worker.
const leastSeconds = 0.001

// view is the times of a run under one way of naming its parts: by test, file, class or package.
type view struct {
	*timing.Table
	// key, unless it is nil, turns the name in a list into that of the report.
	key func(string) string
}

func (v view) keyOf(name string) string {
	if v.key == nil {
		return name
	}
	return v.key(name)
}

// report is the timings of a run. The first view is the one used without a list.
type report struct {
	views    []view
	unusable source.Unusable
}

// ReadPytestSplit makes a task of each test in a .test_durations file.
func ReadPytestSplit(f *source.File, _ source.Settings) (*source.Problem, error) {
	return readAlone(f, pytestSplitReport)
}

// ReadGoTest makes a task of each package in the output of go test -json.
func ReadGoTest(f *source.File, _ source.Settings) (*source.Problem, error) {
	return readAlone(f, goTestReport)
}

// ReadJUnit makes a task of each test case in a JUnit report, or a folder of them.
func ReadJUnit(f *source.File, _ source.Settings) (*source.Problem, error) {
	return readAlone(f, junitReport)
}

func readAlone(f *source.File, read func(*source.File) (*report, error)) (*source.Problem, error) {
	r, err := read(f)
	if err != nil {
		return nil, err
	}
	tests := r.views[0].Names()
	if len(tests) == 0 {
		return nil, f.Errorf(source.Nowhere, "there are no timed tests here; give the report of a finished run")
	}
	p, err := problemOf(f, tests)
	if err != nil {
		return nil, err
	}
	r.views[0].time(p.Schedule.Tasks)
	p.Unusable = r.unusable
	return p, nil
}

// time gives tasks their work, and returns those that have no timing.
func (v view) time(tasks []schedule.Task) (untimed []int) {
	for i := range tasks {
		if seconds, found := v.Take(v.keyOf(tasks[i].Name)); found {
			tasks[i].Work = cmp.Or(math.Round(seconds*1e9)/1e9, leastSeconds) // to the nanosecond, as a sum has noise below it
		} else {
			untimed = append(untimed, i)
		}
	}
	return untimed
}

func problemOf(f *source.File, tests []string) (*source.Problem, error) {
	slices.Sort(tests)
	tests = slices.Compact(tests)
	if err := f.Within(source.Nowhere, len(tests), solve.MaxItems, "tests"); err != nil {
		return nil, err
	}
	tasks := make([]schedule.Task, len(tests))
	for i, name := range tests {
		tasks[i].Name = name
	}
	return &source.Problem{Schedule: &schedule.Problem{Tasks: tasks}}, nil
}

// ReadList makes a task of each test in a list, with its time from the report of --times.
func ReadList(f *source.File, settings source.Settings) (*source.Problem, error) {
	tests, err := listedTests(f)
	if err != nil {
		return nil, err
	}
	p, err := problemOf(f, tests)
	if err != nil {
		return nil, err
	}
	if settings.Times == "" {
		timing.Complete(p, view{Table: timing.NewTable("")}.time(p.Schedule.Tasks), settings)
		return p, nil
	}
	r, err := openReport(settings.Times)
	if err != nil {
		return nil, err
	}
	v := r.bestView(p.Schedule.Tasks)
	untimed := v.time(p.Schedule.Tasks)
	if err := v.Account(p); err != nil {
		return nil, err
	}
	p.Unusable = r.unusable
	timing.Complete(p, untimed, settings)
	return p, nil
}

// openReport tells the kinds of report apart by their content.
func openReport(path string) (*report, error) {
	f, err := source.OpenFileOrFolder(path)
	switch {
	case err != nil:
		return nil, err
	case f.Folder || MatchesJUnit(f):
		return junitReport(f)
	case MatchesGoTest(f):
		return goTestReport(f)
	case strings.HasPrefix(strings.TrimSpace(f.Text), "{"):
		return pytestSplitReport(f)
	}
	return nil, f.Errorf(source.Nowhere, "these are not test timings; give the .test_durations of pytest-split, the output of go test -json, or JUnit XML")
}

// bestView returns the first of the views that time the most tasks.
func (r *report) bestView(tasks []schedule.Task) view {
	best, most := r.views[0], 0
	for _, v := range r.views {
		timed := 0
		for i := range tasks {
			if v.Has(v.keyOf(tasks[i].Name)) {
				timed++
			}
		}
		if timed > most {
			best, most = v, timed
		}
	}
	return best
}

// Package suite reads test suites: the list of the current tests, and the
// timings of an earlier run from pytest-split, go test -json or JUnit XML.
//
// Tasks are sorted by name, so that machines that list their tests in different
// orders have the same problem, and so the same shards.
package suite

import (
	"slices"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/timing"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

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
	tests := r.times.Names()
	if len(tests) == 0 {
		return nil, f.Errorf(source.Nowhere, "there are no timed tests here; give the report of a finished run")
	}
	p, err := problemOf(f, tests)
	if err != nil {
		return nil, err
	}
	view{Table: r.times}.time(p.Schedule.Tasks)
	p.Unusable = r.unusable
	return p, nil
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

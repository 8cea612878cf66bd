// Package suite reads test suites: the list of the current tests, and the
// timings of an earlier run from pytest-split, go test -json or JUnit XML.
//
// Tasks are sorted by name, so that machines that list their tests in different
// orders have the same problem, and so the same shards.
package suite

import (
	"maps"
	"slices"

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
	seconds map[string]float64
	// key, unless it is nil, turns the name in a list into that of the report.
	key func(string) string
}

func newView() view { return view{seconds: map[string]float64{}} }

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
	seconds := r.views[0].seconds
	if len(seconds) == 0 {
		return nil, f.Errorf(source.Nowhere, "there are no timed tests here; give the report of a finished run")
	}
	p, err := problemOf(f, slices.Collect(maps.Keys(seconds)))
	if err != nil {
		return nil, err
	}
	for i := range p.Schedule.Tasks {
		p.Schedule.Tasks[i].Work = aboveZero(seconds[p.Schedule.Tasks[i].Name])
	}
	p.Unusable = r.unusable
	return p, nil
}

func aboveZero(seconds float64) float64 {
	if seconds == 0 {
		return leastSeconds
	}
	return seconds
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
	v := newView()
	if settings.Times != "" {
		r, err := openReport(settings.Times)
		if err != nil {
			return nil, err
		}
		v, p.Unusable = r.bestView(p.Schedule.Tasks), r.unusable
	}
	table := timing.NewTable(settings.Times)
	for _, key := range slices.Sorted(maps.Keys(v.seconds)) {
		table.Set(key, aboveZero(v.seconds[key]))
	}
	var untimed []int
	for i := range p.Schedule.Tasks {
		task := &p.Schedule.Tasks[i]
		seconds, found := table.Take(v.keyOf(task.Name))
		if task.Work = seconds; !found {
			untimed = append(untimed, i)
		}
	}
	if settings.Times != "" {
		if err := table.Account(p); err != nil {
			return nil, err
		}
	}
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
	case jsonMap.MatchString(f.Text):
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
			if _, found := v.seconds[v.keyOf(tasks[i].Name)]; found {
				timed++
			}
		}
		if timed > most {
			best, most = v, timed
		}
	}
	return best
}

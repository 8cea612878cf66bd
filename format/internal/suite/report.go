package suite

import (
	"cmp"
	"math"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/timing"
	"github.com/placespan/placespan/schedule"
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

// report is the timings of a run.
type report struct {
	// times go by the names that tasks get without a list, and otherViews by those that a list may use.
	times      *timing.Table
	otherViews func() []view
	unusable   source.Unusable
}

func only(v view) func() []view { return func() []view { return []view{v} } }

// plainPath spells a file alike whether find, a runner or Windows named it.
func plainPath(file string) string {
	return strings.TrimPrefix(strings.ReplaceAll(file, `\`, "/"), "./")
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
	best, fewest := view{Table: r.times}, len(tasks)
	for _, v := range append([]view{best}, r.otherViews()...) {
		untimed := 0
		for i := 0; i < len(tasks) && untimed < fewest; i++ {
			if !v.Has(v.keyOf(tasks[i].Name)) {
				untimed++
			}
		}
		if untimed < fewest {
			best, fewest = v, untimed
		}
	}
	return best
}

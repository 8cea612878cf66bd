package suite

import (
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/timing"
	"github.com/placespan/placespan/internal/lazy"
)

// event is a line of go test -json, as go doc test2json describes it.
type event struct {
	Time                          time.Time
	Action, Package, Test, Output string
	Elapsed                       float64
}

// Lines from standard error, such as "go: downloading", may come before the first event.
var firstEvent = lazy.Regexp(`^(?:[^{]*\n)?\s*\{[^{\n]*"Action" *:`)

// MatchesGoTest reports whether a file starts with an event of go test -json.
func MatchesGoTest(f *source.File) bool {
	const enough = 256 << 10 // other JSON may be one enormous line
	return firstEvent().MatchString(f.Text[:min(len(f.Text), enough)])
}

// goRun follows the events of go test.
type goRun struct {
	packages, tests *timing.Table
	// resumed is when each unfinished test of each package last began to run.
	resumed map[[2]string]time.Time
	// inTests is the time of each package's tests, which stands in for its own if its result was cached.
	inTests map[string]float64
	cached  map[string]bool
}

func goTestReport(f *source.File) (*report, error) {
	run := goRun{timing.NewTable(f.Name), timing.NewTable(f.Name), map[[2]string]time.Time{}, map[string]float64{}, map[string]bool{}}
	r := &report{times: run.packages, otherViews: only(view{Table: run.tests})}
	for offset, line := range f.Lines() {
		if line[0] != '{' {
			continue
		}
		var e event
		if json.Unmarshal([]byte(line), &e) != nil || e.Action == "" {
			return nil, f.Errorf(offset, "%s is not an event of go test -json; give the whole output of a finished run", source.Quote(line))
		}
		e.Elapsed = r.unusable.Screen(e.Elapsed, offset, "Elapsed")
		if e.Test == "" {
			run.notePackage(e)
		} else if !strings.Contains(e.Test, "/") { // a subtest is part of its parent
			run.noteTest(e)
		}
	}
	r.unusable = r.unusable.In(f)
	return r, nil
}

func (r *goRun) notePackage(e event) {
	switch e.Action {
	case "output":
		r.cached[e.Package] = strings.Contains(e.Output, "\t(cached)")
	case "pass", "fail", "skip":
		if r.cached[e.Package] {
			e.Elapsed = r.inTests[e.Package]
		}
		r.packages.Add(e.Package, e.Elapsed)
		delete(r.inTests, e.Package)
	}
}

func (r *goRun) noteTest(e event) {
	key := [2]string{e.Package, e.Test}
	switch e.Action {
	case "run", "cont":
		r.resumed[key] = e.Time
	case "pass", "fail", "skip":
		// Elapsed leaves out parallel subtests, and the events' times leave out a cached run.
		if resumed := r.resumed[key]; !resumed.IsZero() {
			e.Elapsed = max(e.Elapsed, e.Time.Sub(resumed).Round(time.Millisecond).Seconds())
		}
		r.tests.Add(e.Test, e.Elapsed)
		delete(r.resumed, key)
		r.inTests[e.Package] += e.Elapsed
	}
}

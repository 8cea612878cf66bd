// Package gobuild reads the action graph that go build -debug-actiongraph writes.
// The format is not documented; it is type actionJSON of cmd/go/internal/work.
package gobuild

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/timing"
	"github.com/placespan/placespan/format/internal/workflow"
	"github.com/placespan/placespan/internal/lazy"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// compileMode is that of the actions that compile a package.
const compileMode = "build"

type action struct {
	id          int
	mode, pkg   string
	deps        []int
	start, done time.Time
	ran, failed bool
}

type cursor = jsonscan.Cursor

var actionObject = jsonscan.Object[*cursor, action]{Name: "an action", Foreign: true, Fields: []jsonscan.Field[*cursor, action]{
	{Key: "ID", Required: true, Read: func(c *cursor, a *action) { a.id = c.Whole(0, solve.MaxItems) }},
	{Key: "Mode", Required: true, Read: func(c *cursor, a *action) { a.mode = c.Name() }},
	{Key: "Package", Read: func(c *cursor, a *action) { a.pkg = c.Text() }},
	{Key: "Deps", Read: func(c *cursor, a *action) {
		a.deps = jsonscan.ReadSlice(c, func() int { return c.Whole(0, solve.MaxItems) })
	}},
	{Key: "TimeStart", Read: func(c *cursor, a *action) { a.start = readTime(c) }},
	{Key: "TimeDone", Read: func(c *cursor, a *action) { a.done = readTime(c) }},
	{Key: "Failed", Read: func(c *cursor, a *action) { a.failed = c.Text() == "true" }},
	{Key: "Cmd", Read: func(c *cursor, a *action) { a.ran = c.Outline().Len > 0 }},
}}

func readTime(c *cursor) time.Time {
	at, text := c.Offset(), c.Text()
	moment, err := time.Parse(time.RFC3339Nano, text)
	if err != nil {
		c.Failf(at, "%s is not a time as Go writes it, such as 2026-01-02T15:04:05.5Z", source.Quote(text))
	}
	return moment
}

var opening = lazy.Regexp(`^\s*\[\s*\{\s*"(ID|Mode|ActionID|BuildID|Built|Cmd)"`)

// Matches reports whether JSON is a list of actions.
func Matches(f *source.File) bool { return opening().MatchString(f.Text) }

// Read makes a task of each action. Its work is the time for which it held one
// of the workers of -p, which is more than that of its commands.
func Read(f *source.File, _ source.Settings) (*source.Problem, error) {
	if err := f.RequireUTF8(); err != nil {
		return nil, err
	}
	c := jsonscan.New(f)
	list := c.Outline()
	c.End()
	actions := jsonscan.ReadList(&c, &list, solve.MaxItems, func(c *cursor) func(*action) {
		return func(a *action) { actionObject.Read(c, c, a) }
	})
	if c.Err != nil {
		return nil, c.Err
	}
	p := &source.Problem{Schedule: &schedule.Problem{}}
	taken := names.New("action", len(actions))
	var spans []timing.Span
	var origin time.Time
	for i, a := range actions {
		if fault := a.fault(i, len(actions)); fault != "" {
			return nil, f.Errorf(list.EntryOffset(f, i), "action %d %s", a.id, fault)
		}
		task := schedule.Task{Name: strings.TrimSpace(a.mode + " " + a.pkg), Work: a.done.Sub(a.start).Seconds()}
		if _, added := taken.Add(task.Name); !added {
			task.Name += fmt.Sprintf(" #%d", a.id)
		}
		p.Schedule.Tasks = append(p.Schedule.Tasks, task)
		for _, dep := range a.deps {
			p.Schedule.Edges = append(p.Schedule.Edges, schedule.Edge{From: dep, To: i})
		}
		if !a.start.IsZero() {
			origin = cmp.Or(origin, a.start)
			spans = append(spans, timing.Span{Start: a.start.Sub(origin).Seconds(), End: a.done.Sub(origin).Seconds()})
		}
	}
	p.Offset = workflow.Offsets(p.Schedule, func(task int) int { return list.EntryOffset(f, task) })
	p.Observed = timing.Observe(spans)
	return p, accountForCache(f, p, actions)
}

// fault says what is wrong with the action at an index, if anything.
func (a *action) fault(index, count int) string {
	switch {
	case a.failed:
		return "failed; record a build that succeeds"
	case a.id != index:
		return fmt.Sprintf("stands where %d should; give the file as go wrote it", index)
	case a.done.Before(a.start) || a.start.IsZero() != a.done.IsZero():
		return "has no end after its start; record the build again"
	}
	for _, dep := range a.deps {
		if dep >= count {
			return fmt.Sprintf("depends on action %d, which the file lacks; give the file as go wrote it", dep)
		}
	}
	return ""
}

// accountForCache refuses a build that compiled nothing, and notes the packages that any other did not compile.
func accountForCache(f *source.File, p *source.Problem, actions []action) error {
	const remedy = "record a build with an empty GOCACHE, or with -a"
	var packages, cached int
	for _, a := range actions {
		if a.mode == compileMode {
			if packages++; !a.ran {
				cached++
			}
		}
	}
	switch {
	case packages == 0:
		return f.Errorf(source.Nowhere, "no action builds a package; give what go build -debug-actiongraph wrote")
	case cached == packages:
		return f.Errorf(source.Nowhere, "none of the %s was compiled, as with a warm build cache, so there are no times; %s", source.Count(packages, "package"), remedy)
	case cached > 0:
		p.Notes = append(p.Notes, fmt.Sprintf("%d of %d packages came from the build cache and take almost no time; for a full build, %s", cached, packages, remedy))
	}
	return nil
}

// Package timing joins measured times to tasks, and tells the user what did not join.
package timing

import (
	"fmt"
	"slices"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/solve"
)

// Table holds the times of a file or folder by name, and remembers which were taken.
type Table struct {
	path    string
	index   *names.Index
	seconds []float64
	taken   []bool
}

// NewTable returns an empty table for the timings at path.
func NewTable(path string) *Table { return &Table{path: path, index: names.New("timing", 0)} }

// Set gives a name its time, in place of any earlier one.
func (t *Table) Set(name string, seconds float64) { *t.entry(name) = seconds }

// Add adds to the time of a name.
func (t *Table) Add(name string, seconds float64) { *t.entry(name) += seconds }

func (t *Table) entry(name string) *float64 {
	i, added := t.index.Add(name)
	if added {
		t.seconds, t.taken = append(t.seconds, 0), append(t.taken, false)
	}
	return &t.seconds[i]
}

// Has reports whether a name has a time.
func (t *Table) Has(name string) bool {
	_, found := t.index.Find(name)
	return found
}

// Names returns the names that have a time.
func (t *Table) Names() []string { return slices.Collect(t.index.All()) }

// Take returns the time of a name, if it has one, and counts it as matched.
func (t *Table) Take(name string) (seconds float64, found bool) {
	i, found := t.index.Find(name)
	if !found {
		return 0, false
	}
	t.taken[i] = true
	return t.seconds[i], true
}

// Account refuses a table of which nothing was taken, and notes in p how much of any other was left out.
func (t *Table) Account(p *source.Problem) error {
	var left int
	var total, leftTotal float64
	for i, seconds := range t.seconds {
		if total += seconds; !t.taken[i] {
			left++
			leftTotal += seconds
		}
	}
	if len(t.seconds) == 0 {
		return &solve.InputError{File: t.path, Message: "there are no timings here; give those of a finished run, or leave out --times"}
	}
	if left == 0 {
		return nil
	}
	example := source.Quote(t.index.Name(slices.Index(t.taken, false)))
	if left == len(t.seconds) {
		message := "none of the timings matches a task: the first is for " + example
		if tasks := p.Schedule.Tasks; len(tasks) > 0 {
			message += ", and the first task is " + source.Quote(tasks[0].Name)
		}
		return &solve.InputError{File: t.path, Message: message + "; give the timings of these tasks"}
	}
	p.Notes = append(p.Notes, fmt.Sprintf("left out %d of %s (%s s of %s s) for matching no task, starting with %s",
		left, source.Count(len(t.seconds), "timing"), display.Number(leftTotal), display.Number(total), example))
	return nil
}

// Complete sets the work of the tasks with the given numbers, which have none
// yet, to the default time, and notes in p how many they are.
func Complete(p *source.Problem, untimed []int, settings source.Settings) {
	if len(untimed) == 0 {
		return
	}
	seconds, origin := defaultTime(p, settings)
	tasks := p.Schedule.Tasks
	for _, i := range untimed {
		tasks[i].Work = seconds
	}
	p.Notes = append(p.Notes, fmt.Sprintf("no timing for %d of %s, starting with %s; each gets %s s, %s",
		len(untimed), source.Count(len(tasks), "task"), source.Quote(tasks[untimed[0]].Name), display.Number(seconds), origin))
}

// defaultTime leaves times of 0 out of the median: they are those of tasks that only group others.
func defaultTime(p *source.Problem, settings source.Settings) (seconds float64, origin string) {
	if settings.DefaultTime != nil {
		return *settings.DefaultTime, "as --default-time says"
	}
	var known []float64
	for i := range p.Schedule.Tasks {
		if work := p.Schedule.Tasks[i].Work; work > 0 {
			known = append(known, work)
		}
	}
	if len(known) == 0 {
		return 1, "which --default-time changes"
	}
	slices.Sort(known)
	return known[len(known)/2], "the median of the others, which --default-time changes"
}

package timing

import (
	"strings"
	"testing"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/schedule"
)

func TestUntimedTasksGetTheMedianOfTimesAboveZero(t *testing.T) {
	p := &source.Problem{Schedule: &schedule.Problem{Tasks: []schedule.Task{{Work: 9}, {Name: "new"}, {}, {}, {Work: 1}, {Work: 2}}}}
	Complete(p, []int{1}, source.Settings{})
	if got := p.Schedule.Tasks[1].Work; got != 2 || !strings.Contains(p.Notes[0], `1 of 6 tasks, starting with "new"`) {
		t.Errorf("work %v, notes %q", got, p.Notes)
	}
}

func TestTimingsThatMatchNoTask(t *testing.T) {
	p, table := &source.Problem{Schedule: &schedule.Problem{}}, NewTable("log")
	table.Set("a", 1)
	table.Set("b", 3)
	if table.Account(p) == nil {
		t.Error("no match was accepted")
	}
	table.Take("a")
	if err := table.Account(p); err != nil || !strings.Contains(p.Notes[0], "1 of 2 timings (3 s of 4 s)") {
		t.Errorf("error %v, notes %q", err, p.Notes)
	}
}

func TestJobsEndToEndShareAWorker(t *testing.T) {
	if got := *Observe([]Span{{1, 3}, {3, 6}, {2, 4}, {3, 3}}); got != (source.Observed{Makespan: 5, Workers: 2}) {
		t.Errorf("got %+v", got)
	}
}

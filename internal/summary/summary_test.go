package summary

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

func render(t *testing.T, p *format.Problem, r *format.Result) string {
	t.Helper()
	var text strings.Builder
	if err := Search(&text, p, r, Naive(p)); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if want = strings.TrimPrefix(want, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestScheduleWithLanesAndWideNames(t *testing.T) {
	problem := &schedule.Problem{
		Platform: platform.Platform{Processors: []platform.Processor{
			{Name: "東京", Capacity: platform.Resources{"cores": 2}}, {Name: "solo"}}},
		Tasks: []schedule.Task{{Name: "映像", Work: 4}, {Name: "b", Work: 6}, {Name: "c\x1b", Work: 4}, {Name: "d", Work: 5}},
	}
	result := &format.Result{
		Outcome: solve.Outcome{Status: solve.Feasible, Objective: 10, Bound: 8, StoppedBy: solve.StoppedByTime},
		Slots:   []schedule.Slot{{End: 4}, {End: 6}, {Start: 6, End: 10}, {Processor: 1, End: 5}},
	}
	expect(t, render(t, &format.Problem{Schedule: problem, Notes: []string{"1 task has no time"}}, result), `
4 tasks on 2 processors: valid, not proven optimal

  Makespan  10  time is up; a longer --time may do better
  Bound      8  gap 20%; no answer can be below this
  Naive      9  better: file order, earliest finish

        0          2         4          6         8        10       load  tasks
  東京  [映像───────────────]···········[c\x1b──────────────]  cores 70%      3
        [b─────────────────────────────]·····················
  solo  [d────────────────────────]··························        50%      1

  Note: 1 task has no time
`)
}

func TestPlacementWithCapacities(t *testing.T) {
	capacity := platform.Resources{"cores": 4, "memory": 8 << 30}
	demand := place.Demand{"cores": {1.5}, "memory": {1 << 30}}
	problem := &place.Problem{
		Platform: platform.Platform{Processors: []platform.Processor{
			{Name: "東京", Capacity: capacity}, {Name: "b", Capacity: capacity}, {Name: "spare", Capacity: capacity}}},
		Modules: []place.Module{{Name: "web", Demand: demand}, {Name: "mail", Demand: demand}, {Name: "db", Demand: demand}},
		Edges:   []place.Edge{{From: 0, To: 2, Volume: 5}, {From: 0, To: 1, Volume: 2}},
	}
	result := &format.Result{
		Outcome:    solve.Outcome{Status: solve.Optimal, Objective: 2, Bound: 2, StoppedBy: solve.StoppedByProof},
		Processors: []int{0, 1, 0},
	}
	expect(t, render(t, &format.Problem{Place: problem}, result), `
3 modules on 3 processors: optimal

  Cost   2  proven: nothing better exists
  Bound  2  gap 0%
  Naive  5  2.5 times as much: filling processors in file order

         cores         memory        holds
  東京   ▇▇▇▇▇· 3/4    ▇▇···· 2/8Gi  web, db
  b      ▇▇···· 1.5/4  ▇····· 1/8Gi  mail
  spare  ······ 0/4    ······ 0/8Gi  nothing
`)
}

func TestLongNamesLeaveAMovesDestination(t *testing.T) {
	long := strings.Repeat("x", 100)
	problem := &format.Problem{Place: &place.Problem{
		Platform: platform.Platform{Processors: []platform.Processor{{Name: long + "-old"}, {Name: long + "-new"}}},
		Modules:  []place.Module{{Name: long + "-web", Current: []int{0}}},
	}}
	plan, err := place.Moves(problem.Place, []int{1})
	if err != nil {
		t.Fatal(err)
	}
	got := render(t, problem, &format.Result{Outcome: solve.Outcome{Status: solve.Optimal}, Processors: []int{1}, Replan: plan})
	if !regexp.MustCompile(`1\. move x+…x+-web from x+…x+-old to x+…x+-new\n`).MatchString(got) {
		t.Errorf("the move is not whole in\n%s", got)
	}
}

func TestNoneFoundIsNotNoneExists(t *testing.T) {
	outcome := solve.Outcome{Status: solve.Unknown, Objective: math.Inf(1), StoppedBy: solve.StoppedByTime}
	expect(t, NoAnswer(outcome), "no valid answer found: one may still exist (stopped by time)")
}

func TestSummariesStaySmall(t *testing.T) {
	const mostLines, mostColumns = 36, 80
	for _, size := range [][2]int{{1, 1}, {40, 2}, {70, 16}, {300, 17}, {10_000, 3}, {70_000, solve.MaxProcessors}} {
		items, machines := size[0], platform.Platform{Processors: platform.Numbered(size[1])}
		for k := range machines.Processors {
			machines.Processors[k].Name = fmt.Sprintf("a-processor-with-a-long-name-%d", k)
		}
		tasks, modules := &schedule.Problem{Platform: machines}, &place.Problem{Platform: machines}
		result := &format.Result{Outcome: solve.Outcome{Status: solve.Feasible, Objective: 1e9 / 7, StoppedBy: solve.StoppedByEffort}}
		for i := range items {
			name, start := fmt.Sprintf("とても長い名前のついた仕事のひとつ-%d", i), float64(i/size[1])*1e6
			tasks.Tasks = append(tasks.Tasks, schedule.Task{Name: name, Work: 1e6})
			modules.Modules = append(modules.Modules, place.Module{Name: name})
			result.Slots = append(result.Slots, schedule.Slot{Processor: i % size[1], Start: start, End: start + 1e6})
			result.Processors = append(result.Processors, i%size[1])
		}
		for _, problem := range []*format.Problem{{Schedule: tasks}, {Place: modules}} {
			text := render(t, problem, result)
			fits := strings.Count(text, "\n") <= mostLines
			for line := range strings.Lines(text) {
				fits = fits && display.Width(line) <= mostColumns
			}
			if !fits {
				t.Errorf("the summary does not fit a screen:\n%s", text)
			}
		}
	}
}

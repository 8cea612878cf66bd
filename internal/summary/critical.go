package summary

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/schedule"
)

// addCriticalPath names the tasks that no number of processors can speed up: the longest few, in order.
func (p *page) addCriticalPath(problem *schedule.Problem) {
	const shown, taskWidth = 8, 56
	path, end, err := schedule.CriticalPath(problem)
	if err != nil || end == 0 {
		return
	}
	path = slices.DeleteFunc(path, func(step schedule.Step) bool { return step.Time == 0 })
	longest := slices.SortedStableFunc(slices.Values(path), func(a, b schedule.Step) int { return cmp.Compare(b.Time, a.Time) })
	longest = longest[:min(shown, len(longest))]
	var table display.Table
	table.AlignRight(0, 1)
	rest := 0.0
	for _, step := range path {
		if slices.Contains(longest, step) {
			table.Add(display.Number(step.Time), fmt.Sprintf("%.0f%%", 100*step.Time/end), display.Name(problem.Tasks[step.Task].Name, taskWidth))
		} else {
			rest += step.Time
		}
	}
	if len(path) > shown {
		table.Add(display.Number(rest), fmt.Sprintf("%.0f%%", 100*rest/end), "in "+display.Count(len(path)-shown, "shorter task"))
	}
	heading := fmt.Sprintf("Critical path: %s over %s, however many processors there are", display.Number(end), display.Count(len(path), "task"))
	p.add(append([]string{heading}, table.Lines()...))
}

func observedRow(observed *format.Observed, makespan float64) []string {
	text := "the recorded run"
	if observed.Workers > 0 {
		text += ", up to " + display.Count(observed.Workers, "job") + " at once"
	}
	return []string{"Observed", display.Number(observed.Makespan), comparison(observed.Makespan, makespan) + ": " + text}
}

func jitterRows(jitter *format.Jitter) [][]string {
	return [][]string{
		{"Median", display.Number(jitter.Median), fmt.Sprintf("of %s with each time off by up to %s",
			display.Count(jitter.Runs, "replay"), display.Percent(jitter.Spread))},
		{"95%", display.Number(jitter.P95), "of those replays end by then"},
	}
}

package summary

import (
	"fmt"
	"slices"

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
	kept := longest(len(path), shown, func(i int) float64 { return path[i].Time })
	var table display.Table
	table.AlignRight(0, 1)
	rest := 0.0
	for i, step := range path {
		if slices.Contains(kept, i) {
			table.Add(display.Number(step.Time), wholePercent(step.Time/end), display.Name(problem.Tasks[step.Task].Name, taskWidth))
		} else {
			rest += step.Time
		}
	}
	if len(path) > shown {
		table.Add(display.Number(rest), wholePercent(rest/end), "in "+display.Count(len(path)-shown, "shorter task"))
	}
	heading := fmt.Sprintf("Critical path: %s over %s, however many processors there are", display.Number(end), display.Count(len(path), "task"))
	p.add(append([]string{heading}, table.Lines()...))
}

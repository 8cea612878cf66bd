package compare

import (
	"fmt"

	"github.com/placespan/placespan/internal/display"
)

// A timed run is unequal to the others if it lost or took more than this share
// of its time, and more than these seconds.
const (
	unequalShare = 0.1
	unequalSlack = 0.05
)

func (p *Plan) notes(r *Report) []string {
	var notes []string
	if r.Missing > 0 {
		notes = append(notes, fmt.Sprintf("Incomplete: the store lacks %s of %s.", display.Number(float64(r.Missing)), display.Count(p.Len(), "run")))
	}
	for method := range r.Totals {
		notes = append(notes, p.methodNotes(r, method)...)
	}
	return notes
}

func (p *Plan) methodNotes(r *Report, method int) []string {
	var notes []string
	note := func(text string) { notes = append(notes, r.Totals[method].Method+" "+text) }
	if p.cells[method].budget != p.comparison.Budget {
		note("counts no evaluations, and had its default work instead.")
	}
	var starved, late int
	var reason string
	slack := max(float64(unequalShare*r.Seconds), unequalSlack)
	for _, problem := range r.Problems {
		for _, run := range problem.Samples[method].Runs {
			if run.CPUSeconds > 0 && run.CPUSeconds < min(run.Seconds, r.Seconds)-slack {
				starved++
			}
			if r.Seconds > 0 && run.Seconds > r.Seconds+slack {
				late++
			}
			if reason == "" && run.Objective == nil && run.Reason != "" {
				reason = problem.Name + ": " + run.Reason
			}
		}
	}
	if starved > 0 {
		note("waited for a core for over a tenth of the time in " + display.Count(starved, "run") + "; the machine was busy.")
	}
	if late > 0 {
		note("took over a tenth more than the time in " + display.Count(late, "run") + ".")
	}
	if reason != "" {
		note("had no valid answer on " + reason)
	}
	return notes
}

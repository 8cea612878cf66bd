// Package report draws answers and comparisons: as one HTML page that needs no
// network, or as an SVG picture of bounded size.
//
// Go works out what to show, as a page of sections; the script in the folder
// page only draws it. The same result gives the same bytes.
package report

import (
	"io"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/summary"
)

// Answer is a result to draw. If it has an answer, that must be valid.
type Answer struct {
	Title   string
	Problem *format.Problem
	Result  *format.Result
	Naive   summary.Baseline
	// Learning is nil unless a classifier system's run was recorded.
	Learning *Learning
}

// Write draws the answer as "svg", or else as a page.
func (a *Answer) Write(w io.Writer, form string) error {
	overview, r := summary.Describe(a.Problem, a.Result, a.Naive), a.Result
	p := &page{Title: a.Title, Lead: overview.Title, Figures: overview.Figures, Notes: overview.Notes}
	if form == "svg" {
		return a.writeSVG(w, p)
	}
	for _, t := range overview.Tables {
		p.addSummary(t)
	}
	var err error
	switch {
	case !r.Status.Answered():
	case a.Problem.Schedule != nil:
		err = p.addSchedule(a.Problem.Schedule, r.Slots)
	default:
		err = p.addPlacement(a.Problem.Place, r, overview.Moves)
	}
	if err != nil {
		return err
	}
	p.addConvergence(r.Curve)
	if r.Sweep != nil {
		p.addSweep(r.Sweep, overview.Advice)
	}
	if a.Learning != nil {
		p.addLearning(a.Learning)
	}
	return p.writeTo(w)
}

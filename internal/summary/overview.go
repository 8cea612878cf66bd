package summary

import (
	"github.com/placespan/placespan/format"
)

// Overview is the words at the head of a summary, for other media to set in their own way.
type Overview struct {
	// Title gives the problem's size and the answer's status.
	Title string
	// Figures are rows of a label, a value and a remark. The first is the objective.
	Figures [][]string
	Notes   []string
	// Advice is what follows from a sweep.
	Advice string
}

// Describe returns the overview of a result. One that does not say why its search ended has no remark on that.
func Describe(p *format.Problem, r *format.Result) Overview {
	s := subjectOf(p, r)
	o := Overview{Title: titleOf(p, r, p.ClusterReport(r)), Notes: append(s.notes(), p.Notes...)}
	if r.Sweep != nil {
		o.Advice = advice(r.Sweep, string(r.Sweep.Dimension))
	}
	if !r.Outcome.Status.Answered() {
		o.Notes = append([]string{"Why: " + explanation(r.Outcome)}, o.Notes...)
		return o
	}
	if o.Figures = figureRows(p, r, s.naive()); r.Outcome.StoppedBy == "" {
		o.Figures[0][2] = "checked against the problem"
	}
	return o
}

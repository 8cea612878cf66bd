package summary

import (
	"slices"

	"github.com/placespan/placespan/format"
)

// Overview is the words and tables of a summary, for other media to set in their own way.
type Overview struct {
	// Title gives the problem's size and the answer's status.
	Title string
	// Figures are rows of a label, a value and a remark. The first is the objective. Without an answer there are none.
	Figures [][]string
	Notes   []string
	// Tables tell what the answer does for a cluster or for MPI ranks.
	Tables []*Table
	// Moves is nil unless there is a replan in which something moves.
	Moves *Table
	// Advice is what follows from a sweep.
	Advice string
}

// Describe returns the overview of a result, which may come from another tool.
func Describe(p *format.Problem, r *format.Result, naive Baseline) Overview {
	s, cluster := subjectOf(p, r), p.ClusterReport(r)
	o := Overview{Title: titleOf(p, r, cluster), Notes: append(s.notes(), p.Notes...), Moves: movesTable(p, r.Replan)}
	if r.Sweep != nil {
		o.Advice = advice(r.Sweep, string(r.Sweep.Dimension))
	}
	if !r.Status.Answered() {
		o.Notes = append([]string{"Why: " + whyNone(r.Outcome)}, o.Notes...)
		return o
	}
	o.Figures = figureRows(p, r, naive)
	if r.StoppedBy == "" {
		o.Figures[0][2] = "checked against the problem"
		if r.Bound == 0 { // the result states none
			o.Figures = slices.Delete(o.Figures, 1, 2)
		}
	}
	if cluster != nil {
		o.Tables = []*Table{clusterTable(cluster), patchesTable(cluster)}
	}
	o.Tables = slices.DeleteFunc(append(o.Tables, trafficTable(p.Traffic(r))), func(t *Table) bool { return t == nil })
	return o
}

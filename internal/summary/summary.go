// Package summary writes an answer for a person to take in at a glance.
//
// A summary has a fixed width and a bounded height, whatever the problem and
// the terminal, so that a reproducible run prints the same bytes everywhere.
package summary

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/format/kubeplan"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/solve"
)

const (
	indent = "  "
	// bodyWidth keeps an indented line inside a terminal of 80 columns.
	bodyWidth = 77
	// maxRows is the most processors that are shown one by one.
	maxRows = 16
	// nameWidth is the most columns that a processor's name takes.
	nameWidth = 16
	// itemWidth is the most columns that the name of a task or module takes.
	itemWidth = 24
)

// subject is what the summaries of a schedule and of a placement differ in.
type subject interface {
	// size describes the problem, as in "9 tasks on 2 processors".
	size() string
	// objective names what is minimised, as a label.
	objective() string
	naive() Baseline
	// picture draws the answer.
	picture() []string
	notes() []string
}

func subjectOf(p *format.Problem, r *format.Result) subject {
	if p.Schedule != nil {
		return timetable{p.Schedule, r.Slots}
	}
	return placement{p.Place, r.Processors}
}

// Search writes what a search found.
func Search(w io.Writer, p *format.Problem, r *format.Result, naive Baseline) error {
	s, outcome, report := subjectOf(p, r), r.Outcome, p.ClusterReport(r)
	out := page{title: titleOf(p, r, report)}
	switch {
	case report != nil:
		out.add(figures(p, r, naive))
		out.addCluster(report)
	case outcome.Status.Answered():
		out.add(figures(p, r, naive))
		out.add(trafficTable(p.Traffic(r)).lines())
		out.add(s.picture())
		if r.Replan != nil {
			out.addReplan(p, r.Replan)
		}
	default:
		out.addText("Why: " + whyNone(outcome))
	}
	if r.Sweep != nil {
		out.addSweep(r.Sweep)
	}
	if p.Schedule != nil && (p.Observed != nil || r.Sweep != nil || p.Input.Times != "" && len(p.Schedule.Edges) > 0) {
		out.addCriticalPath(p.Schedule)
	}
	out.addNotes(p, s)
	if r.WithStats {
		out.addText(statsText(outcome))
	}
	return out.writeTo(w)
}

// Aside writes the findings that a form to act on leaves out, for a run that prints one
// in place of the summary: the bytes by level, the sizes tried and the replays.
func Aside(w io.Writer, p *format.Problem, r *format.Result) error {
	var out page
	out.add(trafficTable(p.Traffic(r)).lines())
	if r.Sweep != nil {
		out.addSweep(r.Sweep)
	}
	if r.Jitter != nil {
		out.add(figureLines(jitterRows(r.Jitter)))
	}
	for _, line := range slices.Concat(out.blocks...) {
		if _, err := fmt.Fprintln(w, line); err != nil {
			return err
		}
	}
	return nil
}

func titleOf(p *format.Problem, r *format.Result, report *kubeplan.Report) string {
	if report != nil {
		return fmt.Sprintf("%s on %s: %s", display.Count(p.Entries(), "pod"), display.Count(report.After.Nodes, "node"), verdicts[r.Status])
	}
	return subjectOf(p, r).size() + ": " + verdicts[r.Status]
}

var verdicts = map[solve.Status]string{
	solve.Optimal:    "optimal",
	solve.Feasible:   "valid, not proven optimal",
	solve.Infeasible: "no valid answer exists",
	solve.Unknown:    "no valid answer found",
}

// NoAnswer says in one line why an outcome holds no answer.
func NoAnswer(outcome solve.Outcome) string {
	return verdicts[outcome.Status] + ": " + whyNone(outcome)
}

func whyNone(outcome solve.Outcome) string {
	if outcome.Status == solve.Infeasible {
		return cmp.Or(outcome.Reason, "the search ruled out every possibility")
	}
	return cmp.Or(outcome.Reason, "one may still exist") + " (stopped by " + string(outcome.StoppedBy) + ")"
}

func statsText(outcome solve.Outcome) string {
	stats := outcome.Stats
	text := fmt.Sprintf("Search: %s, seed %d, %v on %s, %s units of work", outcome.Algorithm, outcome.Seed,
		stats.Elapsed.Round(10*time.Microsecond), display.Count(stats.Threads, "thread"), display.Number(float64(stats.Work)))
	if stats.Evaluations > 0 {
		text += ", " + display.Count(int(stats.Evaluations), "evaluation")
	}
	return text
}

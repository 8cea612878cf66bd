// Package summary writes an answer for a person to take in at a glance.
//
// A summary has a fixed width and a bounded height, whatever the problem and
// the terminal, so that a reproducible run prints the same bytes everywhere.
package summary

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/placespan/placespan/format"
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

// page is a title and blocks of lines, with an empty line between them.
type page struct {
	title  string
	blocks [][]string
}

func (p *page) add(lines []string) {
	if len(lines) > 0 {
		p.blocks = append(p.blocks, lines)
	}
}

func (p *page) addText(text string) { p.add(display.Wrap(display.Printable(text), bodyWidth)) }

func (p *page) addNotes(problem *format.Problem, s subject) {
	for _, note := range append(s.notes(), problem.Notes...) {
		p.addText("Note: " + note)
	}
}

func (p *page) writeTo(w io.Writer) error {
	paragraphs := []string{p.title}
	for _, block := range p.blocks {
		paragraphs = append(paragraphs, indent+strings.Join(block, "\n"+indent))
	}
	_, err := fmt.Fprintln(w, strings.Join(paragraphs, "\n\n"))
	return err
}

// Baseline is the answer of a rule of thumb, to hold a search's answer against.
type Baseline struct {
	rule      string
	valid     bool
	objective float64
}

// Naive works out a problem's baseline. It may run beside a search of the same problem.
func Naive(p *format.Problem) Baseline { return subjectOf(p, &format.Result{}).naive() }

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
		out.add(trafficLines(p.Traffic(r)))
		out.add(s.picture())
		if r.Replan != nil {
			out.addReplan(p, r.Replan)
		}
	default:
		out.addText("Why: " + explanation(outcome))
	}
	if r.Sweep != nil {
		out.addSweep(r.Sweep)
	}
	if p.Schedule != nil && (p.Observed != nil || r.Sweep != nil) {
		out.addCriticalPath(p.Schedule)
	}
	out.addNotes(p, s)
	if r.WithStats {
		out.addText(statsText(outcome))
	}
	return out.writeTo(w)
}

func titleOf(p *format.Problem, r *format.Result, report *format.ClusterReport) string {
	if report != nil {
		return fmt.Sprintf("%s on %s: %s", display.Count(p.Entries(), "pod"), display.Count(report.After.Nodes, "node"), verdicts[r.Outcome.Status])
	}
	return subjectOf(p, r).size() + ": " + verdicts[r.Outcome.Status]
}

func figures(p *format.Problem, r *format.Result, naive Baseline) []string {
	var table display.Table
	for _, row := range figureRows(p, r, naive) {
		table.Add(row...)
	}
	table.AlignRight(1)
	return table.Lines()
}

// figureRows sets an answer's objective beside the values that it can be judged by.
func figureRows(p *format.Problem, r *format.Result, naive Baseline) [][]string {
	outcome := r.Outcome
	rows := [][]string{
		{subjectOf(p, r).objective(), display.Number(outcome.Objective), stopText(outcome.StoppedBy)},
		{"Bound", display.Number(outcome.Bound), gapText(outcome)},
	}
	if r.Replan != nil {
		rows = append(rows, []string{"Before", display.Number(r.Replan.Before), comparison(r.Replan.Before, outcome.Objective) + ": the replicas that run today"})
	} else {
		rows = append(rows, naiveRow(naive, outcome.Objective))
	}
	if p.Observed != nil {
		rows = append(rows, observedRow(p.Observed, outcome.Objective))
	}
	if r.Jitter != nil {
		rows = append(rows, jitterRows(r.Jitter)...)
	}
	return rows
}

var verdicts = map[solve.Status]string{
	solve.Optimal:    "optimal",
	solve.Feasible:   "valid, not proven optimal",
	solve.Infeasible: "no valid answer exists",
	solve.Unknown:    "no valid answer found",
}

// NoAnswer says in one line why an outcome holds no answer.
func NoAnswer(outcome solve.Outcome) string {
	return verdicts[outcome.Status] + ": " + explanation(outcome)
}

func explanation(outcome solve.Outcome) string {
	if outcome.Status == solve.Infeasible {
		return cmp.Or(outcome.Reason, "the search ruled out every possibility")
	}
	return cmp.Or(outcome.Reason, "one may still exist") + " (stopped by " + string(outcome.StoppedBy) + ")"
}

func stopText(reason solve.StopReason) string {
	switch reason {
	case solve.StoppedByProof:
		return "proven: nothing better exists"
	case solve.StoppedByEffort:
		return "effort spent; a higher --effort may do better"
	case solve.StoppedByEvaluations:
		return "evaluations spent"
	case solve.StoppedByTime:
		return "time is up; a longer --time may do better"
	case solve.StoppedByInterrupt:
		return "interrupted before the search was done"
	default:
		return "the method had nothing more to try"
	}
}

func gapText(outcome solve.Outcome) string {
	text := "gap " + display.Percent(solve.Gap(outcome.Objective, outcome.Bound))
	if outcome.Status != solve.Optimal {
		text += "; no answer can be below this"
	}
	return text
}

func naiveRow(naive Baseline, objective float64) []string {
	if !naive.valid {
		return []string{"Naive", "none", naive.rule + " gives no valid answer"}
	}
	return []string{"Naive", display.Number(naive.objective), comparison(naive.objective, objective) + ": " + naive.rule}
}

// comparison says how another value stands against the objective.
func comparison(other, objective float64) string {
	switch ratio := other / objective; {
	case solve.Gap(objective, other) > solve.Tolerance:
		return "better"
	case solve.Gap(other, objective) <= solve.Tolerance:
		return "the same"
	case objective <= 0:
		return "worse"
	case ratio < 2:
		return display.Percent(ratio-1) + " worse"
	default:
		return display.Rounded(ratio, 3) + " times as much"
	}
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

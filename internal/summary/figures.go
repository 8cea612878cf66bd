package summary

import (
	"fmt"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/solve"
)

// Baseline is the answer of a rule of thumb, to hold a search's answer against.
type Baseline struct {
	rule      string
	valid     bool
	objective float64
}

// Naive works out a problem's baseline. It may run beside a search of the same problem.
func Naive(p *format.Problem) Baseline { return subjectOf(p, &format.Result{}).naive() }

func figures(p *format.Problem, r *format.Result, naive Baseline) []string {
	return figureLines(figureRows(p, r, naive))
}

func figureLines(rows [][]string) []string {
	var table display.Table
	for _, row := range rows {
		table.Add(row[:2]...)
	}
	table.AlignRight(1)
	var lines []string
	for i, line := range table.Lines() {
		lines = append(lines, beside(line, table.Width()+display.Gutter, rows[i][2:])...)
	}
	return lines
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

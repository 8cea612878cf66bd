package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placespan/placespan/internal/display"
)

// Table is a table for people: a header, then rows. Its first Labels columns hold names, and the rest figures.
type Table struct {
	Rows   [][]string
	Labels int
}

const undefined = "-"

func show(value *float64, write func(float64) string) string {
	if value == nil {
		return undefined
	}
	return write(*value)
}

func percent(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }
func offset(share float64) string  { return fmt.Sprintf("%+.2f%%", 100*share) }
func brief(value float64) string   { return display.Rounded(value, 2) }
func ratio(part, whole int) string { return fmt.Sprintf("%d/%d", part, whole) }

// Label names the problem and its platform.
func (p *ProblemReport) Label() string {
	if p.On == "" {
		return p.Name
	}
	return p.Name + " on " + p.On
}

func (p *ProblemReport) targetText() string {
	if p.Reference != nil {
		return "ref " + display.Number(*p.Reference)
	}
	return show(p.Bound, display.Number)
}

func (s *Sample) meanText(layout Layout) string {
	if layout.Penalized && s.Penalized != nil {
		return display.Number(*s.Penalized) + "†"
	}
	return show(s.Mean, display.Number)
}

func (r *Report) targetTitle() string {
	if slices.ContainsFunc(r.Problems, func(p ProblemReport) bool { return p.Reference != nil }) {
		return "bound or ref"
	}
	return "bound"
}

// Tables returns the tables of a layout, and paragraphs to show with them: how the figures were made, and then the notes.
func (r *Report) Tables(layout Layout) (tables []Table, legend []string) {
	if layout.Compact {
		return []Table{r.compact(layout)}, r.legend(layout)
	}
	tables = []Table{r.long(layout)}
	if len(r.Problems) > 1 {
		tables = append(tables, Table{transpose(r.closing("all problems")), 1})
	}
	return tables, r.legend(layout)
}

func (r *Report) long(layout Layout) Table {
	rows := [][]string{{"problem", "method", "valid", "mean", "±95%", "best", r.targetTitle(), "gap", "seconds", "offset", "p", "verdict"}}
	for _, problem := range r.Problems {
		label := problem.Label()
		for _, s := range problem.Samples {
			verdict := string(s.Verdict)
			if s.Method == r.Baseline {
				verdict = "baseline"
			}
			rows = append(rows, []string{
				label, s.Method, ratio(s.Valid, len(s.Runs)), s.meanText(layout), show(s.Margin, brief), show(s.Best, display.Number),
				problem.targetText(), show(s.Gap, percent), show(s.Seconds, brief), show(s.Offset, offset), show(s.P, brief), verdict,
			})
			label = ""
		}
	}
	return Table{rows, 2}
}

func (r *Report) compact(layout Layout) Table {
	closing := r.closing("problem")
	rows := [][]string{append(closing[0], r.targetTitle())}
	for _, problem := range r.Problems {
		row := []string{problem.Label()}
		for _, s := range problem.Samples {
			text := s.meanText(layout)
			if s.Valid < r.Runs {
				text += " [" + ratio(s.Valid, len(s.Runs)) + "]"
			}
			if s.Offset != nil {
				text += " (" + offset(*s.Offset) + ")"
			}
			row = append(row, text+map[Verdict]string{Better: " ▲", Worse: " ▼"}[s.Verdict])
		}
		rows = append(rows, append(row, problem.targetText()))
	}
	for _, row := range closing[1:] {
		rows = append(rows, append(row, ""))
	}
	return Table{rows, 1}
}

// closing has a header, and a row for each figure of the totals.
func (r *Report) closing(corner string) [][]string {
	over := func(text string, problems int) string {
		if problems == 0 || problems == len(r.Problems) {
			return text
		}
		return fmt.Sprintf("%s (on %d)", text, problems)
	}
	columns := [][]string{{corner, "valid runs", "mean gap", "mean offset", "wins/ties/losses", "significantly better/worse"}}
	for _, t := range r.Totals {
		score, significant := fmt.Sprintf("%d/%d/%d", t.Wins, t.Ties, t.Losses), ratio(t.Better, t.Worse)
		if t.Method == r.Baseline {
			score, significant = "baseline", undefined
		}
		columns = append(columns, []string{
			t.Method, ratio(t.Valid, t.Runs), over(show(t.Gap, percent), t.Gaps), over(show(t.Offset, offset), t.Offsets), score, significant,
		})
	}
	return transpose(columns)
}

func transpose(rows [][]string) [][]string {
	columns := make([][]string, len(rows[0]))
	for _, row := range rows {
		for i, text := range row {
			columns[i] = append(columns[i], text)
		}
	}
	return columns
}

func (r *Report) legend(layout Layout) []string {
	budget := "the default work"
	switch {
	case r.Seconds > 0:
		budget = display.Number(r.Seconds) + " s"
	case r.Evaluations > 0:
		budget = display.Count(int(r.Evaluations), "evaluation")
	case r.Effort > 0:
		budget = "effort " + display.Number(r.Effort)
	}
	sentences := []string{
		fmt.Sprintf("%s of each, with %s on one thread. Means are of valid runs.", display.Count(r.Runs, "run"), budget),
		fmt.Sprintf("Gap is the mean's excess over the %s, and offset that over the mean of %s.", r.targetTitle(), r.Baseline),
		"Significance is by a two-sided Mann-Whitney U test at 5%, with invalid runs ranked last.",
	}
	if layout.Compact {
		sentences = append(sentences, "A cell is the mean, [valid runs] and (offset); ▲ is significantly better and ▼ worse.")
	}
	if r.Runs < minTestedRuns {
		sentences = append(sentences, fmt.Sprintf("The test needs at least %d runs.", minTestedRuns))
	}
	if layout.Penalized {
		sentences = append(sentences, "A mean with † takes in invalid runs, at their cost plus excess; it is not the cost of an answer.")
	}
	return append([]string{strings.Join(sentences, " ")}, r.Notes...)
}

package tasktable

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/table"
	"github.com/placespan/placespan/schedule"
)

const (
	// roundingOfTotals is how far a total may be from the sum of durations that are shown rounded.
	roundingOfTotals = 0.01
	// fewestToSuspect is how many rows must add up to the last before that is unlikely to be chance.
	fewestToSuspect = 4
)

var (
	// certainLabels never name a task. Rows with the others are totals if their durations say so.
	certainLabels = []string{"total", "totals", "subtotal", "sub total", "grand total"}
	totalWords    = strings.Fields("total totals subtotal sum overall summe gesamt gesamtergebnis totale totaal totalt summa suma soma somme " +
		"razem celkem yhteensä toplam итого всего 合計 合计 总计 總計 합계")
	meanWords = []string{"average", "mean"}
)

// tally is the durations of some rows.
type tally struct {
	rows    int
	seconds float64
}

func (t *tally) add(seconds float64) { t.rows, t.seconds = t.rows+1, t.seconds+seconds }

func (t *tally) near(seconds float64) bool {
	return t.rows > 0 && math.Abs(seconds-t.seconds) <= roundingOfTotals*t.seconds
}

// totals follows the sums of a table, to tell the rows that state them from tasks.
type totals struct {
	// section is the rows since the last row of totals.
	all, section tally
	leftOut      int
}

// isTotal tells a row of totals by its label, or its lack of one, and by its sum.
func (r *reader) isTotal(task schedule.Task, timed bool) bool {
	if slices.ContainsFunc(r.links, func(l linkColumn) bool { return !table.Absent(r.Cell(l.column)) }) {
		return false
	}
	words := table.Words(strings.ToLower(task.Name))
	says := func(labels []string) bool {
		return len(words) > 0 && (slices.Contains(labels, words[0]) || slices.Contains(labels, words[len(words)-1]))
	}
	isSum, isMean := task.Name == "" || says(totalWords), len(words) == 1 && says(meanWords)
	if !isSum && !isMean {
		return false
	}
	t, certain := &r.totals, slices.Contains(certainLabels, strings.Join(words, " "))
	matches := timed && (isSum && (t.all.near(task.Work) || t.section.near(task.Work)) || isMean && t.all.near(task.Work*float64(t.all.rows)))
	switch {
	case matches && !certain && task.Name != "" && t.section.rows == 1 && t.section.near(task.Work):
		r.Failf("%s takes as long as the row above it; delete the row if it is a total, and rename it if it is a task", source.Quote(task.Name))
	case matches, certain && !timed:
		t.section = tally{}
		t.leftOut++
		return true
	case certain:
		r.Failf("%s is not the sum of the durations above it; delete the row if it is a total, and rename it if it is a task", source.Quote(task.Name))
	}
	return false
}

// noteTotals tells of the rows that were left out, and of a last one that may be a total under another label.
func (r *reader) noteTotals(edges []schedule.Edge) {
	p, last := r.problem, len(r.tasks)-1
	if r.totals.leftOut > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf("left out %s of totals", source.Count(r.totals.leftOut, "row")))
	}
	if work := r.tasks[last].Work; last >= fewestToSuspect && work > 0 && r.totals.all.near(2*work) &&
		!slices.ContainsFunc(edges, func(e schedule.Edge) bool { return e.From == last || e.To == last }) {
		p.Notes = append(p.Notes, fmt.Sprintf("took %s for a task, though it takes as long as all others together; delete the row if it is a total", source.Quote(r.tasks[last].Name)))
	}
}

package summary

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/solve"
)

const (
	// shortList and longList are the most rows of a table, so that an explanation stays a screenful.
	shortList, longList = 5, 12
	// maxRanked is the most entries of a ranking in JSON.
	maxRanked = 100
)

// Explanation is the explanation of an answer by names. It marshals to JSON as it is.
type Explanation interface{ page(size string) page }

// ExplainAnswer explains a valid answer as a whole.
func ExplainAnswer(p *format.Problem, r *format.Result) (Explanation, error) {
	if p.Schedule != nil {
		return explainSchedule(p.Schedule, r.Slots)
	}
	return explainPlacement(p.Place, r.Processors)
}

// ExplainOne explains one task or module of a valid answer.
func ExplainOne(p *format.Problem, r *format.Result, index int) (Explanation, error) {
	if p.Schedule != nil {
		return explainTask(p.Schedule, r.Slots, index)
	}
	return explainModule(p.Place, r.Processors, index)
}

// Explain writes an explanation of an answer.
func Explain(w io.Writer, p *format.Problem, r *format.Result, e Explanation) error {
	s := subjectOf(p, r)
	out := e.page(s.size())
	out.addNotes(p, s)
	return out.writeTo(w)
}

// alternative is another processor for a task or a replica.
type alternative struct {
	Processor string `json:"processor"`
	From      string `json:"from"`
	// Change is nil where there is none to state: for a forbidden task, or without a route.
	Change    *float64         `json:"change"`
	Obstacles []solve.Obstacle `json:"obstacles"`
	Swap      *swap            `json:"swap,omitzero"`
}

type swap struct {
	Module string  `json:"module"`
	Change float64 `json:"change"`
}

// addAlternatives shows the best few, and keeps room for some that are forbidden.
func (p *page) addAlternatives(objective string, all []alternative, untried int, withSource bool) {
	const maxShown, keptForBarred = 8, 3
	open := 0
	for open < len(all) && len(all[open].Obstacles) == 0 {
		open++
	}
	shownOpen := min(open, maxShown-min(len(all)-open, keptForBarred))
	shown := slices.Concat(all[:shownOpen], first(all[open:], maxShown-shownOpen))
	var table display.Table
	table.Add("Moved to", objective)
	for _, a := range shown {
		where, change := display.Name(a.Processor, nameWidth), "no"
		if withSource {
			where += " from " + display.Name(a.From, nameWidth)
		}
		if len(a.Obstacles) == 0 {
			change = signed(*a.Change)
		}
		table.Add(where, change)
	}
	table.AlignRight(1)
	rows := table.Lines()
	lines, margin := rows[:1:1], table.Width()+display.Gutter
	for i, a := range shown {
		lines = append(lines, beside(rows[i+1], margin, a.remarks())...)
	}
	if rest := len(all) - len(shown); rest > 0 {
		lines = append(lines, fmt.Sprintf("and %s more, %s of them forbidden; --json lists all", whole(rest), whole(rest-open+shownOpen)))
	}
	if len(all) > 0 {
		p.add(lines)
	}
	if untried > 0 {
		p.addText("Note: to answer soon, " + display.Count(untried, "further change") + " went untried")
	}
}

func (a alternative) remarks() []string {
	const maxReasons = 3
	var reasons []string
	for _, o := range first(a.Obstacles, maxReasons) {
		reasons = append(reasons, reason(o))
	}
	if len(a.Obstacles) > maxReasons {
		reasons = append(reasons, "and more")
	}
	if len(reasons) > 0 && a.Change != nil && *a.Change < 0 {
		reasons = append(reasons, "it would save "+display.Number(-*a.Change))
	}
	remarks := []string{strings.Join(reasons, "; ")}
	if a.Swap != nil {
		remarks = append(remarks, "a swap with "+item(a.Swap.Module)+" fits: "+signed(a.Swap.Change))
	}
	return remarks
}

func reason(o solve.Obstacle) string {
	switch o.Rule {
	case "capacity":
		return display.Name(o.Resource, nameWidth) + " short by " + amount(o.Excess)
	case "allowed":
		return "not allowed there"
	default:
		return "then " + display.Name(o.Message, 2*bodyWidth)
	}
}

// addShares splits a total into its parts, leaving out those that are 0.
func (p *page) addShares(label string, total float64, parts []share) {
	var table display.Table
	table.Add(label, display.Number(total))
	for _, part := range parts {
		if part.amount > 0 {
			table.Add(indent+part.label, display.Number(part.amount), display.Percent(part.amount/total))
		}
	}
	table.AlignRight(1, 2)
	p.add(table.Lines())
}

type share struct {
	label  string
	amount float64
}

// addTable adds a table that shows some of count rows, unless there are none.
func (p *page) addTable(table *display.Table, count int, right ...int) {
	if count == 0 {
		return
	}
	table.AlignRight(right...)
	lines := table.Lines()
	if rest := count - (len(lines) - 1); rest > 0 {
		lines = append(lines, andMore(rest))
	}
	p.add(lines)
}

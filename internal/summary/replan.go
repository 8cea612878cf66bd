package summary

import (
	"fmt"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/place"
)

const (
	// The most moves or patches that are listed, in a terminal and in a [Table].
	maxMoves, maxListed = 8, 1000
	// maxEmptied is the most emptied processors that a terminal names.
	maxEmptied = 6
)

// addReplan tells how to get from the current placement to the answer.
func (p *page) addReplan(problem *format.Problem, plan *place.Replan) {
	p.addText(brokenText(plan))
	if len(plan.Moves) == 0 {
		p.addText("Nothing moves.")
		return
	}
	p.addText(emptiedText(problem, plan, maxEmptied))
	lines := []string{movesHeading(plan)}
	for i, move := range first(plan.Moves, maxMoves) {
		lines = append(lines, display.Squeeze(fmt.Sprintf("%d. %s", i+1, display.Move(problem.Place, move)), bodyWidth))
	}
	if rest := len(plan.Moves) - maxMoves; rest > 0 {
		lines = append(lines, unlistedMoves(rest))
	}
	p.add(lines)
	p.addText(downtimeText(plan))
}

// movesTable is nil if nothing moves.
func movesTable(problem *format.Problem, plan *place.Replan) *Table {
	if plan == nil || len(plan.Moves) == 0 {
		return nil
	}
	about := []string{brokenText(plan), emptiedText(problem, plan, namedInTable), movesHeading(plan), downtimeText(plan)}
	table := &Table{Title: "Moves", About: sentences(about), Rows: [][]string{{"step", "action"}}, Labels: 2}
	for i, move := range first(plan.Moves, maxListed) {
		table.add(whole(i+1), display.Move(problem.Place, move))
	}
	if rest := len(plan.Moves) - maxListed; rest > 0 {
		table.add("", unlistedMoves(rest))
	}
	return table
}

func movesHeading(plan *place.Replan) string {
	return display.Count(len(plan.Moves), "step") + ", in order. A move starts the new copy before it stops the old."
}

func unlistedMoves(count int) string { return andMore(count) + "; --emit moves lists them all" }

func brokenText(plan *place.Replan) string {
	if plan.Broken == "" {
		return ""
	}
	return "Today's placement is not valid: " + plan.Broken + "."
}

func emptiedText(problem *format.Problem, plan *place.Replan, named int) string {
	if len(plan.Emptied) == 0 {
		return ""
	}
	var names []string
	for _, k := range plan.Emptied {
		names = append(names, display.Name(problem.Platform().Processors[k].Name, 2*nameWidth))
	}
	return display.Count(len(names), "processor") + " emptied: " + display.Some(names, named)
}

func downtimeText(plan *place.Replan) string {
	paused := plan.Count(place.Pause)
	if paused == 0 {
		return ""
	}
	return fmt.Sprintf("Downtime: no spare room was found for %s, which must pause while others move. A spare processor would help.",
		display.Count(paused, "replica"))
}

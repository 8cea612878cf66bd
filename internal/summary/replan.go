package summary

import (
	"fmt"
	"strings"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/place"
)

// The most moves, and emptied processors, that are named.
const (
	maxMoves   = 8
	maxEmptied = 6
)

// addReplan tells how to get from the current placement to the answer.
func (p *page) addReplan(problem *format.Problem, plan *place.Replan) {
	if plan.Broken != "" {
		p.addText("Today's placement is not valid: " + plan.Broken + ".")
	}
	if len(plan.Moves) == 0 {
		p.addText("Nothing moves.")
		return
	}
	if len(plan.Emptied) > 0 {
		p.addText(emptiedText(problem, plan.Emptied))
	}
	lines := []string{display.Count(len(plan.Moves), "step") + ", in order. A move starts the new copy before it stops the old."}
	for i, move := range plan.Moves[:min(len(plan.Moves), maxMoves)] {
		lines = append(lines, display.Cut(fmt.Sprintf("%d. %s", i+1, problem.MoveText(move)), bodyWidth))
	}
	if rest := len(plan.Moves) - maxMoves; rest > 0 {
		lines = append(lines, "and "+display.Number(float64(rest))+" more; --emit moves lists them all")
	}
	p.add(lines)
	if paused := plan.Count(place.Pause); paused > 0 {
		p.addText(fmt.Sprintf("Downtime: no spare room was found for %s, which must pause while others move. A spare processor would help.",
			display.Count(paused, "replica")))
	}
}

func emptiedText(problem *format.Problem, emptied []int) string {
	var names []string
	for _, k := range emptied[:min(len(emptied), maxEmptied)] {
		names = append(names, display.Name(problem.Platform().Processors[k].Name, 2*nameWidth))
	}
	text := display.Count(len(emptied), "processor") + " emptied: " + strings.Join(names, ", ")
	if rest := len(emptied) - len(names); rest > 0 {
		text += " and " + display.Number(float64(rest)) + " more"
	}
	return text
}

package summary

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/schedule/rules"
)

// Rules writes a classifier system's rules as sentences, the strongest first.
func Rules(w io.Writer, learned []rules.Rule) error {
	var table display.Table
	table.Add("strength", "condition", "rule")
	table.AlignRight(0)
	const sentenceWidth = bodyWidth - len("strength") - len("condition") - 2*display.Gutter
	for _, rule := range slices.SortedStableFunc(slices.Values(learned), func(a, b rules.Rule) int { return cmp.Compare(b.Strength, a.Strength) }) {
		lines := display.Wrap(rule.String(), sentenceWidth)
		table.Add(strength(rule), rule.Condition.String(), lines[0])
		for _, line := range lines[1:] {
			table.Add("", "", line)
		}
	}
	out := page{title: "\n" + display.Count(len(learned), "rule") + "; an MRT predecessor is one whose data arrives last"}
	out.add(table.Lines())
	return out.writeTo(w)
}

func strength(rule rules.Rule) string { return strconv.FormatFloat(rule.Strength, 'f', 1, 64) }

// Step writes one turn of the classifier system.
func Step(w io.Writer, p *schedule.Problem, number int, step rules.Step) error {
	var table display.Table
	if step.Winner >= 0 {
		table.Add("matching", matchingText(step))
	}
	table.Add("action", actionText(p, step))
	table.Add("makespan", makespanText(step))
	if step.Winner >= 0 {
		const perLine = 10
		label := "strengths"
		for line := range slices.Chunk(step.Rules, perLine) {
			var cells strings.Builder
			for _, rule := range line {
				fmt.Fprintf(&cells, "%-5s ", strength(rule))
			}
			table.Add(label, cells.String())
			label = ""
		}
	}
	_, err := fmt.Fprintf(w, "Step %d: the agent of %s sends %s\n%s%s\n\n", number,
		display.Name(p.Tasks[step.Task].Name, 2*nameWidth), step.Message, indent, strings.Join(table.Lines(), "\n"+indent))
	return err
}

func matchingText(step rules.Step) string {
	winner := fmt.Sprintf("%d <%s>", step.Winner, step.Rules[step.Winner].Condition)
	if step.Covered {
		return "none, so rule " + winner + " is made for it"
	}
	return fmt.Sprintf("rules %s; the winner is %s", strings.Trim(fmt.Sprint(step.Matching), "[]"), winner)
}

func actionText(p *schedule.Problem, step rules.Step) string {
	text := fmt.Sprintf("%d %s", step.Chosen, step.Chosen)
	if step.Done != step.Chosen {
		text += fmt.Sprintf(", which draws %d %s", step.Done, step.Done)
	}
	from, to := p.Platform.Processors[step.From].Name, p.Platform.Processors[step.To].Name
	if step.From == step.To {
		return text + ": stays on " + display.Name(from, nameWidth)
	}
	return fmt.Sprintf("%s: moves from %s to %s", text, display.Name(from, nameWidth), display.Name(to, nameWidth))
}

func makespanText(step rules.Step) string {
	text := display.Number(step.Before)
	if step.From != step.To {
		text += " becomes " + display.Number(step.After)
	}
	if step.Undone {
		text += ", so the move is undone"
	}
	return text + "; reward " + display.Number(step.Reward)
}

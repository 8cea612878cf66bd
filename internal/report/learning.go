package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/internal/thin"
	"github.com/placespan/placespan/schedule/rules"
)

// listedRules is the most rules that get a row.
const listedRules = 200

// Learning records a run of the classifier system.
type Learning struct {
	// Rules is the system as it stood at the end.
	Rules   []rules.Rule
	history thin.Series[snapshot]
}

type snapshot struct {
	step  int
	rules []rules.Rule
}

// Add records one step.
func (l *Learning) Add(step rules.Step) {
	if len(step.Rules) > 0 {
		l.history.Add(func() snapshot { return snapshot{l.history.Seen() + 1, slices.Clone(step.Rules)} })
	}
}

// addLearning follows ranks and actions over time, since breeding replaces any one rule too soon for a line of its own.
func (p *page) addLearning(l *Learning) {
	if len(l.Rules) == 0 {
		return
	}
	ranks := []series{{Name: "strongest"}, {Name: "median"}, {Name: "weakest"}}
	actions := make([]series, rules.Actions)
	for _, then := range l.history.End(snapshot{l.history.Seen(), l.Rules}) {
		var strengths []float64
		var byAction [rules.Actions]float64
		total := 0.0
		for _, rule := range then.rules {
			strengths, total = append(strengths, rule.Strength), total+rule.Strength
			byAction[rule.Action] += rule.Strength
		}
		slices.Sort(strengths)
		for i := range ranks {
			ranks[i].add(float64(then.step), quantile(strengths, float64(2-i)/2))
		}
		for action, strength := range byAction {
			actions[action].Name = rules.Action(action).String()
			actions[action].add(float64(then.step), strength/total)
		}
	}
	p.add(rulesSection(l.Rules))
	p.addLines("Strengths over time", "Rules pay taxes at every step, and earn by shortening the schedule.",
		lines{X: axis{Label: "step"}, Y: axis{Label: "strength", Zero: true}, Series: ranks})
	p.addLines("Strength by action", "The share of all strength that the rules with each action hold.",
		lines{X: axis{Label: "step"}, Y: axis{Label: "share", Zero: true, Percent: true}, Series: actions, Strips: true})
}

func rulesSection(learned []rules.Rule) section {
	ranked := slices.SortedStableFunc(slices.Values(learned), func(a, b rules.Rule) int { return cmp.Compare(b.Strength, a.Strength) })
	copies := map[string]int{}
	ranked = slices.DeleteFunc(ranked, func(rule rules.Rule) bool {
		copies[nameOf(rule)]++
		return copies[nameOf(rule)] > 1
	})
	list := newTable("rrll", "strength", "copies", "rule", "meaning")
	for _, rule := range ranked[:min(len(ranked), listedRules)] {
		list.add(fmt.Sprintf("%.1f", rule.Strength), fmt.Sprint(copies[nameOf(rule)]), nameOf(rule), rule.String())
	}
	return section{Title: "Learned rules", Wide: true, Table: list,
		About: display.Count(len(learned), "rule") + ", the strongest first. An MRT predecessor is one whose data arrives last."}
}

func nameOf(rule rules.Rule) string { return rule.Condition.String() + " " + rule.Action.String() }

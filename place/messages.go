package place

import (
	"fmt"
	"strings"
)

// maxNamed is how many names of a list a reason gives.
const maxNamed = 4

// listed quotes the first few of some names.
func listed(indexes []int, name func(int) string) string {
	var names []string
	for _, index := range indexes[:min(len(indexes), maxNamed)] {
		names = append(names, fmt.Sprintf("%q", name(index)))
	}
	if rest := len(indexes) - len(names); rest > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), rest)
	}
	return strings.Join(names, ", ")
}

func (in *instance) moduleNames(modules []int) string {
	return listed(modules, func(i int) string { return in.Modules[i].Name })
}

func (in *instance) processorNames(processors []int) string {
	return listed(processors, func(k int) string { return in.Platform.Processors[k].Name })
}

func (in *instance) ruleName(index int) string {
	rule, by := &in.Rules[index], ""
	if rule.Label != "" {
		by = fmt.Sprintf(" by %q", rule.Label)
	}
	switch {
	case rule.MaxMoves != nil:
		return fmt.Sprintf("rule %d (max_moves %d)", index+1, *rule.MaxMoves)
	case len(rule.Apart) > 0:
		return fmt.Sprintf("rule %d (%s apart%s)", index+1, in.moduleNames(rule.Apart), by)
	}
	return fmt.Sprintf("rule %d (%s together%s)", index+1, in.moduleNames(rule.Together), by)
}

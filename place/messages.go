package place

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// number writes v for a message, without an exponent unless it is very long.
func number(v float64) string {
	if v != 0 && (v < 1e-6 || v >= 1e21) {
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// amount is [number] for a resource: one that is whole in a binary unit from Mi up has it, as in 32Gi.
func amount(v float64) string {
	for i, unit := range []string{"Pi", "Ti", "Gi", "Mi"} {
		// Past 2^53 every float is a multiple of something.
		if count := math.Ldexp(v, 10*i-50); count >= 1 && count == math.Trunc(count) && v <= 1<<53 {
			return number(count) + unit
		}
	}
	return number(v)
}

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

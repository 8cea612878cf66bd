package summary

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/placespan/placespan/internal/display"
)

func first[T any](list []T, count int) []T { return list[:min(len(list), count)] }

// longest picks, in their order, at most so many of count things by their length.
func longest(count, most int, length func(int) float64) []int {
	order := make([]int, count)
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(length(b), length(a)), a-b) })
	return slices.Sorted(slices.Values(first(order, most)))
}

func item(name string) string { return display.Name(name, itemWidth) }

func arrow(from, to string) string { return display.Fenced(from) + " → " + to }

func whole(n int) string { return display.Number(float64(n)) }

func andMore(n int) string { return "and " + whole(n) + " more" }

func wholePercent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

func amount(value float64) string {
	size, unit := unitOf(value)
	return display.Number(value/size) + unit
}

func signed(change float64) string {
	if change > 0 {
		return "+" + display.Number(change)
	}
	return display.Number(change)
}

// sentences joins those that are not empty, each with a full stop.
func sentences(texts []string) string {
	var stopped []string
	for _, text := range texts {
		if text != "" {
			stopped = append(stopped, strings.TrimSuffix(text, ".")+".")
		}
	}
	return strings.Join(stopped, " ")
}

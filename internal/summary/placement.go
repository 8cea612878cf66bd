package summary

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/place"
)

const (
	// maxResources is the most resources that get a column; the tightest do.
	maxResources = 2
	// A processor's modules are named in at most maxListLines lines, of at least minListWidth columns.
	maxListLines = 3
	minListWidth = 16
)

// placement is an assignment of modules as the subject of a summary.
type placement struct {
	problem    *place.Problem
	processors []int
}

func (p placement) size() string {
	return display.Count(len(p.problem.Modules), "module") + " on " + display.Count(len(p.problem.Platform.Processors), "processor")
}

func (placement) objective() string { return "Cost" }

func (p placement) notes() []string {
	if tolerance, balanced := p.problem.EffectiveBalance(); balanced && p.problem.Balance == nil {
		return []string{fmt.Sprintf("the problem has no capacities, costs or rules, so each processor is kept within %s of an even load; --balance changes that",
			display.Percent(tolerance))}
	}
	return nil
}

func (p placement) naive() Baseline {
	const rule = "filling processors in file order"
	processors, cost := place.Naive(p.problem)
	return Baseline{rule: rule, valid: processors != nil, objective: cost}
}

// picture is a table of the processors, or of the fullest if they are many.
func (p placement) picture() []string {
	loads, held := place.Loads(p.problem, p.processors), p.modulesByProcessor()
	shown, rest := splitFullest(loads, held)
	resources, others := tightest(loads)

	rows := [][]string{{""}}
	for _, k := range shown {
		rows = append(rows, []string{display.Name(p.problem.Platform.Processors[k].Name, nameWidth)})
	}
	for _, resource := range resources {
		rows[0] = append(rows[0], display.Name(resource, nameWidth))
		for i, k := range shown {
			rows[i+1] = append(rows[i+1], gauge(loads[k], resource))
		}
	}
	var gauges, table display.Table
	for _, row := range rows {
		gauges.Add(row...)
	}
	listWidth, listLines := max(minListWidth, bodyWidth-gauges.Width()-display.Gutter), max(1, min(maxListLines, maxRows/len(shown)))
	table.Add(append(rows[0], "holds")...)
	for i, k := range shown {
		row := rows[i+1]
		for _, line := range p.list(held[k], listWidth, listLines) {
			table.Add(append(row, line)...)
			row = make([]string, len(row))
		}
	}
	lines := table.Lines()
	if len(rest) > 0 {
		lines = append(lines, restText(rest, held))
	}
	if others > 0 {
		lines = append(lines, fmt.Sprintf("Not shown: %s, no fuller than these.", display.Count(others, "more resource")))
	}
	return lines
}

// modulesByProcessor lists a module once for each of its replicas.
func (p placement) modulesByProcessor() [][]int32 {
	held, replica := make([][]int32, len(p.problem.Platform.Processors)), 0
	for m := range p.problem.Modules {
		for range p.problem.Modules[m].Count() {
			k := p.processors[replica]
			held[k] = append(held[k], int32(m))
			replica++
		}
	}
	return held
}

// splitFullest shows all processors in order if they are few, and otherwise the fullest.
func splitFullest(loads [][]place.Load, held [][]int32) (shown, rest []int) {
	order, fullness := make([]int, len(held)), make([]float64, len(held))
	for k := range order {
		order[k] = k
		for _, load := range loads[k] {
			fullness[k] = max(fullness[k], fill(load))
		}
	}
	if len(order) <= maxRows {
		return order, nil
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(fullness[b], fullness[a]), len(held[b])-len(held[a]), a-b)
	})
	return order[:maxRows/2], order[maxRows/2:]
}

// tightest names the resources that come nearest to a limit, and counts the others.
func tightest(loads [][]place.Load) (names []string, others int) {
	peak := map[string]float64{}
	for _, own := range loads {
		for _, load := range own {
			if _, seen := peak[load.Resource]; !seen {
				names = append(names, load.Resource)
			}
			peak[load.Resource] = max(peak[load.Resource], fill(load))
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(peak[b], peak[a]) })
	others = max(0, len(names)-maxResources)
	names = names[:len(names)-others]
	slices.Sort(names)
	return names, others
}

// list names as many modules as fit in the lines, and counts the rest.
func (p placement) list(modules []int32, width, maxLines int) []string {
	if len(modules) == 0 {
		return []string{"nothing"}
	}
	names, through := p.counted(modules, maxLines*width)
	// more ends a list that stops after so many names.
	more := func(named int) string {
		if named == len(modules) {
			return ""
		}
		return " +" + whole(len(modules)-named)
	}
	var lines []string
	for i, m := range names {
		last, ending, times := len(lines)-1, len(more(through[i+1])), ""
		if copies := through[i+1] - through[i]; copies > 1 {
			times = " ×" + whole(copies)
		}
		name := display.Fenced(display.Name(m, width-ending-display.Width(times))) + times
		if len(lines) < maxLines {
			ending = min(ending, len(","))
		}
		switch {
		case i == 0:
			lines = append(lines, name)
		case display.Width(lines[last]+", "+name)+ending <= width:
			lines[last] += ", " + name
		case len(lines) < maxLines:
			lines[last] += ","
			lines = append(lines, name)
		default:
			lines[last] += more(through[i])
			return lines
		}
	}
	return lines
}

// counted names up to so many different modules of a list. The replicas of the first i number through[i].
func (p placement) counted(modules []int32, most int) (names []string, through []int) {
	through = []int{0}
	for i, m := range modules {
		if i == 0 || m != modules[i-1] {
			if len(names) == most {
				break
			}
			names, through = append(names, p.problem.Modules[m].Name), append(through, i)
		}
		through[len(names)]++
	}
	return names, through
}

func restText(rest []int, held [][]int32) string {
	fewest, most, empty := math.MaxInt, 0, 0
	for _, k := range rest {
		if count := len(held[k]); count == 0 {
			empty++
		} else {
			fewest, most = min(fewest, count), max(most, count)
		}
	}
	var parts []string
	if used := len(rest) - empty; used > 0 {
		counts := display.Count(most, "module")
		if fewest < most {
			counts = whole(fewest) + " to " + counts
		}
		parts = append(parts, fmt.Sprintf("%s with %s each", whole(used), counts))
	}
	if empty > 0 {
		parts = append(parts, whole(empty)+" empty")
	}
	return "The fullest are shown. Others: " + strings.Join(parts, ", ") + "."
}

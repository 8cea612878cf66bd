package tasktable

import (
	"errors"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/table"
	"github.com/placespan/placespan/format/internal/workflow"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/platform"
)

// maxResources limits the names in a column of demands, each of which takes a number for every task.
const maxResources = 64

const betweenPairs = " \t\r\n,;"

var errPairs = errors.New("is not a list of demands; write it as in cores=4, memory=8Gi")

func (r *reader) readDemands() {
	for i := range r.amounts {
		r.amounts[i].Amounts = append(r.amounts[i].Amounts, workflow.Unstated(r.amounts[i].Resource))
	}
	for _, c := range r.resources {
		switch {
		case table.Absent(r.Cell(c.column)):
		case c.inBytes:
			r.demand(c.resource, r.Bytes(c.column))
		default:
			r.demand(c.resource, r.Amount(c.column))
		}
	}
	for rest := r.Cell(r.demands); !table.Absent(rest) && r.Err == nil; {
		var resource, text string
		resource, rest = cutBefore(rest, "=:")
		text, rest = cutBefore(strings.TrimLeft(rest, "=: "), betweenPairs)
		resource, rest = strings.TrimSpace(resource), strings.TrimLeft(rest, betweenPairs)
		amount, err := unit.Amount(text)
		if err != nil || resource == "" || strings.ContainsAny(resource, betweenPairs) {
			r.FailCell(r.demands, errPairs)
		}
		r.demand(resource, amount)
	}
}

func cutBefore(text, marks string) (before, rest string) {
	if i := strings.IndexAny(text, marks); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

// demand sets an amount for the task of the current row.
func (r *reader) demand(resource string, amount float64) {
	task := len(r.tasks)
	i := slices.IndexFunc(r.amounts, func(c workflow.Column) bool { return strings.EqualFold(c.Resource, resource) })
	if i < 0 {
		if i = len(r.amounts); i == maxResources {
			r.Failf("the resources are past the limit of %d", maxResources)
		}
		r.amounts = append(r.amounts, workflow.Column{Resource: resource, Amounts: slices.Repeat([]float64{workflow.Unstated(resource)}, task+1)})
	}
	r.amounts[i].Amounts[task] = r.problem.Unusable.Screen(amount, r.Offset, resource)
}

// requireMemoryUnit refuses a column of gigabytes or megabytes that would be taken for bytes, and so never bind.
func (r *reader) requireMemoryUnit() {
	const leastBytes, leastMachine = 1 << 20, 1 << 28
	for _, c := range r.resources {
		i := slices.IndexFunc(r.amounts, func(a workflow.Column) bool { return a.Resource == c.resource })
		if !c.inBytes || i < 0 || r.Columns[c.column].Unit != "" || r.settings.Platform == nil {
			continue
		}
		inBytes := slices.ContainsFunc(r.settings.Platform.Processors, func(p platform.Processor) bool { return p.Capacity[c.resource] >= leastMachine })
		if most := slices.Max(r.amounts[i].Amounts); inBytes && most > 0 && most < leastBytes {
			r.Offset = source.Nowhere
			r.Failf("the column %s has no unit, and would be at most %v bytes; add one to its title, as in \"memory (GB)\"", source.Quote(r.Columns[c.column].Title), most)
		}
	}
}

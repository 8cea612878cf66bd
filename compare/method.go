package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/suggest"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// Method is one of placespan's algorithms with its parameters, or one of your own.
type Method struct {
	// Label names it in a report. Empty means Algorithm.
	Label     string
	Algorithm string
	Params    map[string]string

	// Solve, if set, runs in place of placespan's algorithm of that name. It must
	// keep to the options' seed, budget and single thread, leave the problem as it
	// is, and allow concurrent calls. Only the result's Slots or Processors count:
	// they are checked, and their objective computed. A nil result is no answer;
	// an error ends the comparison.
	Solve func(context.Context, *format.Problem, solve.Options) (*format.Result, error)
	// Version is part of the key of stored runs. Change it whenever Solve changes.
	Version string
}

func (m *Method) label() string { return cmp.Or(m.Label, m.Algorithm) }

// identity changes with anything that could change the method's answers.
func (m *Method) identity() string {
	origin := "own"
	if m.Solve == nil {
		origin = codeVersion()
	}
	return fmt.Sprintf("%q %q %q %q", origin, m.Version, m.Algorithm, m.Params) // fmt sorts a map
}

// budgetOn validates the method for a problem, and returns what it gets of a budget.
func (m *Method) budgetOn(problem *format.Problem, budget Budget) (Budget, error) {
	if m.Solve != nil {
		return budget, nil
	}
	for _, algorithm := range problem.Algorithms() {
		if algorithm.Name == m.Algorithm && algorithm.Budget == solve.SpendsWork {
			budget.Evaluations = 0
		}
	}
	if problem.Schedule != nil {
		return budget, schedule.ValidateOptions(m.options(budget))
	}
	return budget, place.ValidateOptions(m.options(budget))
}

func (m *Method) options(budget Budget) solve.Options {
	options := budget.options()
	options.Algorithm, options.Params = m.Algorithm, m.Params
	return options
}

// findBaseline also makes sure that labels, and the names that stored runs go by, tell the methods apart.
func findBaseline(methods []Method, baseline string) (int, error) {
	var labels []string
	labelled, known := map[string]bool{}, map[string]bool{}
	for _, method := range methods {
		switch {
		case method.Algorithm == "":
			return 0, solve.Inputf("method %d has no Algorithm; give it a name", len(labels)+1)
		case labelled[method.label()] || known[method.identity()]:
			return 0, solve.Inputf("method %q is given twice; leave one out", method.label())
		}
		labels = append(labels, method.label())
		labelled[method.label()], known[method.identity()] = true, true
	}
	if i := slices.Index(labels, cmp.Or(baseline, labels[0])); i >= 0 {
		return i, nil
	}
	return 0, solve.Inputf("the baseline %q is not among the methods%s", baseline, suggest.Hint(baseline, slices.Values(labels)))
}

package place

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/suggest"
	"github.com/placespan/placespan/solve"
)

// method is one entry of [Algorithms].
type method struct {
	// params names what [solve.Options.Params] may set.
	params []string
	// countsEvaluations says that it takes [solve.Options.Evaluations] as a budget.
	countsEvaluations bool
	search            func(*search)
}

var methods = map[string]method{
	solve.Auto: {search: auto},
}

// Algorithms returns the names that [solve.Options.Algorithm] takes.
func Algorithms() []string { return slices.Sorted(maps.Keys(methods)) }

func chooseMethod(options solve.Options) (method, error) {
	if err := options.Validate(); err != nil {
		return method{}, err
	}
	name := cmp.Or(options.Algorithm, solve.Auto)
	chosen, known := methods[name]
	if !known {
		return method{}, solve.Inputf("unknown placement algorithm %q%s", name, suggest.Hint(name, maps.Keys(methods)))
	}
	for _, param := range slices.Sorted(maps.Keys(options.Params)) {
		if !slices.Contains(chosen.params, param) {
			return method{}, solve.Inputf("algorithm %q has no parameter %q%s", name, param,
				cmp.Or(suggest.Hint(param, slices.Values(chosen.params)), "; it takes none"))
		}
	}
	if options.Evaluations > 0 && !chosen.countsEvaluations {
		return method{}, solve.Inputf("algorithm %q does not count evaluations; give an effort or a time limit", name)
	}
	return chosen, nil
}

// Solve searches for the cheapest placement. Finding none is no error: the
// result's status and reason say what is known. If ctx is cancelled, the result
// is the best placement seen so far.
//
// The error is a [*solve.InputError] if the problem or the options are at fault.
func Solve(ctx context.Context, p *Problem, options solve.Options) (*Result, error) {
	return SolveFrom(ctx, p, nil, options)
}

// SolveFrom is [Solve] from a placement, laid out as [Result.Processors]. If that
// is valid, the result is never worse; otherwise it is only a hint. The same
// holds for the modules' current processors.
func SolveFrom(ctx context.Context, p *Problem, start []int, options solve.Options) (*Result, error) {
	chosen, err := chooseMethod(options)
	if err != nil {
		return nil, err
	}
	in, err := newInstance(p)
	if err != nil {
		return nil, err
	}
	run := portfolio.Begin(ctx, options, defaultWork(in.first[len(p.Modules)], in.processors()))
	if reason := in.obstacle(); reason != "" {
		result := &Result{Outcome: run.Outcome(math.Inf(1), math.Inf(1))}
		result.Reason = reason
		return result, nil
	}
	s := newSearch(in, run, start)
	chosen.search(s)
	return s.result()
}

// The default budget, in about nanoseconds of one core, grows with the cube of
// the size: sweeps get longer, and more of them pay.
const (
	workPerCube = 8_000
	leastWork   = 16e6
	mostWork    = 3e9
)

func defaultWork(units, processors int) int64 {
	n := float64(units)
	return int64(min(max(workPerCube*n*n*float64(units+min(processors, 4*units)), leastWork), mostWork))
}

package place

import (
	"context"
	"math"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/solve"
)

// Algorithms returns the names that [solve.Options.Algorithm] takes.
func Algorithms() []string { return []string{solve.Auto} }

// Solve searches for the cheapest placement. Finding none is no error.
func Solve(ctx context.Context, p *Problem, options solve.Options) (*Result, error) {
	return SolveFrom(ctx, p, nil, options)
}

// SolveFrom is [Solve] from a given placement. If that is valid, the result is never worse.
func SolveFrom(ctx context.Context, p *Problem, start []int, options solve.Options) (*Result, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	in, err := newInstance(p)
	if err != nil {
		return nil, err
	}
	run := portfolio.Begin(ctx, options, 1)
	result, best := &Result{}, math.Inf(1)
	for _, placement := range [][]int{start, in.fillInOrder()} {
		if cost, err := in.check(placement); err == nil && cost < best {
			result.Processors, best = placement, cost
		}
	}
	result.Outcome = run.Outcome(best, 0)
	return result, nil
}

package place

import (
	"context"
	"math"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/solve"
)

// Solve searches for the cheapest placement. Finding none is no error: the
// result's status and reason say what is known. If ctx is cancelled, the result
// is the best placement seen so far.
//
// The error is a [*solve.InputError] if the problem or the options are at fault.
func Solve(ctx context.Context, p *Problem, options solve.Options) (*Result, error) {
	return SolveFrom(ctx, p, nil, options)
}

// ValidateOptions returns the [*solve.InputError] that [Solve] would give for
// these options whatever the problem, such as an unknown method or parameter.
func ValidateOptions(options solve.Options) error {
	_, err := methods.Choose(options)
	return err
}

// SolveFrom is [Solve] from a placement, laid out as [Result.Processors]. If that
// is valid, the result is never worse; otherwise it is only a hint. The same
// holds for the modules' current processors.
func SolveFrom(ctx context.Context, p *Problem, start []int, options solve.Options) (*Result, error) {
	chosen, err := methods.Choose(options)
	if err != nil {
		return nil, err
	}
	in, err := newInstance(p)
	if err != nil {
		return nil, err
	}
	run := portfolio.Begin(ctx, options, defaultWork(in.units(), in.processors()))
	if reason := in.obstacle(); reason != "" {
		result := &Result{Outcome: run.Outcome(math.Inf(1), math.Inf(1))}
		result.Reason = reason
		return result, nil
	}
	s := newSearch(in, run, start)
	chosen(s, !options.Deadline.IsZero())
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

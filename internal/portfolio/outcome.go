package portfolio

import (
	"cmp"
	"math"
	"time"

	"github.com/placespan/placespan/solve"
)

// Improved reports a valid answer's objective, in the user's units.
func (r *Run) Improved(objective float64) { r.report(objective, math.Inf(-1)) }

// Bounded reports a lower bound, in the user's units.
func (r *Run) Bounded(bound float64) { r.report(math.Inf(1), bound) }

func (r *Run) report(objective, bound float64) {
	if r.options.Progress == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if objective >= r.best && bound <= r.bound {
		return
	}
	r.best, r.bound = min(r.best, objective), max(r.bound, bound)
	r.options.Progress(solve.Progress{
		Elapsed:     time.Since(r.began),
		Evaluations: r.evaluations.Load(),
		Best:        r.best,
		Bound:       min(r.bound, r.best),
	})
}

// Outcome closes the search. The objective is that of the checked answer, or
// +Inf without one; a bound of +Inf is a proof that there is none.
func (r *Run) Outcome(objective, bound float64) solve.Outcome {
	outcome := solve.Outcome{
		Status:    solve.Feasible,
		Objective: objective,
		Bound:     bound,
		StoppedBy: r.stopReason(),
		Algorithm: cmp.Or(r.options.Algorithm, solve.Auto),
		Seed:      r.options.Seed,
		Stats: solve.Stats{
			Elapsed:     time.Since(r.began),
			Threads:     r.threads,
			Work:        r.work.Load(),
			Evaluations: r.evaluations.Load(),
		},
	}
	switch {
	case math.IsInf(bound, 1):
		outcome.Status, outcome.StoppedBy = solve.Infeasible, solve.StoppedByProof
	case math.IsInf(objective, 1):
		outcome.Status = solve.Unknown
	case solve.Gap(objective, bound) <= solve.Tolerance:
		outcome.Status, outcome.StoppedBy, outcome.Bound = solve.Optimal, solve.StoppedByProof, objective
	}
	return outcome
}

// spentShare is how much of a budget a search may leave, as too little for
// another batch, and still have been stopped by it.
const spentShare = 0.02

func (r *Run) stopReason() solve.StopReason {
	switch {
	case r.ctx.Err() != nil:
		return solve.StoppedByInterrupt
	case r.Left() > spentShare:
		return solve.StoppedByCompletion
	case r.unit == nanoseconds:
		return solve.StoppedByTime
	case r.unit == evaluations:
		return solve.StoppedByEvaluations
	default:
		return solve.StoppedByEffort
	}
}

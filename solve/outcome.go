package solve

import (
	"math"
	"time"
)

// Tolerance is the relative precision of objectives, starts and ends.
const Tolerance = 1e-9

// Status says what is known about a problem after a search.
type Status string

// The statuses of a search.
const (
	Optimal    Status = "optimal"    // an answer, and proof that none is better
	Feasible   Status = "feasible"   // a valid answer
	Infeasible Status = "infeasible" // proof that there is no valid answer
	Unknown    Status = "unknown"    // no valid answer found, and no proof that none exists
)

// Answered reports whether the status comes with a valid answer.
func (s Status) Answered() bool { return s == Optimal || s == Feasible }

// StopReason says why a search ended.
type StopReason string

// The reasons for which a search ends.
const (
	StoppedByProof       StopReason = "proof"       // it met its bound, or proved that there is no answer
	StoppedByEffort      StopReason = "effort"      // its counted work was spent
	StoppedByEvaluations StopReason = "evaluations" // it evaluated as many answers as asked
	StoppedByTime        StopReason = "time"        // its deadline came
	StoppedByInterrupt   StopReason = "interrupt"   // its context was cancelled
	StoppedByCompletion  StopReason = "completion"  // the method had nothing more to try
)

// Outcome is the part of a result that both kinds of problem share.
type Outcome struct {
	Status Status
	// Objective is the answer's makespan or cost, or +Inf without an answer.
	Objective float64
	// Bound is a value that no answer can beat. It equals Objective when the
	// status is Optimal, and is +Inf when it is Infeasible.
	Bound     float64
	StoppedBy StopReason
	Algorithm string
	Seed      uint64
	// Reason says, where it is known, why there is no answer.
	Reason string
	// Penalized is, for a method that ranks invalid answers and found no valid
	// one, the cost plus the excess over capacities of its best. Otherwise it is 0.
	Penalized float64
	Stats     Stats
}

// Stats measures a search. Unlike the rest of an outcome, it varies between runs.
type Stats struct {
	Elapsed time.Duration
	Threads int
	// Work is the counted work done, in the units that Options.Effort scales.
	Work        int64
	Evaluations int64
}

// Gap returns how far an objective may be above the optimum, as a share of the
// objective. It is +Inf without an answer.
func Gap(objective, bound float64) float64 {
	switch {
	case math.IsInf(objective, 1):
		return objective
	case bound >= objective:
		return 0
	}
	return (objective - bound) / max(math.Abs(objective), math.Abs(bound))
}

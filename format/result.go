package format

import (
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/schedule/sizing"
	"github.com/placespan/placespan/solve"
)

// Result is the answer to a [Problem].
type Result struct {
	solve.Outcome
	// Slots is the answer to a schedule, and Processors that to a placement.
	// Both are nil without an answer.
	Slots      []schedule.Slot
	Processors []int
	// ProblemHash is the [Problem.Hash] that was answered. If it is empty, [WriteResult] works it out.
	ProblemHash string
	// WithStats adds the outcome's timings, which differ from run to run.
	WithStats bool
	// Curve is how the search converged, if that was recorded. It is one of the timings.
	Curve []Point
	// Sweep and Jitter are set if a schedule was chosen among sizes, or replayed under noise.
	Sweep  *sizing.Answer
	Jitter *Jitter
	// Replan is set if a placement starts from current processors.
	Replan *place.Replan
}

// Jitter sums up the replays of a schedule under noise.
type Jitter struct {
	Spread float64 `json:"spread"`
	Runs   int     `json:"runs"`
	Median float64 `json:"median"`
	P95    float64 `json:"p95"`
}

func (r *Result) entries(p *Problem) int {
	if p.Schedule != nil {
		return len(r.Slots)
	}
	return len(r.Processors)
}

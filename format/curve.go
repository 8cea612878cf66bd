package format

import (
	"time"

	"github.com/placespan/placespan/internal/thin"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/solve"
)

// Point is the state of a run at one moment. The last of a curve is the run's end.
type Point struct {
	Seconds     float64  `json:"seconds"`
	Evaluations int64    `json:"evaluations,omitzero"`
	Best        *float64 `json:"best,omitzero"`
	Bound       *float64 `json:"bound,omitzero"`
}

// Curve records how a search converges, in at most 128 points. The zero value is ready for use.
type Curve struct{ points thin.Series[Point] }

// Add serves as [solve.Options].Progress.
func (c *Curve) Add(p solve.Progress) { c.points.Add(func() Point { return pointOf(p) }) }

// End returns the points, the last being the outcome.
func (c *Curve) End(elapsed time.Duration, o solve.Outcome) []Point {
	return c.points.End(pointOf(solve.Progress{Elapsed: elapsed, Evaluations: o.Stats.Evaluations, Best: o.Objective, Bound: o.Bound}))
}

func pointOf(p solve.Progress) Point {
	return Point{p.Elapsed.Seconds(), p.Evaluations, unit.Finite(p.Best), unit.Finite(p.Bound)}
}

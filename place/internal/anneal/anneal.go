// Package anneal is simulated annealing on a [model.State], with penalties that
// adapt so that the search keeps crossing the edge of the valid placements. The
// moves come from a [Kernel].
package anneal

import (
	"github.com/placespan/placespan/internal/portable"
	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/model"
)

// Kernel is a family of moves. One goroutine owns it.
type Kernel interface {
	// Sweep tries a few moves for each unit of a whole placement, in about a
	// millisecond at most, and returns its work, the state's included.
	Sweep(s *model.State, temperature float64, random *rng.Rand) (work int)
}

// MaxSweepWork keeps a sweep short enough for a deadline.
const MaxSweepWork = 1_000_000

// Range is the temperatures that an anneal cools through, in ticks of cost.
type Range struct{ Hot, Cold float64 }

// At returns the temperature at a fraction of the way.
func (r Range) At(fraction float64) float64 { return portable.Geometric(r.Hot, r.Cold, fraction) }

// Goal says when a search may stop, and how it reports.
type Goal struct {
	// Target is a cost that no placement can beat.
	Target int64
	// Value turns a cost into the user's units.
	Value func(ticks int64) float64
}

// After each sweep, the penalties relax if it met a valid placement. If not,
// those of what is broken tighten, and the others ease a little.
const (
	relax   = 0.98
	tighten = 1.05
	ease    = 0.998
)

// An anneal that is still invalid near its end tightens faster, so as not to be wasted.
const (
	landingStart   = 0.8
	landingTighten = 1.25
)

// Cool anneals for the whole of the meter's allowance. The state's record holds the result.
func Cool(s *model.State, kernel Kernel, temperatures Range, goal Goal, meter *portfolio.Meter) {
	landed := false
	cool(s, temperatures, goal, meter, func(temperature float64) int {
		work := sweep(s, kernel, temperature, &meter.Rand)
		if meter.Fraction() > landingStart && !landed {
			if landed = s.Valid(); !landed {
				s.ScalePenalties(landingTighten, 1)
			}
		}
		return work
	})
}

func cool(s *model.State, temperatures Range, goal Goal, meter *portfolio.Meter, step func(temperature float64) (work int)) {
	reported, fraction, temperature := s.BestCost(), 0.0, temperatures.Hot
	for meter.Spend(step(temperature)) {
		if s.BestCost() <= goal.Target {
			meter.Conclude()
		}
		if meter.Fraction() > fraction+coolingStep {
			fraction = meter.Fraction()
			temperature = temperatures.At(fraction)
			if s.BestCost() < reported {
				reported = s.BestCost()
				meter.Improved(goal.Value(reported))
			}
		}
	}
}

// meltSweeps is enough for every unit to move.
const meltSweeps = 4

// Melt scrambles a placement, and leaves the penalties as they are.
func Melt(s *model.State, kernel Kernel, profile Profile, meter *portfolio.Meter) {
	for range meltSweeps {
		meter.Spend(kernel.Sweep(s, 2*profile.Molten, &meter.Rand))
	}
}

// coolingStep is the share of an anneal that runs at one temperature.
const coolingStep = 0.005

func sweep(s *model.State, kernel Kernel, temperature float64, random *rng.Rand) (work int) {
	work = kernel.Sweep(s, temperature, random)
	if s.TakeValid() {
		s.ScalePenalties(relax, relax)
	} else {
		s.ScalePenalties(tighten, ease)
	}
	return work
}

package anneal

import (
	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// A repair takes repairWorkPerUnit for each unit, within these limits.
	repairWorkPerUnit = 200_000
	maxRepairWork     = 40_000_000
	// It raises penalties faster than an anneal, as it cares little for the cost.
	repairTighten = 1.5
	// Refining starts at this share of a typical change, where borders move and
	// regions do not melt, and ends where nearly no uphill move is taken.
	refineHot  = 0.25
	refineCold = 0.05
)

// Repair tries, in bounded work, to make a whole placement valid.
func Repair(s *model.State, random *rng.Rand) {
	if s.Valid() {
		return
	}
	changes, kernel := sampleChanges(s, false, random), NewMoves(s.Model)
	typical := changes[len(changes)/2]
	s.SetPenalties(typical)
	for left := min(repairWorkPerUnit*s.Units(), maxRepairWork); left > 0 && s.BestCost() == model.NoCost; {
		left -= kernel.Sweep(s, refineCold*typical, random)
		s.ScalePenalties(repairTighten, 1)
	}
}

// Refine improves a placement without melting it, for the whole of the meter's
// allowance. It suits problems too large to anneal from the start. Once valid,
// the placement stays so: among many limits, some would always be broken.
func Refine(s *model.State, goal Goal, meter *portfolio.Meter) {
	kernel := NewMoves(s.Model)
	changes := sampleChanges(s, kernel.guided > 0, &meter.Rand)
	typical := changes[len(changes)/2]
	temperatures := Range{Hot: refineHot * typical, Cold: refineCold * min(typical, 2*changes[len(changes)/10])}
	s.SetPenalties(typical)
	for s.BestCost() == model.NoCost {
		if !meter.Spend(sweep(s, kernel, temperatures.Hot, &meter.Rand)) {
			return
		}
	}
	s.Assign(s.Best().At)
	s.SetPenalties(model.Prohibitive)
	cool(s, temperatures, goal, meter, func(temperature float64) int { return kernel.Sweep(s, temperature, &meter.Rand) })
}

package anneal

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	samples = 512
	// A scan cools by scanFactor a step, until the cost has stood still for frozenSteps.
	scanFactor   = 0.8
	maxScanSteps = 120
	frozenSteps  = 3
	// A step ends after sweepsPerStep, or stepShare of the allowance: hot sweeps are slow.
	sweepsPerStep = 6
	stepShare     = 0.015
	// minCooling is the least ratio of hot to cold.
	minCooling = 3
)

// The shares of a scan's whole drop in cost that remain at the temperatures of a [Profile].
const (
	moltenShare = 0.8
	hotShare    = 0.35
	coldShare   = 0.003
)

// Profile is how a problem takes shape as it cools.
type Profile struct {
	// Range is where most of the choices are made.
	Range
	// Molten is hot enough to undo the largest structures too.
	Molten float64
}

// sampleChanges returns, in order, the sizes of the changes in cost of some
// shifts. It holds one tick if none changes anything.
func sampleChanges(s *model.State, guided bool, random *rng.Rand) []float64 {
	var changes []float64
	for tries, work := 0, 0; tries < 64*samples && len(changes) < samples && work < 4*MaxSweepWork; tries++ {
		unit, to := random.IntN(s.Units()), random.IntN(s.Processors)
		if guided {
			to = int(s.At[neighbour(s, unit, random.Uint64()>>32)])
		}
		if to != int(s.At[unit]) {
			if change := s.ShiftCost(unit, to); change != 0 {
				changes = append(changes, math.Abs(float64(change)))
			}
		}
		work += s.TakeWork()
	}
	if changes == nil {
		return []float64{1}
	}
	slices.Sort(changes)
	return changes
}

// Scan finds the temperatures at which a problem takes shape, by cooling it
// quickly. It leaves the state with penalties that suit the problem.
func Scan(s *model.State, kernel Kernel, meter *portfolio.Meter) Profile {
	changes := sampleChanges(s, false, &meter.Rand)
	temperature := changes[len(changes)*9/10]
	s.SetPenalties(temperature)
	var temperatures, costs []float64
	for still, going := 0, true; going && still < frozenSteps && len(costs) < maxScanSteps; temperature *= scanFactor {
		before, sum, sweeps := s.Cost(), 0.0, 0.0
		still++
		for end := meter.Fraction() + stepShare; going && sweeps < sweepsPerStep && meter.Fraction() < end; sweeps++ {
			going = meter.Spend(sweep(s, kernel, temperature, &meter.Rand))
			if sum += float64(s.Cost()) + s.Penalty(); s.Cost() != before {
				still = 0
			}
		}
		temperatures, costs = append(temperatures, temperature), append(costs, sum/sweeps)
		// Below a tick, only penalties still move anything.
		going = going && temperature > 0.1
	}
	where := func(share float64) float64 {
		last := costs[len(costs)-1]
		level := last + float64(share*(slices.Max(costs)-last))
		return temperatures[slices.IndexFunc(costs, func(cost float64) bool { return cost <= level })]
	}
	hot := where(hotShare)
	return Profile{Range{Hot: hot, Cold: min(where(coldShare), hot/minCooling)}, where(moltenShare)}
}

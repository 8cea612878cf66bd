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
	scanFactor    = 0.8
	maxScanSteps  = 120
	frozenSteps   = 3
	sweepsPerStep = 6
	// An anneal is worth its time between the temperatures where these shares of
	// the scan's whole drop in cost remain.
	hotShare  = 0.35
	coldShare = 0.003
	// minCooling is the least ratio of hot to cold.
	minCooling = 3
)

// sampleChanges returns, in order, the sizes of the changes in cost of some
// shifts. It holds one tick if none changes anything.
func sampleChanges(s *model.State, guided bool, random *rng.Rand) []float64 {
	var changes []float64
	for tries, work := 0, 0; tries < 64*samples && len(changes) < samples && work < 4*maxSweepWork; tries++ {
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
func Scan(s *model.State, kernel Kernel, meter *portfolio.Meter) Range {
	changes := sampleChanges(s, false, &meter.Rand)
	temperature := changes[len(changes)*9/10]
	s.SetPenalties(temperature)
	var temperatures, costs []float64
	for still, going := 0, true; going && still < frozenSteps && len(costs) < maxScanSteps; temperature *= scanFactor {
		before, sum := s.Cost(), 0.0
		still++
		for range sweepsPerStep {
			going = meter.Spend(sweep(s, kernel, temperature, &meter.Rand))
			if sum += float64(s.Cost()); s.Cost() != before {
				still = 0
			}
		}
		temperatures, costs = append(temperatures, temperature), append(costs, sum)
		// Below a tick, only penalties still move anything.
		going = going && temperature > 0.1
	}
	where := func(share float64) float64 {
		last := costs[len(costs)-1]
		level := last + float64(share*(slices.Max(costs)-last))
		return temperatures[slices.IndexFunc(costs, func(cost float64) bool { return cost <= level })]
	}
	hot := where(hotShare)
	return Range{Hot: hot, Cold: min(where(coldShare), hot/minCooling)}
}

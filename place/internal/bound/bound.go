// Package bound computes costs that no valid placement can beat. Each bound
// drops some of the rules, so it holds whichever of them a problem has.
package bound

import (
	"cmp"
	"math"
	"slices"

	"github.com/placespan/placespan/place/internal/model"
)

// floatMargin covers the rounding of float sums, relative to their terms.
const floatMargin = 1e-11

// Cheapest puts every unit where its own cost is least, and adds the prices
// that the demand cannot avoid. It takes time in proportion to the input.
func Cheapest(m *model.Model) int64 {
	sum := unavoidable(m)
	for i, costs := range m.Costs {
		least := int64(model.MaxCost)
		for k, cost := range costs {
			if m.Admits(i, k) {
				least = min(least, cost)
			}
		}
		if least < model.MaxCost {
			sum += least * int64(m.Replicas(i))
		}
	}
	return sum
}

// Impossible is the bound of a problem that has no valid placement.
const Impossible = model.MaxCost

// ceiling returns a value that no relaxation exceeds if there is a valid placement.
func ceiling(m *model.Model) float64 {
	sum := float64(m.Offset) + float64(float64(m.LargestCost())*float64(m.Units()))
	for _, price := range m.Prices {
		sum += float64(price)
	}
	for i, cost := range m.MoveCost {
		sum += float64(float64(cost) * float64(m.Replicas(i)))
	}
	return float64(sum*(1+floatMargin)) + 1
}

// leastPrices covers the demand for each resource in two relaxed ways: with
// fractions of the processors of best value, and with as few whole ones as the
// largest would need, at the lowest prices.
func leastPrices(m *model.Model) int64 {
	if m.Prices == nil {
		return 0
	}
	prices := slices.Sorted(slices.Values(m.Prices))
	least := prices[0]
	for r := range m.Resources {
		var demand, whole int64
		for i := range m.Modules() {
			demand += m.LeastDemand(i, r) * int64(m.Replicas(i))
		}
		var offers []offer
		for k, price := range m.Prices {
			if room := min(m.Room(k)[r], demand); room > 0 {
				offers = append(offers, offer{room, float64(price) / float64(room)})
			}
		}
		slices.SortFunc(offers, func(a, b offer) int { return cmp.Compare(b.room, a.room) })
		for k, left := 0, demand; k < len(offers) && left > 0; k++ {
			whole, left = whole+prices[k], left-offers[k].room
		}
		slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(a.rate, b.rate) })
		fractional := 0.0
		for k, left := 0, demand; k < len(offers) && left > 0; k++ {
			fractional, left = fractional+float64(offers[k].rate*float64(min(offers[k].room, left))), left-offers[k].room
		}
		least = max(least, whole, int64(math.Ceil(fractional*(1-floatMargin))))
	}
	return least
}

// offer is a processor's room for one resource, and its price for each tick of that.
type offer struct {
	room int64
	rate float64
}

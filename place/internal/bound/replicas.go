package bound

import (
	"cmp"
	"math"
	"slices"

	"github.com/placespan/placespan/place/internal/model"
)

// unavoidable is the least cost of what the relaxations leave out: the offset, prices and locally routed traffic.
func unavoidable(m *model.Model) int64 {
	return m.Offset + max(leastPrices(m), keptPrices(m)) + strandedTraffic(m)
}

// keptPrices sums the prices of the processors in use today, less the most that
// max_moves can save by emptying them, fractions of them allowed.
func keptPrices(m *model.Model) (kept int64) {
	if m.Prices == nil || m.Current == nil {
		return 0
	}
	running, leaving := make([]int64, m.Processors), m.MaxMoves
	for i, current := range m.Current {
		leaving += int64(max(len(current)-m.Replicas(i), 0))
		for _, k := range current {
			running[k]++
		}
	}
	var used []offer
	for k, count := range running {
		if count > 0 {
			used = append(used, offer{count, float64(m.Prices[k]) / float64(count)})
		}
	}
	slices.SortStableFunc(used, func(a, b offer) int { return cmp.Compare(b.rate, a.rate) })
	sum := 0.0
	for _, processor := range used {
		sum += float64(processor.rate * float64(max(processor.room-leaving, 0)))
		leaving = max(leaving-processor.room, 0)
	}
	return int64(math.Ceil(sum * (1 - floatMargin)))
}

// strandedTraffic charges the locally routed traffic that must leave its
// processor, as one module has more replicas than fit beside all of the other's.
func strandedTraffic(m *model.Model) (cost int64) {
	if m.LocalWeights(0) == nil {
		return 0
	}
	nearest := slices.MinFunc(m.Tiers, func(a, b model.Tier) int { return cmp.Compare(a.Distance, b.Distance) }).Distance
	for i, together := range mostTogether(m) {
		for a, weight := range m.LocalWeights(i) {
			// Only the end with more replicas can have any left over.
			partners := int64(m.Replicas(int(m.Neighbours(i)[a])))
			if stranded := int64(m.Replicas(i)) - together*partners; stranded > 0 {
				cost += weight * stranded * partners * nearest
			}
		}
	}
	return cost
}

// mostTogether returns, by module, at least 1 and no fewer than the replicas that one processor can hold.
func mostTogether(m *model.Model) []int64 {
	largest, most := make([]int64, m.Resources), make([]int64, m.Modules())
	for c, capacity := range m.Capacity {
		largest[c%m.Resources] = max(largest[c%m.Resources], capacity)
	}
	for i := range most {
		most[i] = int64(m.Replicas(i))
		for r, room := range largest {
			if demand := m.LeastDemand(i, r); demand > 0 {
				most[i] = min(most[i], max(room/demand, 1))
			}
		}
	}
	for _, set := range m.Apart {
		for _, i := range set.Modules {
			most[i] = 1
		}
	}
	return most
}

package bound

import (
	"slices"

	"github.com/placespan/placespan/place/internal/model"
)

// Nearby bounds a model without replicas whose processors hold few modules each:
// not all of a module's neighbours fit beside it, so the lighter ones go farther.
// For any processor, one of the vantage points must have the others at least as near.
func Nearby(m *model.Model, vantagePoints []int) int64 {
	busiest := 0
	for i := range m.Modules() {
		busiest = max(busiest, len(m.Weights(i)))
	}
	slots := mostUnits(m)
	if slots == 0 || slots > busiest || len(vantagePoints) == 0 {
		return m.Offset
	}
	// reach[j] is the least distance to the module's j-th nearest neighbour. Those on its own processor cost nothing.
	reach := make([]int64, busiest)
	for j, nearest := slots-1, nearestOthers(m, vantagePoints); j < busiest; j++ {
		reach[j] = nearest[min((j+1)/slots, len(nearest))-1]
	}
	var sum int64
	var weights []int64
	for i := range m.Modules() {
		weights = append(weights[:0], m.Weights(i)...)
		slices.Sort(weights)
		for j, weight := range weights {
			sum += weight * reach[len(weights)-1-j]
		}
	}
	if m.Symmetric {
		sum = (sum + 1) / 2 // both ends hold each edge
	}
	return m.Offset + sum
}

// mostUnits returns a number of units that no processor can exceed.
func mostUnits(m *model.Model) int {
	most := int64(m.Units())
	for r := range m.Resources {
		least, room := int64(model.Unlimited), int64(0)
		for i := range m.Modules() {
			least = min(least, m.LeastDemand(i, r))
		}
		for k := range m.Processors {
			room = max(room, m.Room(k)[r])
		}
		if least > 0 {
			most = min(most, room/least)
		}
	}
	return int(most)
}

// nearestOthers returns the least distance from a processor to its nearest other one, its second nearest, and so on.
func nearestOthers(m *model.Model, vantagePoints []int) []int64 {
	least, row := slices.Repeat([]int64{m.MaxDistance}, m.Processors-1), make([]int64, 0, m.Processors)
	for _, from := range vantagePoints {
		row = row[:0]
		for to := range m.Processors {
			if to != from {
				row = append(row, m.Distance(from, to))
			}
		}
		slices.Sort(row)
		for j, distance := range row {
			least[j] = min(least[j], distance)
		}
	}
	return least
}

package bound

import (
	"cmp"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/model"
)

// independent is the relaxation in which every unit takes its cheapest estimate.
type independent struct {
	*model.Model
	costs []float64
}

func newIndependent(m *model.Model, meter *portfolio.Meter) independent {
	return independent{m, estimates(m, meter)}
}

func (r independent) work() int { return len(r.costs) * (1 + 2*r.Resources) }

func (r independent) solve(prices Prices, choice []int) (sum float64) {
	for i := range choice {
		least := math.Inf(1)
		for k, cost := range r.costs[i*r.Processors:][:r.Processors] {
			if cost < least {
				if cost += prices.Charge(r.Model, i, k); cost < least {
					choice[i], least = k, cost
				}
			}
		}
		sum += float64(least * float64(r.Replicas(i)))
	}
	return sum
}

func (r independent) regrets(prices Prices) []float64 {
	regrets := slices.Clone(r.costs)
	for i := range r.Modules() {
		row := regrets[i*r.Processors:][:r.Processors]
		for k := range row {
			row[k] += prices.Charge(r.Model, i, k)
		}
		lower(row)
	}
	return regrets
}

// lower takes the least of the values from each, and returns it.
func lower[T float32 | float64](values []T) T {
	least := values[0]
	for _, v := range values {
		if v < least {
			least = v
		}
	}
	for i := range values {
		values[i] -= least
	}
	return least
}

// estimates returns, by module and processor, a cost such that no placement
// costs less than the sum of its units' estimates: +Inf where a unit cannot be,
// else its own cost and its share of the least that its pairs can cost (Gilmore
// 1962, Lawler 1963). It returns nil if the meter runs out.
func estimates(m *model.Model, meter *portfolio.Meter) []float64 {
	partners, slots := sortedPartners(m), slots(m)
	costs := make([]float64, m.Modules()*m.Processors)
	share := 1.0
	if m.Symmetric {
		share = 0.5 // both ends hold the weight of both directions
	}
	var nearest []batch
	for k := range m.Processors {
		if partners != nil {
			nearest = nearestSlots(m, k, slots, nearest[:0])
		}
		for i := range m.Modules() {
			cost, work := math.Inf(1), 20
			if m.Admits(i, k) {
				cost = float64(m.OwnCost(i, k)) + float64(0.5*float64(m.CheapestTableCost(i, k)))
				if partners != nil {
					cost += float64(share * float64(leastProduct(partners[i], nearest)))
					work += 4 * len(partners[i])
				}
			}
			if m.HasTables() {
				work += m.Processors * len(m.Neighbours(i))
			}
			if costs[i*m.Processors+k] = cost; !meter.Spend(work) {
				return nil
			}
		}
		meter.Spend(50 * len(nearest))
	}
	return costs
}

// batch is so many partners of one weight, or so many slots at one distance.
type batch struct {
	value int64
	count int
}

// sortedPartners lists each module's partners, heaviest first. It is nil without weights.
func sortedPartners(m *model.Model) [][]batch {
	if m.Weights(0) == nil {
		return nil
	}
	partners := make([][]batch, m.Modules())
	for i := range partners {
		for a, weight := range m.Weights(i) {
			partners[i] = append(partners[i], batch{weight, m.Partners(i, int(m.Neighbours(i)[a]))})
		}
		slices.SortFunc(partners[i], func(a, b batch) int { return cmp.Compare(b.value, a.value) })
	}
	return partners
}

// slots returns the most units that each processor can hold.
func slots(m *model.Model) []int {
	slots := slices.Repeat([]int{m.Units()}, m.Processors)
	sums := make([]int64, 0, m.Units())
	for r := range m.Resources {
		sums = sums[:0]
		for i := range m.Modules() {
			sums = append(sums, slices.Repeat([]int64{leastDemand(m, i, r)}, m.Replicas(i))...)
		}
		slices.Sort(sums)
		for unit := 1; unit < len(sums); unit++ {
			sums[unit] += sums[unit-1]
		}
		for k := range slots {
			fitting, _ := slices.BinarySearch(sums, m.Room(k)[r]+1)
			slots[k] = min(slots[k], fitting)
		}
	}
	return slots
}

// nearestSlots lists the slots left for the partners of a unit on processor k, nearest first.
func nearestSlots(m *model.Model, k int, slots []int, nearest []batch) []batch {
	for l, count := range slots {
		if l == k {
			count--
		}
		if count > 0 {
			nearest = append(nearest, batch{m.Distance(k, l), count})
		}
	}
	slices.SortFunc(nearest, func(a, b batch) int { return cmp.Compare(a.value, b.value) })
	return nearest
}

// leastProduct gives the heaviest partners the nearest slots.
func leastProduct(partners, nearest []batch) (sum int64) {
	var slot batch
	for _, partner := range partners {
		for partner.count > 0 && (slot.count > 0 || len(nearest) > 0) {
			if slot.count == 0 {
				slot, nearest = nearest[0], nearest[1:]
			}
			taken := min(partner.count, slot.count)
			sum += partner.value * int64(taken) * slot.value
			partner.count, slot.count = partner.count-taken, slot.count-taken
		}
	}
	return sum
}

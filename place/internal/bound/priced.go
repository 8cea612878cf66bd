package bound

import (
	"math"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// maxCells limits the table of estimates to 16 MiB.
	maxCells = 1 << 21
	maxSteps = 600
	// The step halves after so many steps without a better bound.
	patience = 15
	// Steps aim this share above the best bound, or at a known answer if that is nearer.
	aimShare = 0.1
)

// Priced is the Lagrangian bound: capacities are replaced by prices on their
// use, found by subgradient steps, and every unit takes its cheapest estimate.
// The cost of a known answer, or model.NoCost, guides the steps. It returns 0 if
// the problem is too large, or the meter runs out too soon.
func Priced(m *model.Model, known int64, meter *portfolio.Meter) int64 {
	if m.Modules()*m.Processors > maxCells || !meter.Spend(0) {
		return 0
	}
	costs := estimates(m, meter)
	if costs == nil {
		return 0
	}
	d := dual{Model: m, costs: costs, price: make([]float64, len(m.Capacity)), excess: make([]float64, len(m.Capacity))}
	fixed := m.Offset + leastPrices(m)
	best, rate, stale := 0.0, 2.0, 0
	for range maxSteps {
		value := d.evaluate()
		if stale++; value > best {
			best, stale = value, 0
		} else if stale%patience == 0 {
			rate /= 2
		}
		aim := min(float64(known-fixed), float64(best*(1+aimShare))+1)
		if best >= aim || !d.step(rate*(aim-value)) || !meter.Spend(len(costs)*(1+2*m.Resources)) {
			break
		}
	}
	return fixed + int64(math.Ceil(min(best, model.MaxCost)))
}

// dual holds a price for each capacity, and by how much the cheapest choices exceed it.
type dual struct {
	*model.Model
	costs         []float64
	price, excess []float64
}

// evaluate returns the bound at the present prices, and sets the excesses.
func (d *dual) evaluate() float64 {
	var paid, refunded float64
	for c, capacity := range d.Capacity {
		d.excess[c] = -float64(capacity)
		refunded += float64(d.price[c] * float64(capacity))
	}
	for i := range d.Modules() {
		best, least := d.cheapest(i)
		replicas := float64(d.Replicas(i))
		paid += float64(least * replicas)
		for r, amount := range d.Demand(i, best) {
			d.excess[best*d.Resources+r] += float64(float64(amount) * replicas)
		}
	}
	return float64(paid*(1-floatMargin)) - float64(refunded*(1+floatMargin))
}

func (d *dual) cheapest(module int) (best int, least float64) {
	least = math.Inf(1)
	for k, cost := range d.costs[module*d.Processors:][:d.Processors] {
		if cost >= least {
			continue
		}
		for r, amount := range d.Demand(module, k) {
			cost += float64(d.price[k*d.Resources+r] * float64(amount))
		}
		if cost < least {
			best, least = k, cost
		}
	}
	return best, least
}

// step moves the prices so as to gain about the given amount. Each excess counts
// relative to its capacity, so that units do not matter. It reports whether any price can move.
func (d *dual) step(gain float64) bool {
	norm := 0.0
	for c, excess := range d.excess {
		if excess < 0 && d.price[c] == 0 {
			d.excess[c] = 0
		}
		d.excess[c] /= float64(d.Capacity[c] + 1)
		norm += float64(d.excess[c] * d.excess[c])
	}
	if norm == 0 {
		return false
	}
	for c, excess := range d.excess {
		d.price[c] = max(d.price[c]+gain/norm*excess/float64(d.Capacity[c]+1), 0)
	}
	return true
}

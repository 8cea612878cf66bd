package bound

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// maxCells limits the table of estimates to 16 MiB.
	maxCells = 1 << 21
	maxSteps = 600
	// Steps aim at a reach above the best bound, at first this share of it. The reach
	// grows when it is half met, and shrinks after so many steps without a gain.
	reachShare = 0.2
	lengthen   = 1.2
	shorten    = 0.7
	patience   = 8
)

// relaxation is a problem without capacities, but with prices on their use.
type relaxation interface {
	// solve sets each module's best processor, and returns at most their cost, prices included.
	solve(prices Prices, choice []int) float64
	// regrets returns, by module and processor, how much more the last
	// solution would cost with the module there: +Inf where it cannot be.
	regrets(prices Prices) []float64
	// work is that of one solve.
	work() int
}

// Prices holds a price for each tick of each capacity, indexed like those.
type Prices []float64

// Charge returns what a unit of the module pays on processor k.
func (p Prices) Charge(m *model.Model, module, k int) (charge float64) {
	for r, amount := range m.Demand(module, k) {
		charge += float64(p[k*m.Resources+r] * float64(amount))
	}
	return charge
}

// Dual is a bound, and what finding it has taught about good placements.
type Dual struct {
	Bound int64
	// Prices and Regrets are nil if the meter ran out first. Regrets gives, by
	// module and processor, how far the bound rises with the module there.
	Prices  Prices
	Regrets []float64
	// Forest is set if the regrets account for the edges in full.
	Forest *model.Forest
}

// Priced is the Lagrangian bound: capacities are replaced by prices on their
// use, found by subgradient steps. The cost of a known answer, or model.NoCost,
// guides the steps. The bound is 0 if the problem is too large for it.
func Priced(m *model.Model, known int64, meter *portfolio.Meter) (dual Dual) {
	if m.Modules()*m.Processors > maxCells || !meter.Spend(0) {
		return dual
	}
	var relaxed relaxation
	if dual.Forest = suitableForest(m); dual.Forest != nil {
		relaxed = newTrees(m, dual.Forest, meter)
	} else {
		relaxed = newIndependent(m, meter)
	}
	if !meter.Spend(0) {
		return Dual{}
	}
	a := ascent{Model: m, relaxed: relaxed, price: make(Prices, len(m.Capacity)), excess: make([]float64, len(m.Capacity)), choice: make([]int, m.Modules())}
	fixed := unavoidable(m)
	best, reach, stale := 0.0, 0.0, 0
	dual.Prices = slices.Clone(a.price)
	for step := range maxSteps {
		value := a.evaluate()
		if step == 0 {
			reach = min(float64(value*reachShare)+1, float64(known-fixed)-value)
		}
		if stale++; value > best {
			if value > best+float64(reach/2) {
				reach = float64(reach * lengthen)
			}
			best, stale = value, 0
			copy(dual.Prices, a.price)
		} else if stale%patience == 0 {
			reach = float64(reach * shorten)
		}
		if best >= float64(known-fixed) || reach < floatMargin*best || !a.step(best+reach-value) || !meter.Spend(relaxed.work()) {
			break
		}
	}
	relaxed.solve(dual.Prices, a.choice)
	dual.Bound, dual.Regrets = fixed+int64(math.Ceil(min(best, model.MaxCost))), relaxed.regrets(dual.Prices)
	return dual
}

// ascent holds a price for each capacity, and by how much the cheapest choices exceed it.
type ascent struct {
	*model.Model
	relaxed relaxation
	price   Prices
	excess  []float64
	choice  []int
}

// evaluate returns the bound at the present prices, and sets the excesses.
func (d *ascent) evaluate() float64 {
	paid, refunded := d.relaxed.solve(d.price, d.choice), 0.0
	for c, capacity := range d.Capacity {
		d.excess[c] = -float64(capacity)
		refunded += float64(d.price[c] * float64(capacity))
	}
	for i, k := range d.choice {
		for r, amount := range d.Demand(i, k) {
			d.excess[k*d.Resources+r] += float64(amount * int64(d.Replicas(i)))
		}
	}
	return float64(paid*(1-floatMargin)) - float64(refunded*(1+floatMargin))
}

// step moves the prices so as to gain about the given amount. Each excess counts
// relative to its capacity, so that units do not matter. It reports whether any price can move.
func (d *ascent) step(gain float64) bool {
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

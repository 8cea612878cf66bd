package bound

import (
	"math"
	"slices"

	"github.com/placespan/placespan/place/internal/ascent"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// maxCells limits the table of estimates to 16 MiB.
	maxCells = 1 << 21
	// The first steps aim at reachShare above the bound without prices.
	reachShare = 0.2
	// Steps end when they aim at less than settledShare of the bound.
	settledShare = 1e-6
	// Where a problem is made of cost tables, certainWork for each of their cells
	// is granted whatever the budget. It buys a few steps, for less than reading took.
	certainWork = 10
)

var pricePace = ascent.Pace{Steps: 600, Patience: 8, Momentum: 0.5}

// relaxation is a node without capacities, but with a charge on each cell.
type relaxation interface {
	// ties returns how many multipliers of its own it has.
	ties() int
	// solve sets each kind's best cell and the slope by the ties, and returns at most the cost, charges included.
	solve(charges, ties, slope []float64, choice []int) (cost float64, work int)
	// regrets sets, by cell, how much more the last solution would cost with a unit there.
	regrets(charges, regrets []float64) (work int)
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
	// Prices and Regrets are nil if the budget ran out first. Regrets gives, by
	// module and processor, how far the bound rises with the module there.
	Prices  Prices
	Regrets []float64
	// Forest is set if the regrets account for the edges in full.
	Forest *model.Forest

	source *priced
}

// Favourites returns each module's processor of least regret.
func (d Dual) Favourites(processors int) (at []int32) {
	for regrets := range slices.Chunk(d.Regrets, processors) {
		at = append(at, int32(slices.Index(regrets, slices.Min(regrets))))
	}
	return at
}

// Takes reports whether a problem is small enough for [Priced].
func Takes(m *model.Model) bool { return m.Modules()*m.Processors <= maxCells }

// Priced is the Lagrangian bound: capacities are replaced by prices on their
// use, found by subgradient steps. The cost of a known answer, or model.NoCost,
// guides the steps. The bound is 0 if the problem is too large for it.
func Priced(m *model.Model, known int64, budget ascent.Budget) (dual Dual) {
	if !Takes(m) {
		return dual
	}
	if m.HasTables() && suitsTrees(m) {
		budget = &granted{budget, certainWork * m.Arcs() / 2 * m.Processors * m.Processors}
	}
	if !budget.Spend(0) {
		return dual
	}
	twins := m.TwinModules()
	root := newNode(m, twins)
	if root.Stranded() {
		return Dual{Bound: Impossible}
	}
	// Where most modules have twins, it gains more to treat them as one.
	if suitsTrees(m) && 2*len(twins) > m.Modules() {
		if t := newTrees(newNode(m, singly(m)), budget); t != nil {
			if dual = price(t.Node, t, known, budget); m.HasTables() || t.Chords == nil || dual.source == nil {
				return dual
			}
		}
	}
	if e := newEstimator(root); e.estimate(budget) {
		if other := price(e.Node, e, known, budget); other.Bound > dual.Bound || dual.source == nil {
			return other
		}
	}
	return dual
}

// granted is a budget that allows some work even if it has run out.
type granted struct {
	ascent.Budget
	left int
}

func (g *granted) Spend(work int) bool {
	g.left -= work
	return g.Budget.Spend(work) || g.left > 0
}

// priced is the dual function of prices. Its multipliers are the price of each
// whole capacity, so that units do not matter, and then the relaxation's ties.
type priced struct {
	*Node
	relaxed     relaxation
	multipliers ascent.Ascent
	prices      Prices
	charges     []float64 // by cell
	choice      []int     // by kind
}

func price(n *Node, relaxed relaxation, known int64, budget ascent.Budget) Dual {
	p := &priced{Node: n, relaxed: relaxed, prices: make(Prices, len(n.Capacity)), charges: make([]float64, n.cells), choice: make([]int, len(n.Kinds))}
	p.multipliers.At, p.multipliers.Free = make([]float64, len(n.Capacity)+relaxed.ties()), len(n.Capacity)
	fixed := unavoidable(n.Model)
	enough := min(float64(known-1-fixed), ceiling(n.Model))
	value := p.multipliers.Climb(p.evaluate, ascent.Pace{Steps: 1, Patience: 1}, enough, 0, budget)
	p.multipliers.Reach = min(float64(value*reachShare), enough-value) + 1
	value = p.multipliers.Climb(p.evaluate, pricePace, enough, settledShare*value, budget)

	if value > ceiling(n.Model) {
		return Dual{Bound: Impossible}
	}
	regrets := make([]float64, n.cells)
	budget.Spend(relaxed.regrets(p.charges, regrets))
	dual := Dual{Bound: fixed + ticks(value), Prices: p.prices, Regrets: slices.Repeat([]float64{math.Inf(1)}, n.Modules()*n.Processors), source: p}
	if t, exact := relaxed.(*trees); exact {
		dual.Forest = t.Forest
	}
	for _, kind := range n.Kinds {
		for u, unit := range kind.Units {
			if module := n.ModuleOf(int(unit)); u == 0 || module != n.ModuleOf(int(kind.Units[u-1])) {
				for place, k := range kind.Open {
					dual.Regrets[module*n.Processors+int(k)] = regrets[kind.first+place]
				}
			}
		}
	}
	return dual
}

// ticks rounds a bound up to a cost.
func ticks(value float64) int64 { return int64(math.Ceil(max(min(value, model.MaxCost), 0))) }

func (p *priced) evaluate(at, slope []float64) (value float64, work int) {
	refunded := 0.0
	for c, capacity := range p.Capacity {
		p.prices[c], slope[c] = at[c]/float64(capacity+1), -float64(capacity)
		refunded += float64(p.prices[c] * float64(capacity))
	}
	for c := range p.Kinds {
		kind := &p.Kinds[c]
		for place, k := range kind.Open {
			p.charges[kind.first+place] = p.prices.Charge(p.Model, kind.module, int(k))
		}
	}
	paid, work := p.relaxed.solve(p.charges, at[p.multipliers.Free:], slope[p.multipliers.Free:], p.choice)
	for c, cell := range p.choice {
		kind := &p.Kinds[c]
		k := int(kind.Open[cell-kind.first])
		for r, amount := range p.Demand(kind.module, k) {
			slope[k*p.Resources+r] += float64(amount * int64(kind.Left()))
		}
	}
	for c, capacity := range p.Capacity {
		slope[c] /= float64(capacity + 1)
	}
	return difference(paid, refunded), work + p.cells*(2+p.Resources)
}

// difference returns a value not above a - b, whatever their sums lost in rounding.
func difference(a, b float64) float64 {
	return a - b - float64(floatMargin*(math.Abs(a)+math.Abs(b)))
}

package bound

import (
	"math"
	"slices"

	"github.com/placespan/placespan/place/internal/ascent"
)

// assigned lets units leave the rule that each is placed once. The multiplier of
// a kind is the reward for placing one, and a processor earns that less the estimate.
type assigned struct {
	*estimator
	// margins holds each kind's reward less its least estimate, which changes less between nodes.
	margins, least []float64
	committed      float64
}

func newAssigned(e *estimator, d Dual) *assigned {
	a := &assigned{estimator: e, margins: make([]float64, len(e.Kinds)), least: make([]float64, len(e.Kinds))}
	for c, cell := range d.source.choice {
		a.margins[c] = e.costs[cell] + d.source.charges[cell] - slices.Min(e.Kinds[c].row(e.costs))
	}
	return a
}

func (a *assigned) on(n *Node) side {
	return &assigned{estimator: newEstimator(n), margins: slices.Clone(a.margins), least: make([]float64, len(n.Kinds))}
}

func (a *assigned) enter(p *Packed, budget ascent.Budget) bool {
	if !a.estimate(budget) {
		return false
	}
	committed, _ := a.Committed()
	a.committed, p.multipliers.At, p.multipliers.Free = float64(committed), resized(p.multipliers.At, len(a.Kinds)), len(a.Kinds)
	copy(p.multipliers.At, a.margins)
	for c := range a.Kinds {
		if kind := &a.Kinds[c]; kind.Left() > 0 {
			a.least[c] = lower(kind.row(a.costs))
			p.multipliers.At[c] *= math.Sqrt(float64(kind.Left()))
		}
	}
	return true
}

func (a *assigned) leave(p *Packed) {
	for c := range a.Kinds {
		if left := a.Kinds[c].Left(); left > 0 {
			a.margins[c] = p.multipliers.At[c] / math.Sqrt(float64(left))
		}
	}
}

// evaluate scales each multiplier by the root of its kind's size, so that steps treat all units alike.
func (a *assigned) evaluate(p *Packed, at, slope []float64) (value float64, work int) {
	rewards := a.committed
	for c := range a.Kinds {
		if kind := &a.Kinds[c]; kind.Left() > 0 {
			margin, profits := at[c]/math.Sqrt(float64(kind.Left())), kind.row(p.profits)
			rewards += float64((a.least[c] + margin) * float64(kind.Left()))
			for place, cost := range kind.row(a.costs) {
				profits[place] = margin - cost
			}
		}
	}
	earned, work := p.pack()
	for c := range a.Kinds {
		if slope[c] = float64(a.Kinds[c].Left()); slope[c] > 0 {
			scale := math.Sqrt(slope[c])
			for _, kept := range a.Kinds[c].row(p.kept) {
				slope[c] -= kept
			}
			slope[c] /= scale
		}
	}
	return difference(rewards, earned), work + 2*a.cells + 20*len(a.Kinds)
}

func (a *assigned) regrets(*Packed) int { return 0 }

// coupled lets the forest and the knapsacks choose apart. The multiplier of a
// cell is what the forest pays for it, and what the knapsack earns.
type coupled struct {
	*trees
	// stored holds the multipliers by module and processor, and then the ties.
	stored []float64
	choice []int
}

func newCoupled(t *trees, d Dual) *coupled {
	c := &coupled{trees: t, stored: make([]float64, len(d.Regrets)), choice: make([]int, len(t.Kinds))}
	// Prices are a good start, but on every cell they would fill the knapsacks with items that nobody wants.
	for cell, regret := range d.Regrets {
		c.stored[cell] = max(d.Prices.Charge(t.Model, cell/t.Processors, cell%t.Processors)-float64(regret/2), 0)
	}
	c.stored = append(c.stored, d.source.multipliers.At[d.source.multipliers.Free:]...)
	return c
}

func (c *coupled) on(n *Node) side {
	return &coupled{trees: c.trees.on(n), stored: slices.Clone(c.stored), choice: make([]int, len(n.Kinds))}
}

func (c *coupled) enter(p *Packed, _ ascent.Budget) bool {
	p.multipliers.At, p.multipliers.Free = p.multipliers.At[:0], c.cells
	for i := range c.Kinds {
		for _, k := range c.Kinds[i].Open {
			p.multipliers.At = append(p.multipliers.At, float64(c.stored[i*c.Processors+int(k)]*float64(c.Kinds[i].Left())))
		}
	}
	p.multipliers.At = append(p.multipliers.At, c.stored[len(c.own):]...)
	return true
}

func (c *coupled) leave(p *Packed) {
	for i := range c.Kinds {
		if kind := &c.Kinds[i]; kind.Left() > 0 {
			for place, k := range kind.Open {
				c.stored[i*c.Processors+int(k)] = p.multipliers.At[kind.first+place]
			}
		}
	}
	copy(c.stored[len(c.own):], p.multipliers.At[p.multipliers.Free:])
}

func (c *coupled) evaluate(p *Packed, at, slope []float64) (value float64, work int) {
	copy(p.profits, at)
	paid, work := c.solve(p.profits, at[p.multipliers.Free:], slope[p.multipliers.Free:], c.choice)
	earned, packWork := p.pack()
	for cell, kept := range p.kept {
		slope[cell] = -kept
	}
	for i, cell := range c.choice {
		slope[cell] += float64(c.Kinds[i].Left())
	}
	return difference(paid+c.fixed(), earned), work + packWork
}

// fixed returns the costs that neither the forest nor the knapsacks count.
func (c *coupled) fixed() float64 {
	sum := c.Offset
	for k, price := range c.Prices {
		if c.Held[k] > 0 {
			sum += price
		}
	}
	return float64(sum)
}

func (c *coupled) regrets(p *Packed) int { return c.trees.regrets(nil, p.Regrets) }

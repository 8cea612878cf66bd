package bound

import (
	"math"
	"slices"

	"github.com/placespan/placespan/place/internal/ascent"
	"github.com/placespan/placespan/place/internal/model"
)

// The root's ascent comes in rounds, each going on from the last. Any other
// node starts from multipliers that are nearly right.
var (
	rootPace     = ascent.Pace{Steps: 100, Patience: 25, Momentum: 0.9}
	branchPace   = ascent.Pace{Steps: 25, Patience: 5, Momentum: 0.7}
	estimatePace = ascent.Pace{Steps: 3, Patience: 1, Momentum: 0.3}
)

const (
	// rootSettled is the share of the gap under which the root's reach ends its ascent.
	rootSettled = 0.003
	// recent is the weight of the last solution in the mean of all.
	recent = 0.1
)

// Packed is the Lagrangian bound in which each processor keeps its capacity, and
// takes the units that pay it best: a knapsack. It is stronger than prices where
// a processor holds few units, and it serves every node of a branch and bound.
type Packed struct {
	*Node
	// Regrets gives, by cell, how far the last bound rises with a unit there.
	Regrets []float64

	side  side
	sacks []knapsack // by processor
	worth []float64  // by processor, what its knapsack takes off the bound
	// profits is what a unit pays its processor, kept how many the knapsacks
	// took, and usual how many they have taken of late. All are by cell.
	profits, kept, usual []float64
	ceiling              float64
	multipliers          ascent.Ascent
}

// side is what units do in answer to the processors' knapsacks.
type side interface {
	// enter readies the multipliers for the node, and reports whether the budget sufficed.
	enter(p *Packed, budget ascent.Budget) bool
	// leave keeps the multipliers for later nodes.
	leave(p *Packed)
	evaluate(p *Packed, at, slope []float64) (value float64, work int)
	// regrets sets the side's part of them.
	regrets(p *Packed) (work int)
	// on returns a side with the same multipliers for another node of the same kinds.
	on(n *Node) side
}

// Packed goes on from a bound by prices, at the root. It returns nil if there was none.
func (d Dual) Packed() *Packed {
	if d.source == nil {
		return nil
	}
	p := newPacked(d.source.Node)
	switch relaxed := d.source.relaxed.(type) {
	case *trees:
		p.side = newCoupled(relaxed, d)
	case *estimator:
		p.side = newAssigned(relaxed, d)
	}
	return p
}

func newPacked(n *Node) *Packed {
	return &Packed{Node: n, ceiling: ceiling(n.Model), sacks: make([]knapsack, n.Processors), worth: make([]float64, n.Processors)}
}

// Fresh returns a bound that starts from these multipliers, for another
// goroutine. Nothing is placed there, and the caller must open processors.
func (p *Packed) Fresh() *Packed {
	f := newPacked(p.fresh())
	f.side = p.side.on(f.Node)
	return f
}

// Estimated reports whether the bound knows some edges only by estimates, which
// tighten as units are placed rather than by further steps.
func (p *Packed) Estimated() bool {
	_, assigned := p.side.(*assigned)
	return assigned && slices.ContainsFunc(p.Kinds, func(kind Kind) bool {
		return kind.Left() > 0 && slices.ContainsFunc(p.Neighbours(kind.module), func(j int32) bool { return p.left[j] > 0 })
	})
}

// Slack returns by how much a bound can rise before no cost under the cutoff is left.
func (p *Packed) Slack(bound float64, cutoff int64) float64 {
	return min(float64(float64(cutoff-1)*(1+floatMargin/16)), p.ceiling) - bound
}

// Root takes one round of steps at the root, and reports whether another may gain.
func (p *Packed) Root(cutoff int64, budget ascent.Budget) (bound float64, rising bool) {
	bound = p.raise(rootPace, cutoff, p.multipliers.Reach, budget)
	return bound, p.multipliers.Reach > rootSettled*min(p.Slack(bound, cutoff), bound+1) && p.multipliers.Moving
}

// Branch bounds a node under the root.
func (p *Packed) Branch(cutoff int64, budget ascent.Budget) float64 {
	if p.Estimated() {
		return p.raise(estimatePace, cutoff, 0, budget)
	}
	return p.raise(branchPace, cutoff, 0, budget)
}

// raise returns a bound on the node, whose open processors must all have room, and
// sets the regrets unless the bound leaves no slack. A reach of 0 aims at the cutoff.
func (p *Packed) raise(pace ascent.Pace, cutoff int64, reach float64, budget ascent.Budget) float64 {
	p.number()
	for _, values := range []*[]float64{&p.Regrets, &p.profits, &p.kept, &p.usual} {
		*values = resized(*values, p.cells)
		clear(*values)
	}
	if !p.side.enter(p, budget) {
		return 0
	}
	enough, first := p.Slack(0, cutoff), true
	bound := p.multipliers.Climb(func(at, slope []float64) (float64, int) {
		value, work := p.side.evaluate(p, at, slope)
		if first && reach == 0 {
			if p.multipliers.Reach = enough - value + 1; cutoff == model.NoCost {
				p.multipliers.Reach = min(p.multipliers.Reach, math.Abs(value)+1)
			}
		}
		if first {
			// The cutoff may have fallen since the last round.
			p.multipliers.Reach, first = min(p.multipliers.Reach, enough-value+1), false
		}
		return value, work
	}, pace, enough, 0, budget)
	if p.side.leave(p); bound <= enough {
		budget.Spend(p.side.regrets(p))
		p.addPackingRegrets(budget)
	}
	return bound
}

// pack fills the knapsacks at the present profits, and returns what they earn beyond the processors' prices.
func (p *Packed) pack() (earned float64, work int) {
	for k := range p.sacks {
		p.sacks[k].reset(p.Node, k)
	}
	for c := range p.Kinds {
		kind := &p.Kinds[c]
		for place, profit := range kind.row(p.profits) {
			if profit > 0 && kind.Left() > 0 {
				k := int(kind.Open[place])
				p.sacks[k].offer(kind.first+place, kind.Left(), p.Demand(kind.module, k), profit)
			}
		}
	}
	clear(p.kept)
	for k := range p.sacks {
		profit, sackWork := p.sacks[k].solve()
		p.worth[k], work = max(float64(profit*(1+floatMargin))-p.Opening(k), 0), work+sackWork+20
		if earned += p.worth[k]; p.worth[k] > 0 {
			for i := range p.sacks[k].items {
				item := &p.sacks[k].items[i]
				p.kept[item.cell] = float64(item.kept)
			}
		}
	}
	for cell, kept := range p.kept {
		p.usual[cell] += float64(recent * (kept - p.usual[cell]))
	}
	return earned, work + 3*p.cells
}

// addPackingRegrets adds what each knapsack loses if it must take a unit.
func (p *Packed) addPackingRegrets(budget ascent.Budget) {
	for c := range p.Kinds {
		kind, work := &p.Kinds[c], 0
		for place := 0; place < len(kind.Open) && kind.Left() > 0; place++ {
			k, cell := int(kind.Open[place]), kind.first+place
			others := min(p.sacks[k].beside(p.Demand(kind.module, k)), p.worth[k]+p.Opening(k))
			p.Regrets[cell] += max(difference(p.worth[k]+p.Opening(k), p.profits[cell]+others), 0)
			work += 15 + 3*len(p.sacks[k].items)
		}
		if !budget.Spend(work) {
			return
		}
	}
}

// RegretsOf returns a kind's regrets, beside its open processors at the last bound.
func (p *Packed) RegretsOf(kind *Kind) []float64 { return kind.row(p.Regrets) }

// UsualOf returns how many of a kind's units each of those processors took on average.
func (p *Packed) UsualOf(kind *Kind) []float64 { return kind.row(p.usual) }

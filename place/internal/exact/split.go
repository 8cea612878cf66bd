package exact

import (
	"slices"

	"github.com/placespan/placespan/place/internal/bound"
)

// fork is a choice on the way to the node in hand: a unit of a kind went to a processor.
type fork struct {
	kind      *bound.Kind
	processor int32
	// trail is the trail's length before the choice.
	trail int
	// rest is the share of the whole that lies under the other processors. It is 0
	// if there are none, or if another prover has taken them over.
	rest float64
}

// Spare returns the share of the whole search that [Prover.Split] would hand over.
func (p *Prover) Spare() float64 {
	if depth := p.spareDepth(); depth >= 0 {
		return p.path[depth].rest
	}
	return 0
}

func (p *Prover) spareDepth() int {
	return slices.IndexFunc(p.path, func(f fork) bool { return f.rest > 0 })
}

// Split hands the highest branch that a paused prover has yet to take, if it has
// any to spare, to a new one. The two may then advance at the same time.
func (p *Prover) Split() *Prover {
	depth := p.spareDepth()
	node := p.node.Fresh()
	for c := range node.Kinds {
		node.Kinds[c].Open = p.node.Kinds[c].Open
	}
	for _, was := range slices.Backward(p.trail[p.path[depth].trail:]) {
		node.Kinds[was.kind.Index].Open = was.open
	}
	for c := range node.Kinds {
		node.Kinds[c].Open = slices.Clone(node.Kinds[c].Open)
	}
	helper := &Prover{node: node, twin: p.twin, weight: p.weight, rooted: true}
	for _, f := range p.path[:depth] {
		helper.path = append(helper.path, fork{kind: &node.Kinds[f.kind.Index], processor: f.processor})
	}
	taken := p.path[depth]
	p.path[depth].rest = 0
	helper.begin(func() { helper.takeOver(&node.Kinds[taken.kind.Index], taken.processor, taken.rest) })
	return helper
}

// takeOver follows the path, and explores all there but the choice of processor k for a kind.
func (p *Prover) takeOver(kind *bound.Kind, k int32, share float64) {
	for _, f := range p.path {
		if p.node.Place(f.kind, int(f.processor)); !p.Spend(p.node.TakeWork()) {
			return
		}
	}
	p.bar(kind, k)
	p.explore(share)
}

package exact

import (
	"math"
	"slices"

	"github.com/placespan/placespan/place/internal/bound"
)

// A kind's doubt is the share of late solutions that put it elsewhere than on its favourite, within these limits.
const (
	leastDoubt = 0.05
	fullDoubt  = 0.5
)

// keep closes a kind's processors that fail the test, until that is undone.
func (p *Prover) keep(kind *bound.Kind, test func(place int, k int32) bool) {
	first := len(p.lists)
	for place, k := range kind.Open {
		if test(place, k) {
			p.lists = append(p.lists, k)
		}
	}
	if len(p.lists)-first == len(kind.Open) {
		p.lists = p.lists[:first]
		return
	}
	p.trail = append(p.trail, opened{kind, kind.Open})
	kind.Open = p.lists[first:]
}

func (p *Prover) undo(trail, lists int) {
	for _, was := range slices.Backward(p.trail[trail:]) {
		was.kind.Open = was.open
	}
	p.trail, p.lists = p.trail[:trail], p.lists[:lists]
}

// narrow closes the processors that a unit can no longer take, and reports whether the node may hold a gain.
func (p *Prover) narrow() bool {
	if cost, viable := p.node.Committed(); !viable || cost >= p.cutoff {
		return false
	}
	work := 0
	for c := range p.node.Kinds {
		if kind := &p.node.Kinds[c]; kind.Left() > 0 {
			work += openWork * len(kind.Open)
			p.keep(kind, func(_ int, k int32) bool { return p.node.Viable(kind.Next(), int(k)) })
		}
	}
	return p.Spend(work+4*len(p.node.Kinds)+p.node.TakeWork()) && !p.node.Stranded()
}

// fix closes the processors whose regret would lift the bound to the cutoff, and
// reports whether the node may still hold a gain.
func (p *Prover) fix(floor float64) bool {
	slack := p.node.Slack(floor, p.cutoff)
	if slack < 0 {
		return false
	}
	for c := range p.node.Kinds {
		if kind := &p.node.Kinds[c]; kind.Left() > 0 {
			regrets := p.node.RegretsOf(kind)
			p.keep(kind, func(place int, _ int32) bool { return regrets[place] <= slack })
		}
	}
	return !p.node.Stranded()
}

// forced returns a kind with one processor left, if there is any.
func (p *Prover) forced() (*bound.Kind, int32) {
	for c := range p.node.Kinds {
		if kind := &p.node.Kinds[c]; kind.Left() > 0 && len(kind.Open) == 1 {
			return kind, kind.Open[0]
		}
	}
	return nil, 0
}

// choose picks the kind to branch on, and its most promising processor that fix will leave open.
func (p *Prover) choose(slack float64) (chosen *bound.Kind, processor int32) {
	best, estimated := math.Inf(-1), p.node.Estimated()
	for c := range p.node.Kinds {
		kind := &p.node.Kinds[c]
		if kind.Left() == 0 {
			continue
		}
		// A child counts for less the closer it starts to the cutoff.
		children := leastDoubt
		for _, regret := range p.node.RegretsOf(kind) {
			room := max(1-regret/(slack+1), 0)
			children += float64(room * room)
		}
		favourite, doubt := p.favourite(kind, slack)
		score := p.weight[c] / children
		if !estimated {
			score = min(leastDoubt+doubt, fullDoubt) * p.weight[c] / math.Sqrt(children)
		}
		if score > best {
			best, chosen, processor = score, kind, kind.Open[favourite]
		}
	}
	return chosen, processor
}

// favourite returns the place of the processor that has taken most of a kind's
// units. One whose price is still open comes first: counts matter little until that is settled.
func (p *Prover) favourite(kind *bound.Kind, slack float64) (favourite int, doubt float64) {
	regrets, usual := p.node.RegretsOf(kind), p.node.UsualOf(kind)
	best, total := math.Inf(-1), 0.0
	for place, k := range kind.Open {
		merit := usual[place]
		if total += merit; merit == 0 {
			merit = -regrets[place]
		} else if p.node.Opening(int(k)) > 0 {
			merit += float64(kind.Left())
		}
		if regrets[place] <= slack && merit > best {
			favourite, best = place, merit
		}
	}
	if total == 0 {
		return favourite, 0
	}
	return favourite, 1 - usual[favourite]/total
}

// weigh says of each kind how much placing a unit settles: its demands and its
// edges, each against the mean of all kinds.
func weigh(node *bound.Node) []float64 {
	weights, parts := make([]float64, len(node.Kinds)), make([]float64, len(node.Kinds))
	add := func(part func(module, k int) float64) {
		sum := 0.0
		for c := range node.Kinds {
			kind := &node.Kinds[c]
			parts[c] = part(node.ModuleOf(kind.Next()), int(kind.Open[0]))
			sum += parts[c]
		}
		for c := 0; c < len(parts) && sum > 0; c++ {
			weights[c] += parts[c] / sum
		}
	}
	for r := range node.Resources {
		add(func(module, k int) float64 { return float64(node.Demand(module, k)[r]) })
	}
	add(func(module, _ int) float64 {
		sum := float64(len(node.Neighbours(module)))
		for _, weight := range node.Weights(module) {
			sum += float64(weight)
		}
		return sum
	})
	return weights
}

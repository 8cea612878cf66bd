// Package exact settles problems by depth-first branch and bound. It can be
// paused, so that it takes turns with a search that supplies better answers.
package exact

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/bound"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// maxBits is the size, as a power of two, of the largest space that pruning nearly always tames.
	maxBits = 48
	// maxUnits bounds the depth where nearly every unit has one choice.
	maxUnits = 64
	// maxRounds ends an ascent at the root that keeps gaining a little.
	maxRounds = 40
	openWork  = 6
	leafWork  = 5_000
	// leastShare keeps the share of a very deep node above 0, which marks a branch as done.
	leastShare = 1e-200
)

// Tractable reports whether a search is likely to finish even if the bounds are poor.
func Tractable(m *model.Model) bool {
	if m.Units() > maxUnits {
		return false
	}
	size := 0
	for i := range m.Modules() {
		size += m.Replicas(i) * bits.Len(uint(cmp.Or(len(m.Choices(i)), m.Processors)-1))
	}
	return size <= maxBits
}

// Search runs a [Prover] in one go, and reports whether it finished within the meter's allowance.
func Search(m *model.Model, cutoff int64, judge Judge, meter *portfolio.Meter) bool {
	dual := bound.Priced(m, cutoff, meter)
	if dual.Bound >= min(cutoff, bound.Impossible) {
		return true
	}
	p := New(dual)
	if p == nil {
		return false
	}
	defer p.Close()
	return p.Advance(cutoff, judge, meter)
}

// Judge is shown a placement that the model accepts, and returns the new cutoff.
type Judge func(at []int32) (cutoff int64)

// Prover shows a judge every placement that the model accepts at a cost under
// the cutoff, but for those that differ only in twins. It must be closed.
type Prover struct {
	node   *bound.Packed
	twin   []int32   // by processor
	weight []float64 // by kind

	cutoff int64
	judge  Judge
	meter  *portfolio.Meter
	resume func() (struct{}, bool)
	pause  func(struct{}) bool
	stop   func()
	closed bool

	floor    float64 // the root's bound
	rooted   bool
	explored float64
	path     []fork
	// trail holds lists of open processors as they were, and lists their replacements.
	trail []opened
	lists []int32
}

type opened struct {
	kind *bound.Kind
	open []int32
}

// New returns a prover that goes on from a bound, or nil if that was cut short.
func New(dual bound.Dual) *Prover {
	node := dual.Packed()
	if node == nil {
		return nil
	}
	p := &Prover{node: node}
	p.begin(func() {
		if p.root() {
			p.twin, p.weight = node.TwinProcessors(), weigh(node.Node)
			p.explore(1)
		}
	})
	return p
}

// begin readies a search that runs only inside [Prover.Advance].
func (p *Prover) begin(search func()) {
	p.resume, p.stop = iter.Pull(func(yield func(struct{}) bool) {
		p.pause = yield
		search()
	})
}

// Advance searches for the meter's allowance, and reports whether the search is complete.
func (p *Prover) Advance(cutoff int64, judge Judge, meter *portfolio.Meter) (complete bool) {
	p.cutoff, p.judge, p.meter = cutoff, judge, meter
	_, paused := p.resume()
	return !paused
}

// Cells returns the number of kinds of units times that of processors.
func (p *Prover) Cells() int { return len(p.node.Kinds) * p.node.Processors }

// Close ends the search.
func (p *Prover) Close() { p.stop() }

// Bound returns a cost that no placement beats.
func (p *Prover) Bound() int64 { return min(int64(math.Ceil(min(p.floor, model.MaxCost))), p.cutoff) }

// Explored returns whether the bound at the root is final, and a guess at the share of the search that is done.
func (p *Prover) Explored() (rooted bool, share float64) { return p.rooted, p.explored }

// Spend implements the bounds' budget. It waits out the pauses.
func (p *Prover) Spend(work int) bool {
	if !p.closed && !p.meter.Spend(work) {
		p.closed = !p.pause(struct{}{})
	}
	return !p.closed
}

// root raises the bound as far as it goes, and reports whether anything is left to search.
func (p *Prover) root() bool {
	for round, rising := 0, true; rising && round < maxRounds; round++ {
		if !p.narrow() {
			return false
		}
		var floor float64
		floor, rising = p.node.Root(p.cutoff, p)
		if p.floor = max(p.floor, floor); p.closed || !p.fix(floor) {
			return false
		}
		p.trail = p.trail[:0]
	}
	p.rooted = true
	return true
}

// explore searches the node, which is the given share of the whole. It puts a unit
// on a processor, and then bars its kind from there.
func (p *Prover) explore(share float64) {
	trail, lists := len(p.trail), len(p.lists)
	for p.narrow() && p.Spend(0) {
		kind, k := p.forced()
		part := share
		if kind == nil {
			if p.leaf() {
				break
			}
			floor := p.node.Branch(p.cutoff, p)
			if p.closed || p.node.Slack(floor, p.cutoff) < 0 {
				break
			}
			if kind, k = p.choose(p.node.Slack(floor, p.cutoff)); !p.fix(floor) {
				break
			}
			part = share / float64(len(kind.Open))
		}
		if share = p.descend(kind, k, part, share-part); share == 0 {
			break
		}
		p.bar(kind, k)
	}
	p.explored += share
	p.undo(trail, lists)
}

// descend explores a choice, which has a share of the whole. It returns the rest, or 0 if that was handed over meanwhile.
func (p *Prover) descend(kind *bound.Kind, k int32, share, rest float64) float64 {
	depth, trail, lists := len(p.path), len(p.trail), len(p.lists)
	p.path = append(p.path, fork{kind, k, trail, rest})
	if p.node.Place(kind, int(k)); kind.Left() == 0 {
		p.keep(kind, func(_ int, l int32) bool { return l == k })
	}
	if p.explore(max(share, leastShare)); p.closed {
		return 0
	}
	p.node.Lift(kind)
	p.undo(trail, lists)
	rest, p.path = p.path[depth].rest, p.path[:depth]
	return rest
}

// bar closes a processor to a kind, and its twins too if all are empty.
func (p *Prover) bar(kind *bound.Kind, k int32) {
	p.keep(kind, func(_ int, l int32) bool {
		return l != k && (p.twin[l] != p.twin[k] || p.node.Held[k]+p.node.Held[l] > 0)
	})
}

// leaf reports whether every unit is placed, and if so has the placement judged.
func (p *Prover) leaf() bool {
	if slices.ContainsFunc(p.node.Kinds, func(kind bound.Kind) bool { return kind.Left() > 0 }) {
		return false
	}
	if p.node.Valid() && p.node.Cost() < p.cutoff {
		p.cutoff = p.judge(p.node.At)
		p.Spend(leafWork)
	}
	return true
}

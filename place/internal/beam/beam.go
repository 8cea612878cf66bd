// Package beam is a search for modules without edges that compete for one
// resource. It fills one processor after another, and keeps at each depth the few
// partial placements with the lowest knapsack bounds.
//
// The fillings to try come from the bound too: those that its knapsacks keep
// choosing (the diving of Sadykov et al. 2019). The bounds see only the cheaper
// choices, so they guide the search and prove nothing.
package beam

import (
	"cmp"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/simd"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/bound"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// Each pass is growth times as wide as the last, or as wide as the rest of the budget pays for.
	growth = 4
	// A node leads on to the fillings that its knapsacks chose most often: more of them once a pass has seen all.
	firstChildren = 3
	maxChildren   = 12
	// A child's first steps aim at reachShare of the root's rise above the bound by prices.
	reachShare = 0.5
)

type cell struct{ module, processor int32 }

// problem is what the workers share. It is read-only.
type problem struct {
	*model.Model
	cells []cell   // by rising regret
	keys  []uint64 // a random one for each module, and then each processor
}

type search struct {
	problem
	run     *portfolio.Run
	end     float64 // the share of the budget to leave
	state   *model.State
	workers []worker
	reach   float64
}

// maxDemand, in ticks, keeps the rows of a knapsack short.
const maxDemand = 1024

// Suits reports whether the search serves a model that suits ejection chains.
func Suits(m *model.Model) bool { return largestDemand(m) <= maxDemand }

func largestDemand(m *model.Model) int64 { return slices.Max(m.Demands) }

// Search spends up to a share of the run's budget on a model that it [Suits].
// The state's record gets the answers.
func Search(run *portfolio.Run, share float64, state *model.State, dual bound.Dual, goal anneal.Goal) {
	s := &search{problem: problem{Model: state.Model}, run: run, end: max(run.Left()-share, 0), state: state}
	if run.Left() == 0 || state.BestCost() <= goal.Target {
		return
	}
	root := s.prepare(dual)
	gap := float64(min(state.BestCost()-dual.Bound, dual.Bound) + 1)
	run.Batch(1, share, func(_ int, meter *portfolio.Meter) {
		s.workers[0].bound(root, rootPace, gap/growth, state.BestCost(), meter)
	})
	s.reach = reachShare * max(root.bound-float64(dual.Bound), gap/growth/growth)
	for width, children := 1, firstChildren; run.Left() > s.end && state.BestCost() > goal.Target; {
		before := run.Left()
		crowded := s.pass(root, width, children)
		if state.BestCost() != model.NoCost {
			run.Improved(goal.Value(state.BestCost()))
		}
		affordable := float64(width) * (run.Left() - s.end) / max(before-run.Left(), 1e-9)
		if affordable < float64(width+1) || !crowded && children == maxChildren {
			break
		}
		if !crowded {
			children = min(2*children, maxChildren)
			continue
		}
		if width *= growth; affordable < float64(width*(1+growth/2)) {
			width = int(affordable)
		}
	}
	if best := state.Best(); best.Found() {
		state.Assign(best.At)
	}
}

func (s *search) prepare(dual bound.Dual) (root *node) {
	modules, random := s.Modules(), s.run.Rand()
	root = &node{at: slices.Repeat([]int32{model.Unplaced}, modules), filled: make([]bool, s.Processors), rewards: make([]float64, modules), cost: s.Offset}
	regret := func(c cell) float64 { return dual.Regrets[int(c.module)*s.Processors+int(c.processor)] }
	for i := range modules {
		for k := range s.Processors {
			c := cell{int32(i), int32(k)}
			if regret(c) == 0 {
				root.rewards[i] = float64(s.OwnCost(i, k)) + dual.Prices.Charge(s.Model, i, k)
			}
			if regret(c) <= float64(s.state.BestCost()-dual.Bound) {
				s.cells = append(s.cells, c)
			}
		}
	}
	slices.SortStableFunc(s.cells, func(a, b cell) int { return cmp.Compare(regret(a), regret(b)) })
	for range modules + s.Processors {
		s.keys = append(s.keys, random.Uint64())
	}
	for range s.run.Width() {
		w := worker{problem: &s.problem, packer: packer{span: simd.PaddedWide(int(largestDemand(s.Model)) + 1)}, row: make([]int32, modules), offers: make([]int32, modules), index: map[uint64]int{}}
		for k := range s.Processors {
			w.sacks = append(w.sacks, knapsack{processor: int32(k), room: s.Room(k)[0]})
		}
		s.workers = append(s.workers, w)
	}
	return root
}

// pass searches from the root at one width, and reports whether a wider one would see more.
func (s *search) pass(root *node, width, children int) (crowded bool) {
	for beam := s.sift([]*node{root}); len(beam) > 0 && s.run.Left() > s.end; {
		var next []*node
		known := map[uint64]bool{}
		for _, parent := range beam {
			for _, f := range parent.fillings[:min(children, len(parent.fillings))] {
				if !known[parent.key+f.key] {
					known[parent.key+f.key], next = true, append(next, parent.child(s.Model, f))
				}
			}
		}
		cutoff := s.state.BestCost()
		s.run.Batch(len(s.workers), s.run.Left()-s.end, func(index int, meter *portfolio.Meter) {
			for i := index; i < len(next); i += len(s.workers) {
				if next[i].bound = math.Inf(1); meter.Spend(0) {
					s.workers[index].bound(next[i], childPace, s.reach, cutoff, meter)
				}
			}
		})
		beam = s.sift(next)
		beam, crowded = beam[:min(len(beam), width)], crowded || len(beam) > width
	}
	return crowded
}

// sift records the whole placements, and returns the other nodes that may still gain, the best first.
func (s *search) sift(nodes []*node) []*node {
	for _, n := range nodes {
		if n.whole && n.cost < s.state.BestCost() {
			s.state.Assign(n.at)
		}
	}
	nodes = slices.DeleteFunc(nodes, func(n *node) bool { return n.whole || n.bound > float64(s.state.BestCost()-1)+tolerance })
	slices.SortStableFunc(nodes, func(a, b *node) int { return cmp.Compare(a.bound, b.bound) })
	return nodes
}

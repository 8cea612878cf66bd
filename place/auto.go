package place

import (
	"math"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/bound"
	"github.com/placespan/placespan/place/internal/construct"
	"github.com/placespan/placespan/place/internal/exact"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/population"
)

// The most that the stages of auto take of the budget. The population gets the rest.
const (
	boundShare  = 0.05
	exactShare  = 0.5
	refineShare = 0.15
)

const (
	// Above refinedUnits, melting loses more of a construction's order than a
	// short anneal finds again, so refining it comes first.
	refinedUnits = 400
	// finishChecks is the time left for the end of a search, in checks: one
	// more check, and copies of the answer.
	finishChecks = 2
)

// auto runs the stages in turn, until one settles the problem or the budget ends.
func auto(s *search) {
	state := s.construct()
	target := s.priceBound(state)
	if !s.settled() && exact.Tractable(s.loose) {
		s.enumerate()
	}
	if s.settled() || s.run.Left() == 0 {
		return
	}
	goal, newKernel := anneal.Goal{Target: target, Value: s.cost.value}, kernelFor(s.safe)
	evolves := population.Affordable(s.safe, s.run.Work())
	if !evolves || s.safe.Units() > refinedUnits {
		share := 1.0
		if evolves {
			share = refineShare
		}
		s.run.Batch(1, share, func(_ int, meter *portfolio.Meter) { anneal.Refine(state, newKernel(), goal, meter) })
		s.accept(state.Best())
	}
	if evolves && !s.settled() {
		s.accept(population.Evolve(s.run, state, goal, newKernel))
	}
}

// kernelFor chooses the annealer's moves from the structure of the problem.
func kernelFor(m *model.Model) func() anneal.Kernel {
	if m.Scannable() && m.Exclusive() {
		return func() anneal.Kernel { return anneal.NewSwaps(m) }
	}
	return func() anneal.Kernel { return anneal.NewMoves(m) }
}

// construct finds the first answer, whatever the budget. The state that it
// returns is the best valid one known, if there is any.
func (s *search) construct() *model.State {
	state, random := model.NewState(s.safe), s.run.Rand()
	construct.Build(state, s.hint, &random)
	anneal.Repair(state, &random)
	built := state.Best()
	s.run.Reserve(finishChecks * s.accept(built))
	_ = s.consider(s.fillInOrder()) // it need not be valid
	if s.best != nil && s.cutoff() < built.Cost {
		state.Assign(convert[int32](s.best))
	}
	return state
}

// priceBound raises the bound, and returns it in ticks.
func (s *search) priceBound(state *model.State) int64 {
	ticks := bound.Cheapest(s.loose)
	if s.raiseBound(ticks); !s.settled() {
		s.run.Batch(1, boundShare, func(_ int, meter *portfolio.Meter) {
			ticks = max(ticks, bound.Priced(s.loose, state.BestCost(), meter))
		})
		s.raiseBound(ticks)
	}
	return ticks
}

// enumerate tries to settle the problem. Check, not the model, judges what it
// finds, so that the proof holds however the numbers were rounded.
func (s *search) enumerate() {
	judge := func(at []int32) int64 {
		_ = s.consider(convert[int](at)) // the loose model admits a few invalid ones
		return s.cutoff()
	}
	s.run.Batch(1, exactShare, func(_ int, meter *portfolio.Meter) {
		if exact.Search(s.loose, s.cutoff(), judge, meter) {
			s.bound = math.Max(s.bound, s.objective)
		}
	})
}

package place

import (
	"math"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/bound"
	"github.com/placespan/placespan/place/internal/chain"
	"github.com/placespan/placespan/place/internal/construct"
	"github.com/placespan/placespan/place/internal/exact"
	"github.com/placespan/placespan/place/internal/fleet"
	"github.com/placespan/placespan/place/internal/forest"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/population"
)

// The most that the stages of auto take of the budget. The population gets the rest.
const (
	boundShare  = 0.15
	exactShare  = 0.5
	refineShare = 0.15
	mendShare   = 0.4
	// rivalShare lets plain moves set a mark for guided ones to beat.
	rivalShare = 0.05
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
	if s.mapGraph() {
		return
	}
	state := s.construct()
	s.quench(state)
	if s.best == nil {
		if s.refute(s.hiddenObstacle()); !exact.Tractable(s.loose) {
			s.refuteParts(state)
		}
		defer s.noteAttempt(state)
	}
	dual := s.priceBound(state)
	if !s.settled() && exact.Tractable(s.loose) {
		s.enumerate()
	}
	if s.settled() || s.run.Left() == 0 {
		return
	}
	goal, plain := anneal.Goal{Target: dual.Bound, Value: s.cost.value}, plainPlan(s.safe)
	evolves := plain.Affordable(s.safe, s.run.Work())
	improve := func(share float64) {
		if s.run.Left() == 0 || state.BestCost() <= goal.Target {
			return
		}
		if evolves {
			population.Evolve(s.run, share, state, goal, plain)
		} else {
			s.refine(state, share, goal, plain)
		}
	}
	if fleet.Suits(s.safe, s.run.Work()*s.run.Left()) && s.mend(state) {
		s.accept(fleet.Anneal(s.run, 1, s.safe, state.Best().At, goal))
		return
	}
	if guided, suits := guidedPlan(s.loose, dual); suits {
		improve(rivalShare)
		population.Evolve(s.run, 1, state, goal, guided)
	} else if evolves && s.safe.Units() > refinedUnits {
		s.refine(state, refineShare, goal, plain)
	}
	improve(1)
	s.accept(state.Best())
}

func (s *search) refine(state *model.State, share float64, goal anneal.Goal, plan population.Plan) {
	s.run.Batch(1, share, func(_ int, meter *portfolio.Meter) { anneal.Refine(state, plan.NewKernel(), goal, meter) })
}

// mend reports whether the state is valid, or could be made so.
func (s *search) mend(state *model.State) bool {
	if state.BestCost() == model.NoCost {
		s.run.Batch(1, mendShare, func(_ int, meter *portfolio.Meter) { anneal.Mend(state, meter) })
	}
	return state.BestCost() != model.NoCost
}

// plainPlan returns moves that can reach every placement.
func plainPlan(m *model.Model) population.Plan {
	if m.Scannable() && m.Exclusive() {
		return population.Plan{NewKernel: func() anneal.Kernel { return anneal.NewSwaps(m) }, Strict: true}
	}
	return population.Plan{NewKernel: func() anneal.Kernel { return anneal.NewMoves(m) }, Strict: true}
}

// guidedPlan returns stronger moves, among the processors that the bound
// favours, if the problem's structure allows any.
func guidedPlan(m *model.Model, dual bound.Dual) (plan population.Plan, suits bool) {
	switch {
	case chain.Suits(m, dual):
		options := chain.New(m, dual)
		return population.Plan{NewKernel: options.NewKernel, Profile: options.Profile, Work: options.Work, OnTrial: true}, true
	case forest.Suits(m, dual):
		trees := forest.New(m, dual)
		return population.Plan{NewKernel: trees.NewKernel, Profile: trees.Profile, Work: trees.Work, OnTrial: true}, true
	}
	return plan, false
}

// construct finds the first answer, whatever the budget. The state that it
// returns is the best valid one known, if there is any.
func (s *search) construct() *model.State {
	state, random := model.NewState(s.safe), s.run.Rand()
	construct.Build(state, s.hint, &random)
	anneal.Repair(state, &random)
	built := state.Best()
	check := s.accept(built)
	s.run.Reserve(finishChecks * check)
	s.reserveReplan(check)
	_ = s.consider(s.fillInOrder()) // it need not be valid
	if s.best != nil && s.cutoff() < built.Cost {
		state.Assign(convert[int32](s.best))
	}
	return state
}

// priceBound raises the bound.
func (s *search) priceBound(state *model.State) (dual bound.Dual) {
	cheapest := bound.Cheapest(s.loose)
	if s.raiseBound(cheapest); !s.settled() {
		s.run.Batch(1, boundShare, func(_ int, meter *portfolio.Meter) { dual = bound.Priced(s.loose, state.BestCost(), meter) })
	}
	dual.Bound = max(dual.Bound, cheapest)
	s.raiseBound(dual.Bound)
	return dual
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

package place

import (
	"math"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/bound"
	"github.com/placespan/placespan/place/internal/construct"
	"github.com/placespan/placespan/place/internal/exact"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// boundShare is the most that the bound takes of the budget.
	boundShare = 0.15
	// finishChecks is the time left for the end of a search, in checks: one
	// more check, and copies of the answer.
	finishChecks = 2
)

// auto runs the stages in turn, until one settles the problem or the budget ends.
func auto(s *search) {
	if s.mapGraph() {
		return
	}
	state, dual := s.begin()
	defer s.noteAttempt(state)
	proof := s.newProof(dual)
	defer proof.close()
	if proof.open(); !s.settled() && s.run.Left() > 0 {
		s.improve(state, 1, dual, anneal.Goal{Target: proof.Target(), Value: s.cost.Value}, proof)
	}
}

// begin finds a first answer, or a reason why there is none, and a bound.
func (s *search) begin() (*model.State, bound.Dual) {
	state := s.construct()
	s.quench(state)
	if s.best == nil {
		if s.refute(s.hiddenObstacle()); !exact.Tractable(s.loose) {
			s.refuteParts(state)
		}
	}
	dual := s.priceBound(state)
	if dual.Forest != nil && !s.settled() {
		s.offer(dual.Favourites(s.processors()))
		s.adopt(state)
	}
	return state, dual
}

// adopt brings the state to the best answer, if that beats its own.
func (s *search) adopt(state *model.State) {
	if s.best != nil && s.cutoff() < state.BestCost() {
		state.Assign(convert[int32](s.best))
	}
}

// construct finds the first answer, whatever the budget. The state that it
// returns is the best valid one known, if there is any.
func (s *search) construct() *model.State {
	state, random := model.NewState(s.safe), s.run.Rand()
	construct.Greedy(state, s.hint, &random)
	anneal.Repair(state, &random)
	check := s.accept(state.Best())
	s.run.Reserve(finishChecks * check)
	s.reserveReplan(check)
	_ = s.consider(s.fillInOrder()) // it need not be valid
	s.adopt(state)
	return state
}

// offer takes a placement that may break rules, repaired if need be. It returns the cost, which is infinite if the repair fails.
func (s *search) offer(at []int32) (cost float64) {
	placement := convert[int](at)
	if cost, err := s.check(placement); err == nil {
		s.keep(placement, cost)
		return cost
	}
	state, random := model.NewState(s.safe), s.run.Rand()
	construct.Greedy(state, at, &random)
	anneal.Repair(state, &random)
	if s.accept(state.Best()); state.BestCost() == model.NoCost {
		return math.Inf(1)
	}
	return s.cost.Value(state.BestCost())
}

// priceBound raises the bound.
func (s *search) priceBound(state *model.State) (dual bound.Dual) {
	cheapest := bound.Cheapest(s.loose)
	if s.raiseBound(cheapest); !s.settled() {
		s.run.Batch(1, boundShare, func(_ int, meter *portfolio.Meter) { dual = bound.Priced(s.loose, state.BestCost(), meter) })
	}
	dual.Bound = max(dual.Bound, cheapest)
	if s.raiseBound(dual.Bound); dual.Bound == bound.Impossible {
		s.bound = math.Inf(1)
	}
	return dual
}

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

// The most that the stages of auto take of the budget. The population gets the rest.
const (
	boundShare  = 0.15
	refineShare = 0.15
	mendShare   = 0.4
	// rivalShare lets plain moves set a mark for guided ones to beat.
	rivalShare = 0.05
	// Chains find an answer for the beam search to beat.
	scoutShare = 0.05
	beamShare  = 0.8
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

package place

import (
	"github.com/placespan/placespan/place/internal/beam"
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
		s.improve(state, 1, dual, anneal.Goal{Target: proof.Target(), Value: s.cost.value}, proof)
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

// improve spends a share of the budget on the anneals that suit the problem. The proof may be nil.
func (s *search) improve(state *model.State, share float64, dual bound.Dual, goal anneal.Goal, proof population.Proof) {
	if fleet.Suits(s.safe, s.run.Work()*min(share, s.run.Left())) && s.mend(state) {
		s.accept(fleet.Anneal(s.run, share, s.safe, state.Best().At, goal))
		return
	}
	s.adopt(state)
	end, plain := max(s.run.Left()-share, 0), plainPlan(s.safe)
	evolves := plain.Affordable(s.safe, s.run.Work())
	stage := func(part float64, plan population.Plan, evolves bool) {
		if proof != nil {
			plan.Proof, goal.Target = proof, proof.Target()
		}
		switch part = min(part*share, s.run.Left()-end); {
		case part <= 0 || state.BestCost() <= goal.Target:
		case evolves:
			population.Evolve(s.run, part, state, goal, plan)
		default:
			s.refine(state, part, goal, plan)
		}
	}
	switch guided, suits := guidedPlan(s.loose, dual); {
	case suits && guided.OnTrial:
		stage(rivalShare, plain, evolves)
		if beam.Suits(s.safe) {
			if stage(scoutShare, guided, true); !s.settled() {
				beam.Search(s.run, beamShare*share, state, dual, goal)
			}
		}
		stage(1, guided, true)
	case suits:
		if evolves {
			guided.Rival = &plain
		} else {
			stage(rivalShare, plain, false)
			guided.OnTrial = true
		}
		stage(1, guided, true)
	case evolves && s.safe.Units() > refinedUnits:
		stage(refineShare, plain, false)
	}
	stage(1, plain, evolves)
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
		plan := population.Plan{NewKernel: func() anneal.Kernel { return anneal.NewSwaps(m) }, Strict: true}
		if m.TablesSwaps() {
			plan.Rival = &population.Plan{NewKernel: func() anneal.Kernel { return anneal.NewTabu(m) }, Profile: anneal.TabuProfile, Strict: true}
		}
		return plan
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
		return population.Plan{NewKernel: trees.NewKernel, Profile: trees.Profile, Work: trees.Work}, true
	}
	return plan, false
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

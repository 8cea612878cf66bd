package place

import (
	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/beam"
	"github.com/placespan/placespan/place/internal/bound"
	"github.com/placespan/placespan/place/internal/chain"
	"github.com/placespan/placespan/place/internal/fleet"
	"github.com/placespan/placespan/place/internal/forest"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/population"
)

// The most that each stage takes of the budget. The population gets the rest.
const (
	refineShare = 0.15
	mendShare   = 0.4
	// rivalShare lets plain moves set a mark for guided ones to beat.
	rivalShare = 0.05
	// Chains find an answer for the beam search to beat.
	scoutShare = 0.05
	beamShare  = 0.8
)

// Above refinedUnits, melting loses more of a construction's order than a
// short anneal finds again, so refining it comes first.
const refinedUnits = 400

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

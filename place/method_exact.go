package place

import (
	"cmp"
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/bound"
	"github.com/placespan/placespan/place/internal/exact"
	"github.com/placespan/placespan/solve"
)

const (
	// incumbentShare is what the method exact spends on an answer to beat.
	incumbentShare = 0.1
	// Provers share out branches and answers between rounds. The first round has
	// firstRoundWork, and each is longer than the last, up to longestRound of the budget.
	firstRoundWork = 1e6
	roundGrowth    = 1.05
	longestRound   = 0.01
)

// prove anneals for an answer to beat, and gives the rest of the budget to branch and bound.
func prove(s *search) {
	if !bound.Takes(s.loose) {
		s.refusal = solve.Inputf("%d modules on %d processors are too many for the algorithm \"exact\"; use \"auto\"", len(s.Modules), s.processors())
		return
	}
	state, dual := s.begin()
	defer s.noteAttempt(state)
	goal := anneal.Goal{Target: max(dual.Bound, s.blind), Value: s.cost.Value}
	if !s.settled() && !exact.Tractable(s.loose) {
		s.improve(state, incumbentShare, dual, goal, nil)
	}
	if s.settled() || s.blinded() || s.run.Left() == 0 {
		return
	}
	if prover := exact.New(dual); prover != nil {
		s.proveOnAllCores(prover, firstRoundWork/s.run.Work())
	} else {
		s.improve(state, 1, dual, goal, nil) // the budget did not even pay for the first bound
	}
}

// proveOnAllCores spends the budget in rounds, the first of the given share, and closes the prover.
func (s *search) proveOnAllCores(first *exact.Prover, share float64) {
	provers := []*exact.Prover{first}
	for ; len(provers) > 0 && !s.settled() && s.run.Left() > 0; share *= roundGrowth {
		for len(provers) < s.run.Width() {
			richest := slices.MaxFunc(provers, func(a, b *exact.Prover) int { return cmp.Compare(a.Spare(), b.Spare()) })
			if richest.Spare() == 0 {
				break
			}
			provers = append(provers, richest.Split())
		}
		provers = s.advance(provers, min(share, longestRound))
		s.raiseBound(first.Bound())
	}
	if len(provers) == 0 {
		s.bound = max(s.bound, s.objective)
	}
	for _, prover := range provers {
		prover.Close()
	}
}

// advance runs one round, and returns the provers that have more to search.
func (s *search) advance(provers []*exact.Prover, share float64) []*exact.Prover {
	copies := slices.Repeat([]search{*s}, len(provers))
	s.run.Batch(len(provers), share, func(index int, meter *portfolio.Meter) {
		if own := &copies[index]; provers[index].Advance(own.cutoff(), own.judge, meter) {
			provers[index] = nil
		}
	})
	for index := range copies {
		if own := &copies[index]; own.objective < s.objective {
			s.best, s.objective = own.best, own.objective
		}
	}
	return slices.DeleteFunc(provers, func(prover *exact.Prover) bool { return prover == nil })
}

package place

import (
	"cmp"
	"slices"
	"time"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/bound"
	"github.com/placespan/placespan/place/internal/construct"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/trial"
)

const (
	// checkTime is about what checking an answer takes, for each unit and edge.
	checkTime = 300 * time.Nanosecond
	// termTime is about what rules, links and local traffic add to a large trial, for each unit.
	termTime = 900 * time.Nanosecond
)

// maxTrialBytes limits the memory of a method's runs together.
const maxTrialBytes = 1 << 30

// trialMethod evaluates one whole placement after another.
type trialMethod struct {
	weights model.Weights
	// bytes is the memory that one run needs beside its scorer.
	bytes float64
	run   func(*trial.Series)
}

// try runs a method once, as its paper does. Against the clock each core makes a run of its own, and the best counts.
func (s *search) try(method trialMethod, timed bool) {
	cheapest := bound.Cheapest(s.loose)
	if s.raiseBound(cheapest); s.settled() {
		return
	}
	s.run.Reserve(s.lastTrialTime())
	runs := make([]*trial.Series, 1)
	if timed {
		runs = make([]*trial.Series, max(min(s.run.Width(), int(maxTrialBytes/(method.bytes+1))), 1))
	}
	s.run.Batch(len(runs), 1, func(index int, meter *portfolio.Meter) {
		runs[index] = s.newSeries(method.weights, meter)
		runs[index].Target = cheapest
		method.run(runs[index])
	})
	best := slices.MinFunc(runs, func(a, b *trial.Series) int {
		return cmp.Or(cmp.Compare(a.BestCost(), b.BestCost()), cmp.Compare(a.NearestScore, b.NearestScore))
	})
	s.conclude(best.Best(), best.Nearest)
}

// lastTrialTime is what may follow the last look at the clock: a whole trial, and the check of the answer.
func (s *search) lastTrialTime() time.Duration {
	last := checkTime*time.Duration(s.units()+len(s.Edges)) + time.Duration(s.safe.ScoringWork())
	if s.safe.HasTerms() {
		last += termTime * time.Duration(s.units())
	}
	return last
}

func (s *search) newSeries(weights model.Weights, meter *portfolio.Meter) *trial.Series {
	scorer := model.NewScorer(s.safe)
	scorer.Weigh(weights)
	return &trial.Series{Scorer: scorer, Meter: meter, Hint: s.hint, Value: s.cost.Value}
}

// conclude takes a method's answer or, without one, the placement that came nearest.
func (s *search) conclude(answer model.Answer, nearest []int32) {
	if answer.Found() {
		s.accept(answer)
		return
	}
	if s.rounded && s.consider(convert[int](nearest)) == nil {
		return // only rounding kept the model from accepting it
	}
	scorer := model.NewScorer(s.safe)
	scorer.Weigh(s.excessWeights(1))
	scorer.Assign(nearest)
	s.penalized = s.cost.Value(scorer.Cost()) + scorer.Penalty()/s.cost.Ticks(1)
}

// excessWeights charges the same cost for each of the user's units of excess,
// and for each breach of a rule.
func (s *search) excessWeights(cost float64) model.Weights {
	ticks := s.cost.Ticks(cost)
	weights := model.Weights{Link: ticks * s.extent.tick.Link, Rule: ticks}
	for _, tick := range s.extent.tick.Resources {
		weights.Resources = append(weights.Resources, ticks*tick)
	}
	return weights
}

func randomSearch(s *search, timed bool) {
	s.try(trialMethod{weights: s.excessWeights(1), run: trial.Random}, timed)
}

func greedy(s *search, _ bool) {
	s.raiseBound(bound.Cheapest(s.loose))
	state, random := model.NewState(s.safe), s.run.Rand()
	construct.Greedy(state, s.hint, &random)
	s.conclude(state.Best(), state.At)
}

package place

import (
	"time"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/bound"
	"github.com/placespan/placespan/place/internal/construct"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/trial"
)

// checkTime is about what checking an answer takes, for each unit and edge.
const checkTime = 300 * time.Nanosecond

// try runs a method that evaluates whole placements, on one thread, as their papers do.
func (s *search) try(weights model.Weights, method func(*trial.Series)) {
	cheapest := bound.Cheapest(s.loose)
	if s.raiseBound(cheapest); s.settled() {
		return
	}
	s.run.Reserve(checkTime * time.Duration(s.safe.Units()+len(s.Edges)))
	s.run.Batch(1, 1, func(_ int, meter *portfolio.Meter) {
		series := s.newSeries(weights, meter)
		series.Target = cheapest
		method(series)
		s.conclude(series.Best(), series.Nearest)
	})
}

func (s *search) newSeries(weights model.Weights, meter *portfolio.Meter) *trial.Series {
	scorer := model.NewScorer(s.safe)
	scorer.Weigh(weights)
	return &trial.Series{Scorer: scorer, Meter: meter, Hint: s.hint, Value: s.cost.value}
}

// conclude takes a method's answer or, without one, the placement that came nearest.
func (s *search) conclude(answer model.Answer, nearest []int32) {
	if answer.Found() {
		s.accept(answer)
		return
	}
	if s.consider(convert[int](nearest)) == nil {
		return // only rounding kept the model from accepting it
	}
	scorer := model.NewScorer(s.safe)
	scorer.Weigh(s.excessWeights(1))
	scorer.Assign(nearest)
	s.penalized = s.cost.value(scorer.Cost()) + scorer.Penalty()/s.cost.ticks(1)
}

// excessWeights charges the same cost for each of the user's units of excess,
// and for each breach of a rule.
func (s *search) excessWeights(cost float64) model.Weights {
	ticks := s.cost.ticks(cost)
	weights := model.Weights{Link: ticks * s.extent.tick.Link, Rule: ticks}
	for _, tick := range s.extent.tick.Resources {
		weights.Resources = append(weights.Resources, ticks*tick)
	}
	return weights
}

func randomSearch(s *search) { s.try(s.excessWeights(1), trial.Random) }

func greedy(s *search) {
	s.raiseBound(bound.Cheapest(s.loose))
	state, random := model.NewState(s.safe), s.run.Rand()
	construct.Greedy(state, s.hint, &random)
	s.conclude(state.Best(), state.At)
}

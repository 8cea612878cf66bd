package place

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/solve"
)

// search is what a method works with: the compiled problem, the budget, and the
// best checked answer and bound so far.
type search struct {
	*instance
	compiled
	run *portfolio.Run
	// hint gives each unit's processor in the start or today, or model.Unplaced.
	hint []int32

	best      []int
	objective float64
	bound     float64
	// reason is why no placement is valid, and attempt what a failed one breaks.
	reason, attempt string
	// fault is set if a method's answer fails the check, which is our own error.
	fault error
	// refusal is set by a method that cannot take the problem.
	refusal error
	// penalized is the cost plus excess of the method's best placement, if that is not valid.
	penalized float64
}

func newSearch(in *instance, run *portfolio.Run, start []int) *search {
	s := &search{instance: in, compiled: in.compile(), run: run, objective: math.Inf(1)}
	current := in.currentPlacement()
	s.hint = make([]int32, len(current))
	for unit, k := range current {
		if unit < len(start) && start[unit] >= 0 && start[unit] < in.processors() {
			k = start[unit]
		}
		s.hint[unit] = int32(k)
	}
	for _, placement := range [][]int{slices.Clone(start), current} {
		_ = s.consider(placement) // an invalid one is only a hint
	}
	return s
}

// consider checks a placement, and keeps it if it is the best so far.
func (s *search) consider(placement []int) error {
	cost, err := s.check(placement)
	if err == nil {
		s.keep(placement, cost)
	}
	return err
}

// keep takes a checked placement, if it is the best so far.
func (s *search) keep(placement []int, cost float64) {
	if cost < s.objective {
		s.best, s.objective = placement, cost
		s.run.Improved(cost)
	}
}

// accept takes an answer that a method found on the safe model. It returns how long checking took.
func (s *search) accept(answer model.Answer) time.Duration {
	began := time.Now()
	if answer.Found() {
		s.fault = errors.Join(s.fault, s.consider(convert[int](answer.At)))
	}
	return time.Since(began)
}

// raiseBound takes a lower bound on the loose model.
func (s *search) raiseBound(ticks int64) {
	s.bound = max(s.bound, s.cost.Value(ticks))
	s.run.Bounded(s.bound)
}

// settled reports whether the best answer is proven optimal, or none to exist.
func (s *search) settled() bool {
	return math.IsInf(s.bound, 1) || solve.Gap(s.objective, s.bound) <= solve.Tolerance
}

// cutoff returns the ticks from which a placement is sure not to beat the best answer.
func (s *search) cutoff() int64 {
	switch ticks := s.cost.Ticks(s.objective); {
	case s.best == nil:
		return model.NoCost
	case s.cost.Exact:
		return int64(math.Round(ticks))
	default:
		return int64(math.Ceil(ticks * (1 - solve.Tolerance/2)))
	}
}

func (s *search) result() (*Result, error) {
	if s.refusal != nil {
		return nil, s.refusal
	}
	if math.IsInf(s.bound, 1) && s.reason == "" {
		s.reason = s.conflict(s.instance)
	}
	replans := s.best != nil && s.running()
	if replans {
		s.moveLess()
	}
	if s.fault != nil {
		// It is not wrapped: the user gave no invalid answer.
		return nil, fmt.Errorf("internal error: the search's answer fails the check: %s", s.fault.Error())
	}
	result := &Result{Outcome: s.run.Outcome(s.objective, s.bound), Processors: s.best}
	switch result.Status {
	case solve.Infeasible:
		result.Reason = s.reason
	case solve.Unknown:
		result.Reason = "the search found no placement that keeps every capacity and rule; a longer one might"
		if s.attempt != "" {
			result.Reason += ". In its last attempt, " + s.attempt
		}
		if result.Penalized = s.penalized; s.penalized > 0 {
			result.Reason = "the method found no placement that keeps every capacity and rule; its best has a cost plus excess of " + unit.Format(s.penalized)
		}
	}
	if replans {
		s.renumber(s.best)
		result.Replan = s.replan(s.best)
	}
	return result, nil
}

func convert[To, From int | int32](processors []From) []To {
	converted := make([]To, len(processors))
	for unit, k := range processors {
		converted[unit] = To(k)
	}
	return converted
}

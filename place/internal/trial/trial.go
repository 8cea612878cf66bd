// Package trial keeps the books for methods that try one whole placement after
// another: the budget, the progress, and the best placement, valid or not.
package trial

import (
	"math"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/model"
)

// Series is one run of trials. One goroutine owns it.
type Series struct {
	model.Scorer
	Meter *portfolio.Meter
	// Hint gives each unit's processor in the first trial, or model.Unplaced.
	Hint []int32
	// Target is a cost at which to stop, and Value turns a cost into the user's units.
	Target int64
	Value  func(ticks int64) float64

	// Nearest is the placement of least score, for as long as none is valid.
	Nearest      []int32
	NearestScore float64

	begun    bool
	reported int64
}

// Next reports whether the budget allows another trial, and counts it, with the
// scorer's work and the caller's own since the last. The first is always allowed.
func (s *Series) Next(work int) bool {
	if s.Meter.Evaluate(s.TakeWork()+work) && s.begun {
		return true
	}
	first := !s.begun
	if first {
		s.begun, s.NearestScore, s.reported = true, math.Inf(1), model.NoCost
	}
	return first
}

// Record takes note of the scorer's placement, which is whole, and returns its score.
func (s *Series) Record() float64 {
	score := s.Score()
	switch best := s.BestCost(); {
	case best < s.reported:
		s.reported = best
		s.Meter.Improved(s.Value(best))
		if best <= s.Target {
			s.Meter.Conclude()
		}
	case best == model.NoCost && score < s.NearestScore:
		s.Nearest, s.NearestScore = append(s.Nearest[:0], s.At...), score
	}
	return score
}

// Hinted returns a unit's processor in the hint, if it has one and is allowed there.
func (s *Series) Hinted(unit int) (k int, ok bool) {
	k = int(s.Hint[unit])
	return k, k != model.Unplaced && s.Allows(s.ModuleOf(unit), k)
}

// draw returns one of a unit's allowed processors, each as likely as any other.
func (s *Series) draw(unit int) int {
	if choices := s.Choices(s.ModuleOf(unit)); choices != nil {
		return int(choices[s.Meter.Rand.IntN(len(choices))])
	}
	return s.Meter.Rand.IntN(s.Processors)
}

// drawWork is the work of drawing one unit's processor.
const drawWork = 4

// Random tries placements that are drawn uniformly.
func Random(s *Series) {
	for s.Next(drawWork * s.Units()) {
		s.Clear()
		for unit := range s.At {
			s.Shift(unit, s.draw(unit))
		}
		s.Record()
	}
}

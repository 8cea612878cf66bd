package sizing

import (
	"math"
	"math/bits"

	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// bisect doubles the size until the deadline is met or nothing more could help, and then halves the interval.
func (s *sweep) bisect() error {
	const usualTries = 12
	s.planned = usualTries
	low, high, enough := 0.0, math.Inf(1), s.enough()
	doublesOnly := s.shape() == platform.Hypercube
	if doublesOnly {
		enough = float64(int(1) << bits.Len(uint(enough)-1))
	}
	for size := 1.0; high-low > 1 && low < enough && !s.cutShort(); size = min(2*size, enough, math.Floor((low+high)/2)) {
		met, err := s.try(size)
		switch {
		case err != nil:
			return err
		case met && doublesOnly:
			return nil
		case met:
			high = size
		case s.beyondHelp():
			return nil
		default:
			low = size
		}
	}
	return nil
}

// enough returns a size at which all tasks can run at once.
func (s *sweep) enough() float64 {
	if s.Dimension == Processors {
		return float64(min(len(s.problem.Tasks), solve.MaxProcessors))
	}
	total := 0.0
	for v := range s.problem.Tasks {
		total += max(1, math.Ceil(s.problem.Tasks[v].Demand[string(s.Dimension)]))
	}
	return min(total, 1<<52)
}

// beyondHelp reports whether the largest size tried is as quick as its critical path allows, or
// its processors lack something that more of them would lack too.
func (s *sweep) beyondHelp() bool {
	last := s.Points[len(s.Points)-1]
	if !last.Status.Answered() {
		return s.Dimension == Processors
	}
	end := s.criticalPath()
	return end > s.Deadline && solve.Gap(last.Objective, end) <= solve.Tolerance
}

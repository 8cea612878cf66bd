package place

import (
	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/bound"
	"github.com/placespan/placespan/place/internal/congestion"
)

const (
	// cutShare is the budget's share for the bound by flows.
	cutShare = 0.03
	// Under leastCutModules, a proof has a better chance than flows.
	leastCutModules = 100
)

// boundCuts raises the bound of a sparse graph, which the other bounds would put all on one processor.
func (s *search) boundCuts() {
	m := s.loose
	if m.Modules() < leastCutModules || !congestion.Suits(m) {
		return
	}
	var levels []congestion.Level
	if affordable := int(cutShare * s.run.Work() / congestion.LeastWork(m)); affordable > 0 {
		levels = congestion.Levels(m)
		levels = levels[:min(len(levels), affordable)]
	}
	if len(levels) == 0 {
		return
	}
	cuts := make([]int64, len(levels))
	s.run.Batch(len(levels), cutShare, func(index int, meter *portfolio.Meter) { cuts[index] = congestion.Bound(m, levels[index], meter) })
	sum := bound.Cheapest(m)
	for _, cut := range cuts {
		sum += cut
	}
	s.raiseBound(sum)
}

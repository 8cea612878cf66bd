package place

import (
	"math"
	"slices"
	"time"

	"github.com/placespan/placespan/place/internal/bound"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/multilevel"
)

const (
	// From mappedUnits on, the other stages add nothing to what the mapper sees.
	mappedUnits = 2000
	// The mapper's part of the budget where other stages follow, and where they are likely to do better.
	mapShare, minorMapShare = 0.6, 0.1
	// The mapper works alone if it sees nearlyAll of its answer's cost, and is blind if it sees under most.
	nearlyAll, most = 0.95, 0.5
	// With more than fewReplicas a module, the mapper gives only a first answer, as it cannot part them.
	fewReplicas = 1.25
)

// mapGraph runs the multilevel mapper if the problem suits it, and reports
// whether that leaves nothing for the other stages to do.
func (s *search) mapGraph() (done bool) {
	m := s.safe
	if !multilevel.Suits(m) || s.tiedDown() || m.Units() > m.Modules() && m.Prices != nil {
		return false
	}
	given := s.objective
	mapper, first := s.mapFirst()
	began := time.Now()
	cost, seen := s.offerMapping(first)
	took := time.Since(began)
	share := mapShare
	switch {
	case s.settled():
		return true
	case float64(m.Units()) > fewReplicas*float64(m.Modules()) || seen < most && s.running():
		return false // the fleet search does better with the whole budget
	case seen < most:
		share = minorMapShare
	case mapper.Crowded():
		share *= min(float64(m.Units())/mappedUnits, 1)
	case seen >= nearlyAll && m.Units() >= mappedUnits && cost < given/nearlyAll:
		s.raiseBound(bound.Cheapest(s.loose))
		s.run.Reserve(finishChecks * took)
		s.reserveReplan(took)
		share, done = 1, true
	}
	if improved := mapper.Improve(share); improved != nil {
		s.offer(s.byUnit(improved))
	}
	if seen >= most && slices.Max(s.hint) == model.Unplaced {
		s.hint = first
	}
	return done
}

// mapFirst returns the mapper and its first placement. Another thread meanwhile fills the processors in order.
func (s *search) mapFirst() (mapper *multilevel.Mapper, first []int32) {
	s.run.Each(2, func(job int) {
		if job == 0 {
			mapper = multilevel.New(s.safe, s.processorGroups(), s.run)
			first = s.byUnit(mapper.First())
		} else {
			_ = s.consider(s.fillInOrder()) // it need not be valid
		}
	})
	return mapper, first
}

// offerMapping is [search.offer] that also raises the bound, and returns the share of the cost that the mapper sees.
func (s *search) offerMapping(at []int32) (cost, seen float64) {
	var traffic float64
	var least int64
	s.run.Each(2, func(job int) {
		if job == 0 {
			cost = s.offer(at)
		} else if traffic = s.trafficCost(at); s.safe.Units() == s.safe.Modules() {
			least = bound.Nearby(s.loose, s.vantagePoints())
		}
	})
	if s.raiseBound(least); cost == 0 || math.IsInf(cost, 1) {
		return cost, 1
	}
	return cost, traffic / cost
}

// tiedDown reports whether too few replicas may move for a placement made afresh to be of use.
func (s *search) tiedDown() bool {
	running := 0
	for _, processors := range s.safe.Current {
		running += len(processors)
	}
	return 2*s.maxMoves() < running
}

// byUnit puts all replicas where their modules are.
func (s *search) byUnit(byModule []int32) []int32 {
	if s.safe.Units() == len(byModule) {
		return byModule
	}
	at := make([]int32, s.safe.Units())
	for unit := range at {
		at[unit] = byModule[s.safe.ModuleOf(unit)]
	}
	return at
}

// trafficCost returns the part of a placement's cost that the mapper sees.
func (s *search) trafficCost(at []int32) float64 {
	m := s.safe
	var ticks int64
	for i := range m.Modules() {
		for a, j := range m.Neighbours(i) {
			if from, to := at[m.First[i]], at[m.First[j]]; from != to && int(j) < i {
				ticks += m.Traffic(i, a) * m.Distance(int(from), int(to))
			}
		}
	}
	return s.cost.Value(ticks)
}

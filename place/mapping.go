package place

import (
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/bound"
	"github.com/placespan/placespan/place/internal/construct"
	"github.com/placespan/placespan/place/internal/domain"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/multilevel"
	"github.com/placespan/placespan/platform"
)

const (
	// From mappedUnits on, the other stages add nothing to what the mapper sees.
	mappedUnits = 2000
	// The mapper's part of the budget where other stages follow, and where they are likely to do better.
	mapShare, minorMapShare = 0.6, 0.1
	// The mapper works alone if it sees nearlyAll of its answer's cost, and is blind if it sees under most.
	nearlyAll, most = 0.95, 0.5
)

// mapGraph runs the multilevel mapper if the problem suits it, and reports
// whether that leaves nothing for the other stages to do.
func (s *search) mapGraph() (done bool) {
	m := s.safe
	if !multilevel.Suits(m) || s.tiedDown() || m.Units() > m.Modules() && m.Prices != nil {
		return false
	}
	mapper, given := multilevel.New(m, s.processorGroups(), s.run), s.objective
	var first []int32
	s.run.Each(2, func(job int) {
		if job == 0 {
			first = s.byUnit(mapper.First())
		} else {
			_ = s.consider(s.fillInOrder()) // it need not be valid
		}
	})
	began := time.Now()
	cost, seen := s.offer(first), 1.0
	took := time.Since(began)
	if m.Units() == m.Modules() {
		s.raiseBound(bound.Nearby(s.loose, s.vantagePoints()))
	}
	if 0 < cost && cost < math.Inf(1) {
		seen = s.trafficCost(first) / cost
	}
	share := mapShare
	switch {
	case s.settled():
		return true
	case seen < most && cost >= given:
		share = 0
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

// offer takes a placement that may break rules, repaired if need be. It returns the cost, which is infinite if the repair fails.
func (s *search) offer(at []int32) (cost float64) {
	placement := convert[int](at)
	if cost, err := s.check(placement); err == nil {
		s.keep(placement, cost)
		return cost
	}
	state, random := model.NewState(s.safe), s.run.Rand()
	construct.Greedy(state, at, &random)
	anneal.Repair(state, &random)
	if s.accept(state.Best()); state.BestCost() == model.NoCost {
		return math.Inf(1)
	}
	return s.cost.Value(state.BestCost())
}

// vantagePoints returns processors such that, for any processor, one of them has
// the others at least as near. It returns none if they are too many to look from.
func (s *search) vantagePoints() (points []int) {
	switch shape := s.routes.Shape; shape.Kind {
	case platform.Mesh:
		centre := 0
		for _, size := range shape.Sizes {
			centre = centre*size + size/2
		}
		return []int{centre}
	case platform.Full, platform.Ring, platform.Torus, platform.Hypercube, platform.Tree:
		return []int{0}
	}
	if s.safe.Tabulate {
		return convert[int](domain.Sequence(s.processors()))
	}
	return nil
}

// processorGroups returns the platform's structure, as far as it declares one.
func (s *search) processorGroups() *domain.Group {
	shape, count := s.routes.Shape, s.processors()
	var levels [][]int
	switch shape.Kind {
	case platform.Mesh, platform.Torus, platform.Ring:
		return domain.Grid(shape.Sizes, shape.Kind != platform.Mesh)
	case platform.Hypercube:
		return domain.Grid(slices.Repeat([]int{2}, bits.Len(uint(count-1))), false)
	case platform.Full:
	case platform.Tree:
		below := count
		for _, size := range shape.Sizes {
			below /= size
			groupOf := make([]int, count)
			for k := range groupOf {
				groupOf[k] = k / below
			}
			levels = append(levels, groupOf)
		}
	default:
		if s.Platform.Network.Levels == nil {
			return domain.Network(count, s.safe.Distance, s.safe.MaxDistance)
		}
		for _, level := range s.Platform.Network.Levels {
			groupOf, _ := s.Platform.Groups(level.Label)
			levels = append(levels, groupOf)
		}
	}
	return domain.Hierarchy(count, levels)
}

package place

import (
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
	// From mappedUnits on, the other stages add nothing to the mapper's answer.
	mappedUnits = 2000
	// The mapper's part of the budget where other stages follow, and where they are likely to do better.
	mapShare, minorMapShare = 0.6, 0.1
)

// mapGraph runs the multilevel mapper if the problem suits it, and reports
// whether that leaves nothing for the other stages to do.
func (s *search) mapGraph() (done bool) {
	m := s.safe
	if !multilevel.Suits(m) || m.HasTables() || s.running() && s.best != nil && !onlyTraffic(m) {
		return false
	}
	mapper := multilevel.New(m, s.processorGroups(), s.run)
	var first []int32
	s.run.Each(2, func(job int) {
		if job == 0 {
			first = mapper.First()
		} else {
			_ = s.consider(s.fillInOrder()) // it need not be valid
		}
	})
	began := time.Now()
	valid := s.offer(first)
	reserved := finishChecks * time.Since(began)
	s.raiseBound(bound.Nearby(s.loose, s.vantagePoints()))
	done = valid && onlyTraffic(m) && m.Units() >= mappedUnits && !mapper.Crowded()
	// Costs by processor may well outweigh the traffic.
	blind := m.Costs != nil || m.Prices != nil
	share := mapShare
	switch {
	case s.settled():
		return true
	case done:
		s.run.Reserve(reserved)
		share = 1
	case blind || mapper.Crowded() && m.Units() < mappedUnits:
		share = minorMapShare
	}
	if improved := mapper.Improve(share); improved != nil {
		s.offer(improved)
	}
	if !blind && slices.Max(s.hint) == model.Unplaced {
		s.hint = first
	}
	return done
}

// offer takes a placement that may break rules, repaired if need be, and reports whether it needed no repair.
func (s *search) offer(at []int32) (valid bool) {
	if s.consider(convert[int](at)) == nil {
		return true
	}
	state, random := model.NewState(s.safe), s.run.Rand()
	construct.Greedy(state, at, &random)
	anneal.Repair(state, &random)
	s.accept(state.Best())
	return false
}

// onlyTraffic reports whether a model has nothing but what the mapper sees.
func onlyTraffic(m *model.Model) bool {
	return m.Costs == nil && m.Allowed == nil && m.Prices == nil && m.LinkCapacity == nil && m.Current == nil &&
		m.Apart == nil && m.Together == nil && m.Spreads == nil &&
		!slices.ContainsFunc(m.DemandOf, func(run model.Run) bool { return run.Step > 0 })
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

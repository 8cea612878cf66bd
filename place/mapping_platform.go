package place

import (
	"math/bits"
	"slices"

	"github.com/placespan/placespan/place/internal/domain"
	"github.com/placespan/placespan/platform"
)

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
		return s.everyProcessor()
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
		for _, tier := range s.tiers {
			levels = append(levels, tier.Of)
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

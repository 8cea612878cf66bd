package population

import (
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/construct"
	"github.com/placespan/placespan/place/internal/model"
)

// cross makes the state a child of two placements. Each unit goes where one
// parent has it. If strict, that must have room, and the rest go where they cost least.
func cross(s *model.State, mother, father []int32, strict bool, random *rng.Rand) {
	child, open := make([]int32, len(mother)), make([]int32, 0, len(mother))
	for unit, k := range mother {
		if child[unit] = k; k != father[unit] {
			child[unit], open = model.Unplaced, append(open, int32(unit))
		}
	}
	s.Assign(child)
	rng.Shuffle(random, open)
	homeless, fromFather := open[:0], sides(s, open, random)
	for _, unit := range open {
		first, second, module := int(mother[unit]), int(father[unit]), s.ModuleOf(int(unit))
		if fromFather[unit] > 0 {
			first, second = second, first
		}
		switch {
		case !strict || s.Fits(module, first):
			s.Shift(int(unit), first)
		case s.Fits(module, second):
			s.Shift(int(unit), second)
		default:
			homeless = append(homeless, unit)
		}
	}
	construct.Complete(s, homeless, random)
}

// sides draws a parent, -1 or 1, for each unplaced unit. In a forest it is the
// same for a connected region, so that each edge keeps what one parent gave it.
func sides(s *model.State, open []int32, random *rng.Rand) []int8 {
	side, byRegion := make([]int8, s.Units()), s.Units() == s.Modules() && s.Arcs() < 2*s.Modules()
	var region []int32
	for _, unit := range open {
		if side[unit] != 0 {
			continue
		}
		side[unit], region = int8(2*random.IntN(2)-1), append(region[:0], unit)
		for next := 0; byRegion && next < len(region); next++ {
			for _, other := range s.Neighbours(int(region[next])) {
				if s.At[other] == model.Unplaced && side[other] == 0 {
					side[other], region = side[unit], append(region, other)
				}
			}
		}
	}
	return side
}

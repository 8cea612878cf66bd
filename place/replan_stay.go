package place

import (
	"slices"
	"time"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/exact"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/stay"
)

const (
	// sameCost is the share by which two float sums of one cost may differ.
	sameCost = 1e-14
	// The end of a replan takes replanChecks and [stay.Work], and orderTime for each unit to order the moves.
	replanChecks = 6
	orderTime    = time.Microsecond
)

// currentPlacement gives each replica the processor of the running one of its number, or model.Unplaced.
func (in *instance) currentPlacement() []int {
	current := slices.Repeat([]int{model.Unplaced}, in.units())
	for i := range in.Modules {
		copy(current[in.first[i]:in.first[i+1]], in.Modules[i].Current)
	}
	return current
}

// reserveReplan leaves time for what follows the search, given that of one check.
func (s *search) reserveReplan(check time.Duration) {
	if s.safe.Current != nil {
		s.run.Reserve(replanChecks*check + time.Duration(stay.Work(s.safe)) + orderTime*time.Duration(s.units()))
	}
}

// moveLess exchanges the best answer for one as cheap with fewer moves: the
// fewest there are, if the problem is small and some budget is left.
func (s *search) moveLess() {
	current := s.currentPlacement()
	if s.prefer(current) {
		return
	}
	s.renumber(s.best)
	state := model.NewState(s.safe.ByTiers())
	if state.Assign(convert[int32](s.best)); state.Valid() {
		stay.Undo(state, convert[int32](current))
		s.prefer(convert[int](state.At))
	}
	if !exact.Tractable(s.loose) {
		return
	}
	s.run.Batch(1, 1, func(_ int, meter *portfolio.Meter) {
		for limited, found := *s.loose, true; found; {
			state.Assign(convert[int32](s.best))
			if limited.MaxMoves, found = state.Moved()-1, false; limited.MaxMoves < 0 {
				return
			}
			exact.Search(&limited, s.cutoff()+1, func(at []int32) int64 {
				if found = s.prefer(convert[int](at)); found {
					return 0
				}
				return s.cutoff() + 1
			}, meter)
		}
	})
}

// prefer takes a placement that is valid and no dearer than the best.
func (s *search) prefer(placement []int) bool {
	cost, err := s.check(placement)
	if err != nil || cost > s.objective*(1+sameCost) {
		return false
	}
	s.best, s.objective = placement, cost
	return true
}

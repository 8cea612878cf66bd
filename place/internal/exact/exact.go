// Package exact settles small problems by depth-first branch and bound.
package exact

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// maxBits is the size, as a power of two, of the largest space that pruning often tames.
	maxBits = 48
	// maxUnits bounds the depth where nearly every unit has one choice.
	maxUnits = 64
	lookWork = 8
	leafWork = 5_000
)

// Tractable reports whether a search has a fair chance to finish.
func Tractable(m *model.Model) bool {
	if m.Units() > maxUnits {
		return false
	}
	size := 0
	for i := range m.Modules() {
		size += m.Replicas(i) * bits.Len(uint(cmp.Or(len(m.Choices(i)), m.Processors)-1))
	}
	return size <= maxBits
}

type option struct {
	processor int
	cost      int64
}

type search struct {
	*model.State
	cutoff  int64
	judge   func(at []int32) int64
	meter   *portfolio.Meter
	options [][]option // scratch, by depth
}

// Search shows judge every placement that the model accepts at a cost under the
// cutoff, but for reorderings of replicas. Judge returns the new cutoff. Search
// reports whether it finished within the meter's allowance.
func Search(m *model.Model, cutoff int64, judge func(at []int32) int64, meter *portfolio.Meter) bool {
	s := search{model.NewState(m), cutoff, judge, meter, make([][]option, m.Units())}
	return s.explore(0)
}

func (s *search) explore(depth int) bool {
	committed, viable := s.Committed()
	if !viable {
		return true
	}
	if depth == s.Units() {
		if s.Valid() && s.Cost() < s.cutoff {
			s.cutoff = s.judge(s.At)
			s.meter.Spend(leafWork)
		}
		return true
	}
	unit, others, work := s.branch(depth)
	if !s.meter.Spend(work + s.TakeWork()) {
		return false
	}
	for _, o := range s.options[depth] {
		if committed+others+o.cost >= s.cutoff {
			break
		}
		s.Shift(unit, o.processor)
		if !s.explore(depth + 1) {
			return false
		}
		s.Shift(unit, model.Unplaced)
	}
	return true
}

// branch picks the unit that loses most if it misses its best processor, and
// lists its options, cheapest first. It returns the least that the other
// unplaced units add. There are no options if some unit has none.
func (s *search) branch(depth int) (unit int, others int64, work int) {
	var chosen int
	var widest, own int64 = -1, 0
	for i := range s.Modules() {
		next := slices.Index(s.At[s.First[i]:s.First[i+1]], model.Unplaced)
		if next < 0 {
			continue
		}
		var least, second int64 = model.MaxCost, model.MaxCost
		for o := range s.optionsOf(int(s.First[i]) + next) {
			least, second = min(least, o.cost), min(second, max(least, o.cost))
		}
		work += lookWork * s.Processors
		if least == model.MaxCost {
			s.options[depth] = s.options[depth][:0]
			return 0, 0, work
		}
		others += least * int64(s.Replicas(i)-next)
		if regret := second - least + least/2; regret > widest {
			chosen, widest, own = int(s.First[i])+next, regret, least
		}
	}
	s.options[depth] = slices.AppendSeq(s.options[depth][:0], s.optionsOf(chosen))
	slices.SortStableFunc(s.options[depth], func(a, b option) int { return cmp.Compare(a.cost, b.cost) })
	return chosen, others - own, work
}

// optionsOf yields the processors with room for a unit. Replicas take theirs in rising order.
func (s *search) optionsOf(unit int) func(yield func(option) bool) {
	return func(yield func(option) bool) {
		module, k := s.ModuleOf(unit), 0
		if unit > int(s.First[module]) {
			k = int(s.At[unit-1])
		}
		for ; k < s.Processors; k++ {
			if s.Fits(module, k) && s.Allows(module, k) && !yield(option{k, s.CostOn(unit, k)}) {
				return
			}
		}
	}
}

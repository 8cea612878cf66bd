package model

import (
	"math"
	"slices"
)

// State is a placement, whole or in part, with its cost and what it breaks, kept
// up to date move by move. It may break any limit or rule, at a penalty, except
// that callers must keep units on allowed processors. One goroutine owns it.
type State struct {
	*Model
	// At gives each unit's processor. It is for reading.
	At       []int32
	unplaced int

	// cost covers own costs and pairs; the terms keep the rest.
	cost int64
	costTable
	loads
	terms
	record

	work int
}

// NewState returns a state with every unit unplaced.
func NewState(m *Model) *State {
	s := &State{Model: m, At: slices.Repeat([]int32{Unplaced}, m.Units()), unplaced: m.Units(), cost: m.Offset}
	s.initTable()
	s.initLoads()
	s.initTerms()
	s.Forget()
	return s
}

// Cost returns the cost of the units placed so far.
func (s *State) Cost() int64 { return s.cost + s.rising + s.falling }

// Valid reports whether every unit is placed, and nothing is broken.
func (s *State) Valid() bool {
	return s.unplaced == 0 && s.overloaded == 0 && s.excess == [ruleKinds]int64{}
}

// Committed returns a cost that placing more units cannot lower, and whether
// placing them can still give a valid state.
func (s *State) Committed() (cost int64, viable bool) {
	excess := s.excess
	excess[spreadRule] = 0
	return s.cost + s.rising, s.overloaded == 0 && excess == [ruleKinds]int64{}
}

// TakeWork returns the work done since it was last called, in about nanoseconds.
func (s *State) TakeWork() int {
	work := s.work
	s.work = 0
	return work
}

// Shift moves a unit to processor k. Either end may be Unplaced.
func (s *State) Shift(unit, k int) {
	s.relocate(unit, k)
	s.note()
}

// Assign makes the state that of a placement.
func (s *State) Assign(at []int32) {
	for unit, k := range at {
		if s.At[unit] != k {
			s.relocate(unit, int(k))
		}
	}
	s.note()
}

// Swap exchanges the processors of two placed units of different modules.
func (s *State) Swap(u, v int) {
	a, b := int(s.At[u]), int(s.At[v])
	s.cost += s.swapCost(u, v)
	if s.tabled {
		s.swapInTable(s.ModuleOf(u), s.ModuleOf(v), a, b)
	}
	s.reseat(u, b)
	s.reseat(v, a)
	s.note()
}

// Step sends a unit to a processor.
type Step struct{ Unit, To int32 }

// Try takes the steps, of different placed units, and keeps them if they change
// cost plus penalty by less than limit. It overwrites the steps.
func (s *State) Try(steps []Step, limit float64) {
	cost, penalty := s.Cost(), s.Penalty()
	s.TryIf(steps, func() bool { return float64(s.Cost()-cost)+(s.Penalty()-penalty) < limit })
}

// TryIf takes the steps, and keeps them if keep then says so. Kept steps are
// overwritten with those that undo them.
func (s *State) TryIf(steps []Step, keep func() bool) (kept bool) {
	s.take(steps)
	if kept = keep(); !kept {
		s.take(steps)
	}
	s.note()
	return kept
}

// take turns each step into the one that undoes it.
func (s *State) take(steps []Step) {
	for i, step := range steps {
		steps[i].To = s.At[step.Unit]
		s.relocate(int(step.Unit), int(step.To))
	}
}

func (s *State) relocate(unit, k int) {
	from := int(s.At[unit])
	if from == Unplaced {
		s.unplaced--
	} else {
		s.cost -= s.CostOn(unit, from)
	}
	if k == Unplaced {
		s.unplaced++
	} else {
		s.cost += s.CostOn(unit, k)
	}
	if s.tabled {
		s.shiftInTable(s.ModuleOf(unit), from, k)
	}
	s.reseat(unit, k)
}

// reseat moves a unit in everything but the cost and its table.
func (s *State) reseat(unit, k int) {
	s.addLoad(s.ModuleOf(unit), int(s.At[unit]), -1)
	s.addLoad(s.ModuleOf(unit), k, 1)
	s.shiftInTerms(unit, k)
	s.touch(unit)
	s.work += reseatWork
}

// reseatWork is the work of a move, beside that on the table and the terms.
const reseatWork = 40

// ShiftChange returns by how much moving a unit to another processor changes
// cost plus penalty. A change of limit or more may be given as +Inf, which is quicker.
func (s *State) ShiftChange(unit, k int, limit float64) float64 {
	module, from := s.ModuleOf(unit), int(s.At[unit])
	cost, relief := s.CostOn(unit, k), 0.0
	if from != Unplaced {
		cost, relief = cost-s.CostOn(unit, from), s.pressure[from]
	}
	change := float64(cost) - relief
	if change-s.termsTotal >= limit {
		return math.Inf(1)
	}
	change += s.pressureAfter(k, s.Demand(module, k), s.nothing) - s.pressure[k]
	if relief > 0 {
		change += s.pressureAfter(from, s.nothing, s.Demand(module, from))
	}
	if s.active == nil {
		return change
	}
	if change-s.termsTotal >= limit {
		return math.Inf(1)
	}
	return change + s.tryInTerms(unit, k, unit, k)
}

// ShiftCost returns by how much moving a placed unit changes the cost alone.
func (s *State) ShiftCost(unit, k int) int64 {
	from, before := int(s.At[unit]), s.rising+s.falling
	change := s.CostOn(unit, k) - s.CostOn(unit, from)
	s.recount(unit, k)
	change += s.rising + s.falling - before
	s.recount(unit, from)
	return change
}

// SwapChange is [State.ShiftChange] for [State.Swap], with the units on different processors.
func (s *State) SwapChange(u, v int, limit float64) float64 {
	i, j, a, b := s.ModuleOf(u), s.ModuleOf(v), int(s.At[u]), int(s.At[v])
	change := float64(s.swapCost(u, v)) - s.pressure[a] - s.pressure[b]
	if change-s.termsTotal >= limit {
		return math.Inf(1)
	}
	change += s.pressureAfter(a, s.Demand(j, a), s.Demand(i, a)) + s.pressureAfter(b, s.Demand(i, b), s.Demand(j, b))
	if s.active == nil {
		return change
	}
	if change-s.termsTotal >= limit {
		return math.Inf(1)
	}
	return change + s.tryInTerms(u, b, v, a)
}

func (s *State) swapCost(u, v int) int64 {
	i, j, a, b := s.ModuleOf(u), s.ModuleOf(v), int(s.At[u]), int(s.At[v])
	cost := s.crossing(i, j, a, b)
	if table := &s.table; s.direct {
		i, j = i*s.stride, j*s.stride
		return cost + table.at(i+b) - table.at(i+a) + table.at(j+a) - table.at(j+b)
	}
	return cost + s.CostOn(u, b) - s.CostOn(u, a) + s.CostOn(v, a) - s.CostOn(v, b)
}

// Troubled reports whether a placed unit has a part in something broken.
func (s *State) Troubled(unit int) bool {
	k, before := int(s.At[unit]), s.excess
	if s.Overloaded(k) || before == [ruleKinds]int64{} {
		return s.Overloaded(k)
	}
	s.recount(unit, Unplaced)
	without := s.excess
	s.recount(unit, k)
	for kind, excess := range without {
		if excess < before[kind] {
			return true
		}
	}
	return false
}

// CanSwap reports whether swapping two placed units is allowed, and changes anything.
func (s *State) CanSwap(u, v int) bool {
	i, j, a, b := s.ModuleOf(u), s.ModuleOf(v), int(s.At[u]), int(s.At[v])
	return a != b && i != j && (s.Allowed == nil || s.listed(i, b) && s.listed(j, a))
}

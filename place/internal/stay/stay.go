// Package stay takes back the moves of a replan that gain nothing. A search that
// pays nothing for moves makes many, and may exchange whole processors that are alike.
package stay

import (
	"cmp"
	"maps"
	"slices"

	"github.com/placespan/placespan/place/internal/model"
)

const (
	workPerUnit = 5_000
	leastWork   = 5_000_000
	mostWork    = 200_000_000
	tryWork     = 50
)

// Work returns the most that [Undo] takes.
func Work(m *model.Model) int { return min(max(workPerUnit*m.Units(), leastWork), mostWork) }

type undoer struct {
	*model.State
	home      []int32
	residents model.Residents
	steps     []model.Step
	left      int
}

// Undo lowers the moves of a valid state, and neither raises its cost nor breaks
// anything. Home gives each unit's current processor, or model.Unplaced.
func Undo(s *model.State, home []int32) {
	u := undoer{State: s, home: home, residents: make(model.Residents, s.Processors), left: Work(s.Model)}
	u.residents.Reset(s.At)
	for before := s.Moved() + 1; s.Moved() < before && u.left > 0; {
		before = s.Moved()
		u.exchangeProcessors()
		for unit := 0; unit < s.Units() && u.left > 0; unit++ {
			u.sendHome(int32(unit))
		}
	}
}

func (u *undoer) away(unit int32) bool { return u.home[unit] != u.At[unit] }

// exchangeProcessors tries the pairs of processors between which several units have moved, most first.
func (u *undoer) exchangeProcessors() {
	moved := map[[2]int32]int{}
	for unit, home := range u.home {
		if home != model.Unplaced && u.away(int32(unit)) {
			moved[[2]int32{u.At[unit], home}]++
		}
	}
	u.left -= tryWork * u.Units()
	half := u.left / 2
	// holder[k] is the processor that now has what k held when the pairs were counted, and source the reverse.
	holder := make([]int32, u.Processors)
	for k := range holder {
		holder[k] = int32(k)
	}
	source := slices.Clone(holder)
	for _, pair := range slices.SortedFunc(maps.Keys(moved), func(a, b [2]int32) int {
		return cmp.Or(moved[b]-moved[a], slices.Compare(a[:], b[:]))
	}) {
		a, b := holder[pair[0]], pair[1]
		if a == b || u.left < half {
			continue
		}
		u.steps = u.steps[:0]
		for _, unit := range slices.Concat(u.residents[a], u.residents[b]) {
			u.steps = append(u.steps, model.Step{Unit: unit, To: a + b - u.At[unit]})
		}
		if u.try(u.steps...) {
			source[a], source[b] = source[b], source[a]
			holder[source[a]], holder[source[b]] = a, b
		}
	}
}

// sendHome tries a unit's way back, alone or in exchange for one that has come there.
func (u *undoer) sendHome(unit int32) {
	home, at := u.home[unit], u.At[unit]
	if home == model.Unplaced || home == at || u.try(model.Step{Unit: unit, To: home}) {
		return
	}
	for _, other := range u.residents[home] {
		if u.left--; u.left <= 0 || u.away(other) && u.try(model.Step{Unit: unit, To: home}, model.Step{Unit: other, To: at}) {
			return
		}
	}
}

func (u *undoer) try(steps ...model.Step) (kept bool) {
	u.left -= tryWork + u.TakeWork()
	if slices.ContainsFunc(steps, func(step model.Step) bool { return !u.Allows(u.ModuleOf(int(step.Unit)), int(step.To)) }) {
		return false
	}
	cost, moved := u.Cost(), u.Moved()
	if !u.TryIf(steps, func() bool { return u.Valid() && u.Cost() <= cost && u.Moved() < moved }) {
		return false
	}
	for _, undo := range steps {
		u.residents.Move(undo.Unit, undo.To, u.At[undo.Unit])
	}
	return true
}

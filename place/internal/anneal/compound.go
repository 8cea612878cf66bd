package anneal

import (
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// An exchange costs as much as many proposals, so only some sweeps end with one.
	exchangeChance = 0.5
	// Past maxExchangeUnits, finding a processor's units takes longer than a sweep should.
	maxExchangeUnits = 20_000
	// maxBundle keeps a proposal short. Larger sets move one unit at a time.
	maxBundle = 32
)

// shift moves a unit along with those beside it that a rule keeps it with, as
// one by one they would have to break the rule on the way.
func (k *Moves) shift(s *model.State, unit, to int, limit float64) {
	if k.bundles == nil || !k.gather(s, unit, to) {
		tryShift(s, unit, to, limit)
	} else {
		s.Try(k.steps, limit)
	}
}

// gather sets the steps of a unit's bundle, and reports whether it can move as one.
func (k *Moves) gather(s *model.State, unit, to int) bool {
	k.steps = k.steps[:0]
	members, from := 0, s.At[unit]
	for _, module := range k.bundles[s.ModuleOf(unit)] {
		if members += s.Replicas(module); members > maxBundle || !s.Allows(module, to) {
			return false
		}
		for member := s.First[module]; member < s.First[module+1]; member++ {
			if s.At[member] == from {
				k.steps = append(k.steps, model.Step{Unit: member, To: int32(to)})
			}
		}
	}
	return len(k.steps) > 1 && int(from) != to
}

// tryExchange swaps the whole contents of two processors, or empties one into
// the other. Units that talk much cannot get there one by one, and a price is
// only saved by the last to leave.
func (k *Moves) tryExchange(s *model.State, limit float64, random *rng.Rand) {
	a, b := s.At[random.IntN(s.Units())], int32(random.IntN(s.Processors))
	merges := s.Prices != nil && random.Chance(0.5)
	k.steps = k.steps[:0]
	for unit, at := range s.At {
		if to := a + b - at; (at == a || at == b && !merges) && s.Allows(s.ModuleOf(unit), int(to)) {
			k.steps = append(k.steps, model.Step{Unit: int32(unit), To: to})
		}
	}
	if a != b && len(k.steps) <= 4*maxBundle {
		s.Try(k.steps, limit)
	}
}

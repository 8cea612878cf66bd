package anneal

import (
	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// A repair takes repairWorkPerUnit for each unit, within these limits.
	repairWorkPerUnit = 200_000
	maxRepairWork     = 40_000_000
	// It raises penalties faster than an anneal, as it cares little for the cost.
	repairTighten = 1.5
	// Refining starts at this share of a typical change, where borders move and
	// regions do not melt, and ends where nearly no uphill move is taken.
	refineHot  = 0.25
	refineCold = 0.05
)

// mendingProposals is how many moves are tried for a troubled unit in one visit.
const mendingProposals = 64

// mending is a kernel that moves only the units with a part in something broken.
type mending struct{ *Moves }

func newMending(m *model.Model) mending {
	moves := NewMoves(m)
	moves.guided = min(moves.guided, 64) // room is more likely far from the neighbours
	return mending{moves}
}

func (k mending) Sweep(s *model.State, temperature float64, random *rng.Rand) (work int) {
	for left := s.Units(); left > 0 && work < MaxSweepWork && !s.Valid(); left-- {
		unit := k.advance(s)
		if !s.Troubled(unit) {
			work += 2 + s.TakeWork()
			continue
		}
		for tries, from := 0, s.At[unit]; tries < mendingProposals && s.At[unit] == from; tries++ {
			k.propose(s, unit, temperature, random)
			work += k.proposalWork + s.TakeWork()
		}
	}
	return work + 1
}

// Repair tries, in bounded work, to make a whole placement valid.
func Repair(s *model.State, random *rng.Rand) {
	if s.Valid() {
		return
	}
	changes, kernel := sampleChanges(s, false, random), newMending(s.Model)
	typical := changes[len(changes)/2]
	s.SetPenalties(typical)
	for left := min(repairWorkPerUnit*s.Units(), maxRepairWork); left > 0 && s.BestCost() == model.NoCost; {
		left -= kernel.Sweep(s, refineCold*typical, random)
		s.ScalePenalties(repairTighten, 1)
	}
}

// Mend goes on where [Repair] gave up, until the state is valid or the meter's allowance is spent.
func Mend(s *model.State, meter *portfolio.Meter) {
	changes := sampleChanges(s, sparse(s.Model), &meter.Rand)
	mend(s, changes[len(changes)/2], meter)
}

func mend(s *model.State, typical float64, meter *portfolio.Meter) (valid bool) {
	s.SetPenalties(typical)
	for kernel := newMending(s.Model); s.BestCost() == model.NoCost; {
		if !meter.Spend(sweep(s, kernel, refineHot*typical, &meter.Rand)) {
			return false
		}
	}
	return true
}

// Refine improves a placement without melting it, for the whole of the meter's
// allowance. It suits problems too large to anneal from the start. Once valid,
// the placement stays so: among many limits, some would always be broken.
func Refine(s *model.State, kernel Kernel, goal Goal, meter *portfolio.Meter) {
	changes := sampleChanges(s, sparse(s.Model), &meter.Rand)
	typical := changes[len(changes)/2]
	temperatures := Range{Hot: refineHot * typical, Cold: refineCold * min(typical, 2*changes[len(changes)/10])}
	if !mend(s, typical, meter) {
		return
	}
	s.Assign(s.Best().At)
	s.SetPenalties(model.Prohibitive)
	cool(s, temperatures, goal, meter, func(temperature float64) int { return kernel.Sweep(s, temperature, &meter.Rand) })
}

package multilevel

import (
	"math/bits"
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
)

const (
	poolSize = 6
	// freshShare of a task's budget goes to fresh answers, and no answer takes more than cycleShare of a job's.
	freshShare = 0.5
	cycleShare = 0.25
	// No answer is begun with less left than leastMargin times what the first one took.
	leastMargin = 1.5
	// Fresh answers are many and short, since their overall shapes differ most. Combinations are annealed longer.
	freshSweeps = 30
	longSweeps  = 200
	freshTries  = 3
	// Which recipe suits a graph is hard to foresee, so each gets some turns.
	directChance = 0.25
	openChance   = 0.33
	tileChance   = 0.25
	recutChance  = 0.25
)

// pool holds a task's best answers, the best first.
type pool []answer

func (p pool) with(a answer) pool {
	at := slices.IndexFunc(p, func(other answer) bool { return !other.Beats(a.Score) })
	if at < 0 {
		at = len(p)
	} else if p[at].Score == a.Score {
		return p
	}
	p = slices.Insert(slices.Clone(p), at, a)
	return p[:min(len(p), poolSize)]
}

// evolve adds answers to a pool until the meter runs out: fresh ones up to a
// fraction of it, and then combinations and recuts. An answer cannot be cut short below
// about the least fraction, which the first one took.
func (t *task) evolve(answers pool, freshUntil, least float64, meter *portfolio.Meter) pool {
	random := &meter.Rand
	directCost := least * float64(freshTries*bits.Len(uint(t.layout.Parts())))
	for !t.solved && meter.Spend(1) && meter.Fraction()+float64(leastMargin*least) < 1 {
		began := meter.Fraction()
		p := pace{sweeps: longSweeps, hot: hot, until: min(began+max(cycleShare, 4*least), 1-float64(least/4))}
		switch {
		case began < freshUntil:
			p.sweeps = freshSweeps
			if t.IsLattice(random) && random.Chance(tileChance) {
				answers = t.tile(answers, meter)
			}
			r := recipe{pace: p, tries: freshTries, direct: random.Chance(directChance) && directCost < min(cycleShare, 1-began), open: random.Chance(openChance)}
			answers = answers.with(t.fresh(r, meter))
		case random.Chance(recutChance):
			answers = answers.with(t.recut(answers[0], p.until, meter))
		default:
			i, j := random.IntN(len(answers)), random.IntN(len(answers))
			i = min(i, random.IntN(len(answers)))
			answers = answers.with(t.combine(answers[min(i, j)].part, answers[max(i, j)].part, p, meter))
		}
	}
	return answers
}

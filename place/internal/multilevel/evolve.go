package multilevel

import (
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
)

const (
	poolSize = 6
	// freshShare of a task's budget goes to fresh answers, and no answer takes more than cycleShare of a job's.
	freshShare = 0.5
	cycleShare = 0.25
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
// fraction of it, and then combinations.
func (t *task) evolve(answers pool, freshUntil float64, meter *portfolio.Meter) pool {
	for longest := 0.0; meter.Spend(1) && meter.Fraction()+longest/4 < 1 && answers[0].Score != (perfect); {
		began := meter.Fraction()
		p := pace{sweeps: longSweeps, hot: hot, until: min(began+cycleShare, 0.99)}
		if began < freshUntil {
			answers = answers.with(t.fresh(p, longTries, meter))
		} else {
			i, j := meter.Rand.IntN(len(answers)), meter.Rand.IntN(len(answers))
			i = min(i, meter.Rand.IntN(len(answers)))
			child := t.combine(answers[min(i, j)].part, answers[max(i, j)].part, p, meter)
			answers = answers.with(child)
		}
		longest = max(longest, meter.Fraction()-began)
	}
	return answers
}

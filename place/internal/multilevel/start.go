package multilevel

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/cut"
	"github.com/placespan/placespan/place/internal/domain"
)

// start returns a first answer, whatever the budget.
func (t *task) start(meter *portfolio.Meter) pool {
	if part := t.spread(); part != nil {
		t.solved = true
		return pool{t.judge(part)}
	}
	r := recipe{pace: quick, tries: 1, rough: t.minor}
	var answers pool
	if t.IsLattice(&meter.Rand) {
		r.tries, r.open, r.rough, answers = latticeTries, true, false, t.tile(nil, meter)
	}
	// An embedding of single vertices leaves bisection nothing to gain.
	if answers == nil || int(t.Vertices()) > t.layout.Parts() || t.perPart(t.Graph) >= 2 {
		answers = answers.with(t.fresh(r, meter))
	}
	t.solved = answers[0].Score == cut.Score{}
	return answers
}

// tile adds the answer whose parts are the blocks of a lattice's coarsening, if
// those fit and can be embedded. Unlike bisections, they line up around a ring.
func (t *task) tile(answers pool, meter *portfolio.Meter) pool {
	levels := cut.Coarsen(t.Graph, int(math.Round(t.filled)), nil, t.helpers, meter)
	blocks := int(levels[len(levels)-1].Vertices())
	if blocks > t.layout.Parts() {
		return answers
	}
	part := domain.Sequence(blocks)
	for _, level := range slices.Backward(levels[1:]) {
		part = level.Project(part)
	}
	if !t.layout.IsEven() {
		if part = t.embed(part, meter); part == nil {
			return answers
		}
	}
	if a := t.confine(part, meter); a.Excess == 0 {
		return answers.with(a)
	}
	return answers
}

// spread returns each vertex on a part of its own, if all valid answers cost the
// same: parts are equally far apart, and each has room for any vertex and for no two.
func (t *task) spread() []int32 {
	if !t.layout.IsEven() || t.Kinds != nil || int(t.Vertices()) > t.layout.Parts() {
		return nil
	}
	crowded := false
	for r := range t.Resources {
		least, most := span(t.Loads[r:], t.Resources)
		smallest, largest := span(t.room[r:], t.Resources)
		if most > smallest {
			return nil
		}
		crowded = crowded || 2*least > largest
	}
	if !crowded {
		return nil
	}
	return domain.Sequence(int(t.Vertices()))
}

// span returns the least and the most of every step-th amount.
func span(amounts []int64, step int) (least, most int64) {
	least, most = amounts[0], amounts[0]
	for i := step; i < len(amounts); i += step {
		least, most = min(least, amounts[i]), max(most, amounts[i])
	}
	return least, most
}

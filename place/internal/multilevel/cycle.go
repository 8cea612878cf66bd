package multilevel

import (
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/cut"
)

const (
	// The coarsest graph has about so many vertices for each part.
	verticesPerPart = 30
	// The sweeps on each level, and the tries at each bisection, for the first answer and for later ones.
	quickSweeps = 8
	longSweeps  = 200
	quickTries  = 1
	longTries   = 3
)

// stateWork is the work of setting up a level, for each vertex and arc.
const stateWork = 3

// quick is the pace of the first answer.
var quick = pace{sweeps: quickSweeps, hot: quickHot, until: 2}

// fresh coarsens the graph, splits the coarsest, and refines that level by level.
func (t *task) fresh(p pace, tries int, meter *portfolio.Meter) answer {
	levels := cut.Coarsen(t.Graph, verticesPerPart*t.layout.Parts(), nil, meter)
	return t.ascend(levels, t.split(levels[len(levels)-1].Graph, tries, meter), p, meter)
}

// combine refines the first answer on a coarsening that keeps the borders of
// both, so that single moves there take over whole stretches of the second.
func (t *task) combine(first, second []int32, p pace, meter *portfolio.Meter) answer {
	fence := make([]int32, len(first))
	for v := range fence {
		fence[v] = first[v]<<16 | second[v]
	}
	levels := cut.Coarsen(t.Graph, verticesPerPart*t.layout.Parts(), fence, meter)
	part := slices.Clone(first)
	for _, level := range levels[1:] {
		part = level.Lift(part)
	}
	return t.ascend(levels, part, p, meter)
}

// ascend anneals a division of the coarsest level, and of each finer one in turn.
func (t *task) ascend(levels []cut.Level, part []int32, p pace, meter *portfolio.Meter) answer {
	left := 0
	for _, level := range levels {
		left += level.Extent()
	}
	for l := len(levels) - 1; ; l-- {
		g, here := levels[l].Graph, p
		if now := meter.Fraction(); p.until <= 1 {
			here.until = now + float64((p.until-now)*float64(g.Extent())/float64(left))
		}
		left -= g.Extent()
		meter.Spend(stateWork * g.Extent())
		a := newAnnealer(t.newState(g, part), &meter.Rand)
		if a.anneal(here, meter); l == 0 {
			a.settle(meter)
			a.balance(meter)
			return answer{part, a.score}
		}
		part = levels[l].Project(part)
	}
}

package multilevel

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/cut"
)

const (
	// The coarsest graph has about so many vertices for each part.
	verticesPerPart = 30
	// A rough answer has so many times fewer.
	roughness = 3
	// With fewer than looseVertices for each part, single moves only get in one another's way.
	looseVertices = 3.0
	// On a network, a quick anneal needs quickVertices to gain what balancing then loses.
	quickVertices = 10.0
	// The first answer takes so many sweeps on each level.
	quickSweeps = 5
	// One crooked cut in a lattice spoils all after it, so even the first answer tries each again.
	latticeTries = 2
	// The first levels of a fresh answer are made up to raceEntries times, on a graph of one in raceShrink of the vertices.
	raceEntries = 4
	raceShrink  = 20
	// stateWork is the work of setting up a level, for each vertex and arc.
	stateWork = 3
)

// quick is the pace of the first answer.
var quick = pace{sweeps: quickSweeps, hot: quickHot, until: 2}

// recipe says how to make a fresh answer.
type recipe struct {
	pace
	// tries is how often each bisection is made.
	tries int
	// direct has the graph itself bisected, which is slower, and finds the straight cuts of a lattice.
	direct bool
	// open takes a torus for a mesh, where a piece can tell which way to turn.
	open bool
	// rough saves time on the coarsest levels.
	rough bool
}

func (t *task) judge(part []int32) answer { return answer{part, t.newState(t.Graph, part).score} }

// fresh coarsens the graph, splits the coarsest, and refines that level by level.
func (t *task) fresh(r recipe, meter *portfolio.Meter) answer {
	var best answer
	switch {
	case r.direct:
		best = t.finish(t.split(t.Graph, r, meter), r.pace, meter)
	case r.rough:
		levels := cut.Coarsen(t.Graph, t.coarsest()/roughness, nil, nil, meter)
		best = t.ascend(levels, t.split(levels[len(levels)-1].Graph, r, meter), r.pace, meter)
	default:
		levels := cut.Coarsen(t.Graph, max(t.coarsest(), int(t.Vertices())/raceShrink), nil, t.helpers, meter)
		best = t.ascend(levels, t.race(levels[len(levels)-1].Graph, r, meter), r.pace, meter)
	}
	if !t.layout.IsEven() {
		if part := t.embed(best.part, meter); part != nil {
			best = better(best, t.confine(part, meter))
		}
	}
	return best
}

func (t *task) coarsest() int { return verticesPerPart * int(math.Ceil(t.filled)) }

// race divides a coarse graph a few times, and returns the cheapest division. The
// overall shape is settled here, where a try costs little.
func (t *task) race(g *cut.Graph, r recipe, meter *portfolio.Meter) (best []int32) {
	entries := min(int(g.Vertices())/t.coarsest(), raceEntries)
	if entries < 2 {
		return t.split(g, r, meter)
	}
	var record int64
	for range entries {
		levels := cut.Coarsen(g, t.coarsest(), nil, nil, meter)
		part := t.lower(levels, t.split(levels[len(levels)-1].Graph, r, meter), quick, meter)
		if s := t.polish(g, part, quick, meter); best == nil || s.score.Cost < record {
			best, record = part, s.score.Cost
		}
	}
	return best
}

func better(a, b answer) answer {
	if b.Beats(a.Score) {
		return b
	}
	return a
}

// combine refines the first answer on a coarsening that keeps the borders of
// both, so that single moves there take over whole stretches of the second.
func (t *task) combine(first, second []int32, p pace, meter *portfolio.Meter) answer {
	fence := make([]int32, len(first))
	for v := range fence {
		fence[v] = first[v]<<16 | second[v]
	}
	levels := cut.Coarsen(t.Graph, t.coarsest(), fence, nil, meter)
	part := slices.Clone(first)
	for _, level := range levels[1:] {
		part = level.Lift(part)
	}
	return t.ascend(levels, part, p, meter)
}

// ascend anneals a division of the coarsest level, and of each finer one in turn.
func (t *task) ascend(levels []cut.Level, part []int32, p pace, meter *portfolio.Meter) answer {
	return t.finish(t.lower(levels, part, p, meter), p, meter)
}

// lower anneals all levels but the finest, each in its share of the time, and returns a division of the finest.
func (t *task) lower(levels []cut.Level, part []int32, p pace, meter *portfolio.Meter) []int32 {
	left := 0
	for _, level := range levels {
		left += level.Extent()
	}
	for _, level := range slices.Backward(levels[1:]) {
		here := p
		if now := meter.Fraction(); p.until <= 1 {
			here.until = now + float64((p.until-now)*float64(level.Extent())/float64(left))
		}
		left -= level.Extent()
		t.polish(level.Graph, part, here, meter)
		part = level.Project(part)
	}
	return part
}

// polish anneals a division of a coarse graph in place.
func (t *task) polish(g *cut.Graph, part []int32, p pace, meter *portfolio.Meter) *state {
	meter.Spend(stateWork * g.Extent())
	s := t.newState(g, part)
	t.newAnnealer(s, &meter.Rand).anneal(p, meter)
	return s
}

// finish anneals a division of the graph itself, and returns the better of the result and the start.
func (t *task) finish(part []int32, p pace, meter *portfolio.Meter) answer {
	meter.Spend(stateWork * t.Extent())
	s := t.newState(t.Graph, slices.Clone(part))
	before := answer{part, s.score}
	if t.gainsByAnnealing(p) {
		a := t.newAnnealer(s, &meter.Rand)
		a.anneal(p, meter)
		a.settle(meter)
	}
	s.balance(meter)
	return better(before, answer{s.part, s.score})
}

func (t *task) gainsByAnnealing(p pace) bool {
	if p == quick && !t.layout.IsEven() {
		return t.perPart(t.Graph) >= quickVertices
	}
	return t.perPart(t.Graph) >= looseVertices
}

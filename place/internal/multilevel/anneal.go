package multilevel

import (
	"math/bits"

	"github.com/placespan/placespan/internal/portable"
	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/cut"
)

// Temperatures and penalties are shares of a state's typical cost.
const (
	// Lattices melt at about a third. A short anneal has no time to straighten what a hot start bends.
	hot      = 0.15
	quickHot = 0.08
	cold     = 0.03
	// The penalty on one vertex of excess rises from softest to firmest.
	softest = 0.02
	firmest = 0.1
	// The penalty starts at no less than this, divided by the vertices in a part.
	smallPartPenalty = 0.3
)

const (
	// The work of looking at a vertex, and for each arc of judging and making a move.
	visitWork, judgeWork, moveWork = 6, 4, 4
	// After the anneal, so many sweeps go only downhill, each with a stiffer penalty.
	settleSweeps, stiffening = 8, 3
)

// annealer moves the vertices on the borders between parts. Borders wander and
// straighten at temperatures far below those at which parts would melt.
//
// A part may be overloaded, at a penalty that grows with the square of the
// excess. So load flows through full parts, to wherever there is room. A part that
// leaves too much room unused pays likewise: once empty, it has no border to refill by.
type annealer struct {
	*state
	random  rng.Rand
	sizes   []int64
	typical float64
	spare   []int64
	// perSquare turns a penalty for one mean vertex of excess into one for a tick of it.
	perSquare float64
	// softest and firmest are the penalties at the start and the end.
	softest, firmest float64
}

func (t *task) newAnnealer(s *state, random *rng.Rand) *annealer {
	a := &annealer{state: s, random: rng.New(random.Uint64(), 0), sizes: s.Sizes(), typical: s.typicalCost(), spare: t.spare}
	mean := max(float64(cut.Sum(a.sizes))/float64(len(s.Loads)), 1)
	a.perSquare = a.typical / (mean * mean)
	// A part of few vertices would dissolve into its neighbours under a soft penalty.
	a.softest = max(softest, smallPartPenalty/t.perPart(s.Graph))
	a.firmest = max(firmest, 2*a.softest)
	return a
}

// typicalCost returns the cost of all edges of a mean vertex on a border, if each
// were cut, one hop long, and as light as the edges that borders run through.
func (s *state) typicalCost() float64 {
	var vertices, arcs, cutArcs, cutWeight int64
	for v, tie := range s.ties {
		if tie.outside == 0 {
			continue
		}
		own := s.Of(int32(v))
		vertices, arcs, cutWeight = vertices+1, arcs+int64(len(own)), cutWeight+int64(tie.outside)
		for _, arc := range own {
			cutArcs += int64(1 + same(s.part[arc.To], s.part[v]))
		}
	}
	return float64(cutWeight*s.layout.Nearest) / float64(max(cutArcs, 1)) * float64(arcs) / float64(max(vertices, 1))
}

// pace says how long an anneal lasts: so many sweeps, unless the meter reaches a fraction first.
type pace struct {
	sweeps int
	hot    float64
	// until is above 1 for an anneal that must finish.
	until float64
}

func (a *annealer) anneal(p pace, meter *portfolio.Meter) {
	began := meter.Fraction()
	for sweep := range p.sweeps {
		progress := float64(sweep) / float64(p.sweeps-1)
		if p.until <= 1 {
			if meter.Fraction() >= p.until {
				break
			}
			progress = max(progress, (meter.Fraction()-began)/(p.until-began))
		}
		temperature := portable.Geometric(p.hot, cold, progress)
		stiffness := portable.Geometric(a.softest, a.firmest, progress)
		meter.Spend(a.sweep(temperature*a.typical, stiffness*a.perSquare))
	}
}

// settle takes the gains that the last temperature left, and squeezes out the excess.
func (a *annealer) settle(meter *portfolio.Meter) {
	stiffness := a.firmest * a.perSquare
	for sweep := 0; sweep < settleSweeps && (sweep < 2 || a.score.Excess > 0); sweep++ {
		stiffness *= stiffening
		meter.Spend(a.sweep(0, stiffness))
	}
}

// sweep offers a move to each vertex on a border, and returns the work.
func (a *annealer) sweep(temperature, stiffness float64) (work int) {
	nearest, random := float64(a.layout.Nearest), a.random
	for w := range a.border {
		for word := a.border[w]; word != 0; word &= word - 1 {
			v := int32(w<<6 + bits.TrailingZeros64(word))
			tie := a.ties[v]
			if tie.outside == 0 {
				a.border[w] &^= word & -word
				continue
			}
			work += visitWork
			draw := random.Uint64()
			allowed := float64(temperature * float64(rng.Exponentials[draw>>(64-rng.ExponentialBits)]))
			// No move costs less than joining all outside neighbours at once, or relieves by more than this.
			relief := float64(2 * stiffness * float64(a.excess[a.part[v]]) * float64(a.sizes[v]))
			if float64(tie.inside-tie.outside)*nearest <= allowed+relief {
				work += a.offer(v, int32(uint64(uint32(draw))*uint64(tie.outside)>>32), allowed, stiffness)
			}
		}
	}
	a.random = random
	return work + len(a.border)
}

// offer moves v along the edge that holds the given unit of its outside weight,
// if that costs no more than allowed. It returns the work.
func (a *annealer) offer(v, unit int32, allowed, stiffness float64) (work int) {
	from, to, arcs := a.part[v], a.across(v, unit), a.Of(v)
	change := a.change(v, to)
	if float64(change)+float64(stiffness*a.strain(v, from, to)) > allowed || !a.admits(to, v) {
		return judgeWork * len(arcs)
	}
	a.move(v, to, change)
	return (judgeWork + moveWork) * len(arcs)
}

// across returns the part at the end of the edge that holds the given unit of v's outside weight.
func (s *state) across(v, unit int32) (to int32) {
	from := s.part[v]
	for _, arc := range s.Of(v) {
		to = s.part[arc.To]
		if unit -= arc.Weight &^ same(to, from); unit < 0 {
			break
		}
	}
	return to
}

// strain returns what a move adds to the sum of the squared excesses and shortfalls.
func (a *annealer) strain(v, from, to int32) (strain float64) {
	left, entered := a.overOf(from), a.overOf(to)
	for r, load := range a.Load(v) {
		strain += squaresApart(entered[r]+load, entered[r]) - squaresApart(left[r], left[r]-load)
		if thin, filling := -left[r]-a.spare[r], -entered[r]-a.spare[r]; max(thin+load, filling) > 0 {
			strain += squaresApart(thin+load, thin) - squaresApart(filling, filling-load)
		}
	}
	return strain
}

func squaresApart(high, low int64) float64 {
	high, low = max(high, 0), max(low, 0)
	return float64(float64(high-low) * float64(high+low))
}

// Package ascent maximises the concave functions of Lagrangian bounds, by subgradient steps.
package ascent

import (
	"math"
	"slices"
)

// Budget is told of work done, in about nanoseconds, and says whether more may follow.
type Budget interface{ Spend(work int) bool }

// Pace says how an ascent steps. Steps aim at a reach above the best value. The
// reach grows when half of it is gained at once, and shrinks after so many steps
// without a gain as the patience allows.
type Pace struct {
	Steps, Patience int
	// Momentum is the share of the last direction that is kept.
	Momentum float64
}

const (
	lengthen = 1.2
	shorten  = 0.7
)

// Ascent is the multipliers, and how far the next steps aim.
type Ascent struct {
	// At holds the multipliers, of which those from Free on may be negative.
	At    []float64
	Free  int
	Reach float64
	// Moving is false once the multipliers are known to be the best.
	Moving bool

	slope, direction, best []float64
}

// Function returns its value at the multipliers, sets its slope there, and says how much work that was.
type Function func(at, slope []float64) (value float64, work int)

// Climb stops early at a value above enough, or when the reach is below least.
// It leaves the best multipliers, and the function last evaluated at them.
func (a *Ascent) Climb(f Function, p Pace, enough, least float64, budget Budget) float64 {
	for _, values := range []*[]float64{&a.slope, &a.direction, &a.best} {
		*values = slices.Grow((*values)[:0], len(a.At))[:len(a.At)]
	}
	clear(a.direction)
	best, stale := math.Inf(-1), 0
	for step := 1; ; step++ {
		value, work := f(a.At, a.slope)
		if stale++; value > best {
			if step > 1 && value > best+float64(a.Reach/2) {
				a.Reach = float64(a.Reach * lengthen)
			}
			best, stale = value, 0
			copy(a.best, a.At)
		} else if stale%p.Patience == 0 {
			a.Reach = float64(a.Reach * shorten)
		}
		if !budget.Spend(work+3*len(a.At)) || step >= p.Steps || best > enough || a.Reach < least || !a.step(best+a.Reach-value, p.Momentum) {
			break
		}
	}
	if stale > 0 {
		copy(a.At, a.best)
		_, work := f(a.At, a.slope)
		budget.Spend(work)
	}
	return best
}

// step moves the multipliers so as to gain about the given amount. It reports whether any can move.
func (a *Ascent) step(gain, momentum float64) bool {
	var norm, own float64
	for c, slope := range a.slope {
		direction := slope + float64(momentum*a.direction[c])
		if c < a.Free && a.At[c] == 0 {
			direction, slope = positive(direction), positive(slope)
		}
		if math.Abs(direction) < faded {
			direction = 0
		}
		a.direction[c], norm, own = direction, norm+float64(direction*direction), own+float64(slope*slope)
	}
	if a.Moving = own > 0; !a.Moving {
		return false
	}
	length := gain / max(norm, own)
	for c, direction := range a.direction {
		if a.At[c] += float64(length * direction); c < a.Free {
			a.At[c] = positive(a.At[c])
		}
	}
	return true
}

// faded keeps old directions from becoming denormal numbers, which are slow.
const faded = 1e-12

func positive(v float64) float64 {
	if v > 0 {
		return v
	}
	return 0
}

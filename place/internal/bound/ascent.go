package bound

import "math"

// pace says how an ascent steps. Steps aim at a reach above the best value. The
// reach grows when half of it is gained at once, and shrinks after so many steps
// without a gain as the patience allows.
type pace struct {
	steps, patience int
	// momentum is the share of the last direction that is kept.
	momentum float64
}

const (
	lengthen = 1.2
	shorten  = 0.7
)

// ascent maximises a concave function of multipliers by subgradient steps.
type ascent struct {
	// at holds the multipliers, of which those from free on may be negative.
	at    []float64
	free  int
	reach float64
	// moving is false once the multipliers are known to be the best.
	moving bool

	slope, direction, best []float64
}

// function returns its value at the multipliers, sets its slope there, and says how much work that was.
type function func(at, slope []float64) (value float64, work int)

// climb stops early at a value above enough, or when the reach is below least.
// It leaves the best multipliers, and the function last evaluated at them.
func (a *ascent) climb(f function, p pace, enough, least float64, budget Budget) float64 {
	a.slope, a.direction, a.best = resized(a.slope, len(a.at)), resized(a.direction, len(a.at)), resized(a.best, len(a.at))
	clear(a.direction)
	best, stale := math.Inf(-1), 0
	for step := 1; ; step++ {
		value, work := f(a.at, a.slope)
		if stale++; value > best {
			if step > 1 && value > best+float64(a.reach/2) {
				a.reach = float64(a.reach * lengthen)
			}
			best, stale = value, 0
			copy(a.best, a.at)
		} else if stale%p.patience == 0 {
			a.reach = float64(a.reach * shorten)
		}
		if !budget.Spend(work+3*len(a.at)) || step >= p.steps || best > enough || a.reach < least || !a.step(best+a.reach-value, p.momentum) {
			break
		}
	}
	if stale > 0 {
		copy(a.at, a.best)
		_, work := f(a.at, a.slope)
		budget.Spend(work)
	}
	return best
}

// step moves the multipliers so as to gain about the given amount. It reports whether any can move.
func (a *ascent) step(gain, momentum float64) bool {
	var norm, own float64
	for c, slope := range a.slope {
		direction := slope + float64(momentum*a.direction[c])
		if c < a.free && a.at[c] == 0 {
			direction, slope = positive(direction), positive(slope)
		}
		if math.Abs(direction) < faded {
			direction = 0
		}
		a.direction[c], norm, own = direction, norm+float64(direction*direction), own+float64(slope*slope)
	}
	if a.moving = own > 0; !a.moving {
		return false
	}
	length := gain / max(norm, own)
	for c, direction := range a.direction {
		if a.at[c] += float64(length * direction); c < a.free {
			a.at[c] = positive(a.at[c])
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

// Package qlearning is the Q-learning for module assignment of Yin, Cheng, Yeh
// and Shao (section 4). An episode places the units in order. A state is the
// last unit and its processor, and an action is the next unit's processor.
package qlearning

import (
	"math"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/trial"
)

// Settings are the algorithm's parameters.
type Settings struct {
	// Gamma discounts later rewards, Greed is the q0 of equation 12, and Initial is Q before learning.
	Gamma, Greed, Initial float64
	// Fit chooses among the processors that break nothing, where there are any.
	Fit bool
	// RandomTies draws among actions of equal value, in place of taking the first.
	RandomTies bool
	// ReadOut answers with the greedy path through the last table, in place of the best episode.
	ReadOut bool
}

// Work beside the scorer's: of a step, and of a look at one action.
const stepWork, lookWork = 45, 3

// filter says which actions may be chosen.
type filter int

const (
	anyAllowed filter = iota
	withRoom
	breakingNothing
)

// Agent is a table of Q, and the episode in hand.
type Agent struct {
	Settings
	*trial.Series
	random *rng.Rand
	q      table

	reward Reward
	billed model.Scorer
	room   float64

	strictest filter
	// everywhere holds all processors in any order. candidates is scratch.
	everywhere, candidates []int32
	work                   int
}

// New returns an agent that has learnt nothing.
func New(series *trial.Series, settings Settings, reward Reward) *Agent {
	a := &Agent{
		Settings: settings, Series: series, random: &series.Meter.Rand, reward: reward, billed: series.Scorer,
		q:          newTable(series.Units(), series.Processors, settings.Initial),
		candidates: make([]int32, 0, series.Processors),
	}
	if reward.Billed != nil {
		a.billed = model.NewScorer(reward.Billed)
	}
	if settings.Fit {
		a.strictest = breakingNothing
	}
	for k := range series.Processors {
		a.everywhere = append(a.everywhere, int32(k))
	}
	return a
}

// Run learns until the budget ends, as in the paper's Table 1. The first episode follows the hint.
func (a *Agent) Run() {
	for first := true; a.Next(a.work); first = false {
		a.work = 0
		if a.Episode(first); !a.ReadOut {
			a.Record()
		}
	}
	if a.ReadOut {
		a.readOut()
		a.Record()
	}
}

// Episode places every unit, and updates Q by equation 11 at each step.
func (a *Agent) Episode(followHint bool) {
	a.restart()
	state, last := 0, a.Units()-1
	for unit := range a.At {
		k := a.choose(state, unit, a.random.Chance(a.Greed))
		if followHint {
			if hint, ok := a.Hinted(unit); ok {
				k = hint
			}
		}
		value, next := a.place(unit, k), a.q.after(unit, k)
		if unit < last {
			value += float64(a.Gamma * a.q.tops[next].value)
		}
		a.work += stepWork + a.q.set(state, k, value)
		state = next
	}
}

// readOut is step 8: it makes the greedy path the only placement seen.
func (a *Agent) readOut() {
	a.restart()
	a.Forget()
	state := 0
	for unit := range a.At {
		k := a.choose(state, unit, true)
		a.Shift(unit, k)
		state = a.q.after(unit, k)
	}
}

// choose is equation 12, under the strictest filter that leaves an action.
func (a *Agent) choose(state, unit int, greedy bool) int {
	choices := a.Choices(a.ModuleOf(unit))
	if a.q.tops[state].ties == 0 {
		a.q.open(state, choices)
	}
	for f := a.strictest; ; f-- {
		var k int
		switch {
		case greedy:
			k = a.best(state, unit, f)
		case choices == nil:
			k = a.draw(a.everywhere, unit, f)
		default:
			k = a.draw(append(a.candidates, choices...), unit, f)
		}
		if k != model.Unplaced {
			return k
		}
	}
}

// best returns an action of the highest value among those that pass, or model.Unplaced.
func (a *Agent) best(state, unit int, f filter) int {
	if top := a.q.tops[state]; (top.ties == 1 || !a.RandomTies) && a.passes(unit, int(top.action), f) {
		return int(top.action)
	}
	row, best, value := a.q.row(state), model.Unplaced, math.Inf(-1)
	a.work += lookWork * len(row)
	for k, q := range row {
		if q > value && a.passes(unit, k, f) {
			best, value = k, q
		}
	}
	if best == model.Unplaced || !a.RandomTies {
		return best
	}
	tied := a.candidates
	for k := best; k < len(row); k++ {
		if row[k] == value {
			tied = append(tied, int32(k))
		}
	}
	if len(tied) == 1 {
		return best
	}
	return a.draw(tied, unit, f)
}

// draw returns any candidate that passes with equal probability, or model.Unplaced. It reorders them.
func (a *Agent) draw(candidates []int32, unit int, f filter) int {
	for ; len(candidates) > 0; candidates = candidates[1:] {
		i := a.random.IntN(len(candidates))
		candidates[0], candidates[i] = candidates[i], candidates[0]
		if a.passes(unit, int(candidates[0]), f) {
			return int(candidates[0])
		}
	}
	return model.Unplaced
}

func (a *Agent) passes(unit, k int, f filter) bool {
	a.work += lookWork
	return f == anyAllowed || a.Fits(a.ModuleOf(unit), k) && (f == withRoom || a.Keeps(unit, k))
}

// Package genetic is the genetic algorithm for module assignment of Yin, Cheng,
// Yeh and Shao (section 3): binary strings, a roulette wheel on K less cost and
// excess, one cut, and a mutation that redraws one module.
package genetic

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/trial"
)

// Settings are the algorithm's parameters.
type Settings struct {
	// Elites, fewer than Population, pass to the next generation unchanged.
	Population, Elites  int
	Crossover, Mutation float64
	// K is the constant of equation 8, in ticks of cost. If it is 0, each
	// generation takes one tick above its worst score.
	K float64
}

// Work beside the scorer's: for each string, and for each of its characters.
const stringWork, characterWork = 60, 2

// individual is a string of one code for each unit, and its cost plus weighted excess.
type individual struct {
	codes []int32
	score float64
}

// Evolution is a population in the making.
type Evolution struct {
	Settings
	*trial.Series
	random *rng.Rand
	width  int // bits in a code

	parents, children []individual
	wheel             []float64 // running sums of the parents' fitness
	decoded           []int32
}

// New returns an evolution that has not begun.
func New(series *trial.Series, settings Settings) *Evolution {
	return &Evolution{
		Settings: settings, Series: series, random: &series.Meter.Rand,
		width:   bits.Len(uint(series.Processors - 1)),
		wheel:   make([]float64, settings.Population),
		decoded: make([]int32, series.Units()),
	}
}

// Run evolves until the budget ends.
func (e *Evolution) Run() {
	for going := e.Populate(); going; {
		going = e.Breed()
	}
}

// Populate makes the first generation: the hint, and random strings. It reports
// whether the budget lasted.
func (e *Evolution) Populate() bool {
	for i := range e.Population {
		codes := make([]int32, e.Units())
		for unit := range codes {
			codes[unit] = e.drawCode(unit)
			if k, hinted := e.Hinted(unit); hinted && i == 0 {
				codes[unit] = e.encode(unit, k)
			}
		}
		e.parents = append(e.parents, individual{codes: codes})
		e.children = append(e.children, individual{codes: make([]int32, len(codes))})
		if !e.evaluate(&e.parents[i]) {
			return false
		}
	}
	return true
}

// Breed replaces the generation with the next, and reports whether the budget lasted.
func (e *Evolution) Breed() bool {
	e.keepElites()
	e.buildWheel()
	// Spins are independent, so neighbours in the mating pool are random pairs.
	for pool := e.children[e.Elites:]; len(pool) > 0; {
		pair := pool[:min(len(pool), 2)]
		pool = pool[len(pair):]
		for i := range pair {
			copy(pair[i].codes, e.parents[e.spin()].codes)
		}
		if len(pair) == 2 && e.width > 0 && e.random.Chance(e.Crossover) {
			cross(pair[0].codes, pair[1].codes, e.width, 1+e.random.IntN(e.Units()*e.width))
		}
		for i := range pair {
			if e.random.Chance(e.Mutation) {
				unit := e.random.IntN(e.Units())
				pair[i].codes[unit] = e.drawCode(unit)
			}
			if !e.evaluate(&pair[i]) {
				return false
			}
		}
	}
	e.parents, e.children = e.children, e.parents
	return true
}

// keepElites moves the best parents to the front, and copies them to the children.
func (e *Evolution) keepElites() {
	for i := range e.Elites {
		best := i
		for j := i + 1; j < len(e.parents); j++ {
			if e.parents[j].score < e.parents[best].score {
				best = j
			}
		}
		e.parents[i], e.parents[best] = e.parents[best], e.parents[i]
		copy(e.children[i].codes, e.parents[i].codes)
		e.children[i].score = e.parents[i].score
	}
}

// buildWheel sums the fitness of equation 8, which is 0 for a score above K.
func (e *Evolution) buildWheel() {
	k, margin := e.K, 0.0
	if k == 0 {
		for i := range e.parents {
			k, margin = max(k, e.parents[i].score), 1
		}
	}
	sum := 0.0
	for i := range e.parents {
		sum += max(k-e.parents[i].score, 0) + margin
		e.wheel[i] = sum
	}
}

// spin returns a parent with a probability in proportion to its fitness.
func (e *Evolution) spin() int {
	total := e.wheel[len(e.wheel)-1]
	if total == 0 {
		return e.random.IntN(len(e.wheel))
	}
	parent, _ := slices.BinarySearch(e.wheel, (1-e.random.Float64())*total)
	return parent
}

// cross exchanges all but the first cut bits of two strings. A code's highest bit comes first.
func cross(a, b []int32, width, cut int) {
	whole := (cut + width - 1) / width
	tail := int32(1)<<(whole*width-cut) - 1
	differing := (a[whole-1] ^ b[whole-1]) & tail
	a[whole-1] ^= differing
	b[whole-1] ^= differing
	for unit := whole; unit < len(a); unit++ {
		a[unit], b[unit] = b[unit], a[unit]
	}
}

func (e *Evolution) evaluate(x *individual) bool {
	if !e.Next(stringWork + characterWork*len(x.codes)) {
		return false
	}
	e.decode(x.codes)
	e.Assign(e.decoded)
	x.score = e.Record()
	return true
}

// decode takes each code modulo the number of its unit's allowed processors.
func (e *Evolution) decode(codes []int32) {
	decoded, n := e.decoded[:len(codes)], int32(e.Processors)
	for unit, code := range codes {
		if code >= n { // and below 2n
			code -= n
		}
		decoded[unit] = code
	}
	if e.Allowed == nil {
		return
	}
	for unit, code := range codes {
		if choices := e.Choices(e.ModuleOf(unit)); choices != nil {
			decoded[unit] = choices[int(code)%len(choices)]
		}
	}
}

func (e *Evolution) encode(unit, k int) int32 {
	if choices := e.Choices(e.ModuleOf(unit)); choices != nil {
		k, _ = slices.BinarySearch(choices, int32(k))
	}
	return int32(k)
}

func (e *Evolution) drawCode(unit int) int32 {
	return int32(e.random.IntN(cmp.Or(len(e.Choices(e.ModuleOf(unit))), e.Processors)))
}

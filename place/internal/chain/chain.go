// Package chain is the annealing kernel for modules without edges that compete
// for one resource. A move is an ejection chain: a module takes the room of
// another, which takes that of a third, until one fits or the ring closes.
//
// Chains are priced in regrets, which are never negative, so a chain can be
// dropped as soon as it has cost too much.
package chain

import (
	"cmp"
	"slices"

	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/bound"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// A near-optimal placement strays from the bound's choices in a few modules
	// for each processor, so only so many of the cheapest alternatives are kept.
	alternativesPerProcessor = 30
	// The temperatures, in the regret of the alternative at typicalRank for each processor.
	typicalRank = 3
	hot         = 1.2
	cold        = 0.3
	// leastRegret, in ticks, keeps the temperature up where nearly all options tie.
	leastRegret = 0.1
	// workPerAlternative is the least work of one anneal.
	workPerAlternative = 15000
)

// option is a processor for a module, with its regret and its demand there.
type option struct {
	processor      int32
	regret, demand float32
}

// Options is what the kernels of one problem share. It is read-only.
type Options struct {
	Profile anneal.Profile
	Work    float64

	of      [][]option // by module, cheapest first
	movable []int32
	price   []float32 // by processor
	demand  float32   // the mean of the modules' cheapest options, at least 1
}

// Suits reports whether the kernel serves a problem.
func Suits(m *model.Model, dual bound.Dual) bool {
	return dual.Regrets != nil && m.Arcs() == 0 && m.Resources == 1 && m.Costs != nil && m.Units() == m.Modules() && !m.HasTerms()
}

// New prepares the kernels of a problem that it [Suits].
func New(m *model.Model, dual bound.Dual) *Options {
	o := &Options{of: make([][]option, m.Modules())}
	var alternatives []float32
	for i := range o.of {
		for k, regret := range dual.Regrets[i*m.Processors:][:m.Processors] {
			if m.Admits(i, k) {
				o.of[i] = append(o.of[i], option{int32(k), float32(regret), float32(m.Demand(i, k)[0])})
			}
		}
		slices.SortStableFunc(o.of[i], func(a, b option) int { return cmp.Compare(a.regret, b.regret) })
		for _, alternative := range o.of[i][1:] {
			alternatives = append(alternatives, alternative.regret)
		}
	}
	alternatives = append(alternatives, 0)
	slices.Sort(alternatives)
	kept := min(alternativesPerProcessor*m.Processors, len(alternatives)-1)
	for i, options := range o.of {
		for len(options) > 1 && options[len(options)-1].regret > alternatives[kept] {
			options = options[:len(options)-1]
		}
		o.demand += max(options[0].demand, 1) / float32(len(o.of))
		if o.of[i] = slices.Clone(options); len(options) > 1 {
			o.movable = append(o.movable, int32(i))
		}
	}
	for _, price := range dual.Prices {
		o.price = append(o.price, float32(price))
	}
	// Ties can make the typical regret 0, while capacities still force dearer choices.
	typical := max(float64(alternatives[min(typicalRank*m.Processors, kept)]), float64(alternatives[kept])/(alternativesPerProcessor/typicalRank), leastRegret)
	o.Profile = anneal.Profile{Range: anneal.Range{Hot: hot * typical, Cold: cold * typical}, Molten: hot * typical}
	o.Work = workPerAlternative * float64(kept+1)
	return o
}

// Package forest is the annealing kernel for sparse graphs. A move lifts
// several modules with no cycle among them, and puts them back by dynamic programming, each on one
// of the few processors that the bound found best for it.
package forest

import (
	"cmp"
	"math"
	"slices"

	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/bound"
	"github.com/placespan/placespan/place/internal/model"
)

// width is the length of a module's shortlist: two vectors.
const width = 16

const (
	// The temperatures, in the mean regret at the middle of the shortlists.
	hot  = 0.6
	cold = 0.12
	// workPerModule is the least work of one anneal.
	workPerModule = 250000
)

// row holds a value for each processor of a shortlist.
type row = [width]float32

// matrix holds an edge's cost by the shortlists of its two ends.
type matrix = [width * width]float32

// arc is an edge as one end sees it. The cost is indexed by the neighbour's place
// and then this end's, and back the other way.
type arc struct {
	neighbour  int32
	cost, back *matrix
}

// Trees is what the kernels of one problem share. It is read-only.
type Trees struct {
	Profile anneal.Profile
	Work    float64

	parent []int32 // by module, in a forest that spans the graph
	// By module. A short list repeats its processors.
	shortlist   [][width]int32
	own, charge []row
	arcs        [][]arc
}

// Suits reports whether the kernel serves a problem. It plans without the terms,
// so it leaves alone those where they are more than limits on links.
func Suits(m *model.Model, dual bound.Dual) bool {
	return dual.Forest != nil && m.Processors > 1 && m.Prices == nil && m.Current == nil && m.Apart == nil && m.Together == nil && m.Spreads == nil
}

// New prepares the kernels of a problem that it [Suits].
func New(m *model.Model, dual bound.Dual) *Trees {
	n := m.Modules()
	t := &Trees{
		Work: workPerModule * float64(n), parent: dual.Forest.Parent, shortlist: make([][width]int32, n),
		own: make([]row, n), charge: make([]row, n), arcs: make([][]arc, n),
	}
	typical := 1.0
	for i := range n {
		typical += t.list(m, i, dual)
		for _, j := range m.Neighbours(i) {
			if int(j) < i {
				t.join(m, i, int(j))
			}
		}
	}
	typical /= float64(n)
	t.Profile = anneal.Profile{Range: anneal.Range{Hot: hot * typical, Cold: cold * typical}, Molten: hot * typical}
	return t
}

// join adds an edge's arcs. A pair that overloads its link is made dearer than any other.
func (t *Trees) join(m *model.Model, i, j int) {
	toI, toJ, costs := new(matrix), new(matrix), make([]int64, m.Processors)
	for place, k := range t.shortlist[i] {
		m.PairCosts(i, j, int(k), costs)
		for other, l := range t.shortlist[j] {
			cost := float32(min(costs[l], m.LargestCost()))
			toJ[place*width+other], toI[other*width+place] = cost, cost
		}
	}
	t.arcs[i], t.arcs[j] = append(t.arcs[i], arc{int32(j), toI, toJ}), append(t.arcs[j], arc{int32(i), toJ, toI})
}

// list fills in a module's shortlist, and returns the regret at its middle.
func (t *Trees) list(m *model.Model, module int, dual bound.Dual) float64 {
	regrets := dual.Regrets[module*m.Processors:][:m.Processors]
	var best []int32
	for k, regret := range regrets {
		if !math.IsInf(regret, 1) {
			best = append(best, int32(k))
		}
	}
	slices.SortStableFunc(best, func(k, l int32) int { return cmp.Compare(regrets[k], regrets[l]) })
	for place := range width {
		k := best[place%len(best)]
		t.shortlist[module][place] = k
		t.own[module][place], t.charge[module][place] = float32(m.OwnCost(module, int(k))), float32(dual.Prices.Charge(m, module, int(k)))
	}
	return regrets[best[min(width/2, len(best)-1)]]
}

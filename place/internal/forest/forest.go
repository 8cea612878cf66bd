// Package forest is the annealing kernel for modules joined as a forest. A move
// lifts several modules and puts them back by dynamic programming, each on one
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

// Trees is what the kernels of one problem share. It is read-only.
type Trees struct {
	Profile anneal.Profile
	Work    float64

	parent []int32
	rank   []int32 // by module; a parent's is below its children's
	// By module. A short list repeats its processors.
	shortlist   [][width]int32
	own, charge []row
	// up is indexed by the module's place and then its parent's, and down the other way.
	up, down []matrix
}

// Suits reports whether the kernel serves a problem. It plans without the terms,
// so it leaves alone those where they are more than limits on links.
func Suits(m *model.Model, dual bound.Dual) bool {
	return dual.Forest != nil && dual.Forest.Chords == nil && m.Processors > 1 && m.Prices == nil && m.Current == nil && m.Apart == nil && m.Together == nil && m.Spreads == nil
}

// New prepares the kernels of a problem that it [Suits].
func New(m *model.Model, dual bound.Dual) *Trees {
	n := m.Modules()
	t := &Trees{
		Work: workPerModule * float64(n), parent: dual.Forest.Parent, rank: make([]int32, n), shortlist: make([][width]int32, n),
		own: make([]row, n), charge: make([]row, n), up: make([]matrix, n), down: make([]matrix, n),
	}
	typical := 1.0
	for rank, i := range dual.Forest.Order {
		t.rank[i] = int32(rank)
		typical += t.list(m, int(i), dual)
		for p := 0; p < width*width && t.parent[i] != model.Root; p++ {
			place, above := p/width, p%width
			t.up[i][p] = float32(m.Pair(int(i), int(t.parent[i]), int(t.shortlist[i][place]), int(t.shortlist[t.parent[i]][above])))
			t.down[i][above*width+place] = t.up[i][p]
		}
	}
	typical /= float64(n)
	t.Profile = anneal.Profile{Range: anneal.Range{Hot: hot * typical, Cold: cold * typical}, Molten: hot * typical}
	return t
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

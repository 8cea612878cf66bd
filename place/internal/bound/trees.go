package bound

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/simd"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// maxPairCells limits the edges' matrices to 64 MiB.
	maxPairCells = 1 << 24
	// Costs are rounded down to whole steps, of which a pair costs at most
	// pairSteps and a subtree at most maxSubtreeSteps, so that float32 sums are exact.
	pairSteps       = 1 << 18
	maxSubtreeSteps = 1 << 23
)

// suitableForest returns the model's forest if the processors differ in cost.
// Where they do not, prices cannot keep a tree from gathering on one of them.
func suitableForest(m *model.Model) *model.Forest {
	if m.Arcs() == 0 || m.Costs == nil && !m.HasTables() || m.Modules()*m.Processors*simd.Padded(m.Processors) > maxPairCells {
		return nil
	}
	return m.Forest()
}

// trees is the relaxation that places a forest exactly, by dynamic programming.
type trees struct {
	*model.Model
	*model.Forest
	stride int
	step   float64
	own    []float64   // by module and processor
	pairs  [][]float32 // by module: the edge to its parent, by its processor and the parent's
	// subtree is the least cost of a module and all below it, by its processor, and
	// message that with the edge above, by the parent's. Both are lowered to start at 0.
	subtree, message [][]float32
	priced           []float64 // scratch
}

func newTrees(m *model.Model, forest *model.Forest, meter *portfolio.Meter) *trees {
	t := &trees{Model: m, Forest: forest, stride: simd.Padded(m.Processors), priced: make([]float64, m.Processors)}
	_, exponent := math.Frexp(float64(m.LargestCost()+1) / pairSteps)
	t.step = math.Ldexp(1, exponent)
	for i, parent := range forest.Parent {
		var pairs []float32
		if parent != model.Root {
			pairs = make([]float32, m.Processors*t.stride)
		}
		for k := range m.Processors {
			if t.own = append(t.own, math.Inf(1)); m.Admits(i, k) {
				t.own[len(t.own)-1] = float64(m.OwnCost(i, k))
			}
			for l := 0; pairs != nil && l < m.Processors; l++ {
				pairs[k*t.stride+l] = float32(int32(float64(m.Pair(i, int(parent), k, l)) / t.step))
			}
		}
		t.pairs = append(t.pairs, pairs)
		t.subtree, t.message = append(t.subtree, make([]float32, m.Processors)), append(t.message, make([]float32, t.stride))
		if !meter.Spend(8 * len(pairs)) {
			break
		}
	}
	return t
}

func (t *trees) work() int { return t.Modules() * t.Processors * (10 + 2*t.Resources + t.stride/8) }

func (t *trees) solve(prices Prices, choice []int) (sum float64) {
	for i, subtree := range t.subtree {
		for k := range t.priced {
			t.priced[k] = t.own[i*t.Processors+k] + prices.Charge(t.Model, i, k)
		}
		sum += lower(t.priced)
		for k, cost := range t.priced {
			if subtree[k] = maxSubtreeSteps; cost < maxSubtreeSteps*t.step {
				subtree[k] = float32(int32(cost / t.step))
			}
		}
	}
	for _, i := range slices.Backward(t.Order) {
		sum += float64(float64(lower(t.subtree[i])) * t.step)
		if parent := t.Parent[i]; parent != model.Root {
			simd.MinPlus(t.message[i], t.subtree[i], t.pairs[i])
			above := t.subtree[parent]
			sum += float64(float64(lower(t.message[i][:len(above)])) * t.step)
			for l := range above {
				if above[l] += t.message[i][l]; above[l] > maxSubtreeSteps {
					above[l] = maxSubtreeSteps
				}
			}
		}
	}
	for _, i := range t.Order {
		choice[i] = t.bestUnder(int(i), choice)
	}
	return sum
}

// bestUnder returns a module's best processor, given that of its parent.
func (t *trees) bestUnder(module int, choice []int) (best int) {
	least := float32(math.MaxFloat32)
	for k, cost := range t.subtree[module] {
		if parent := t.Parent[module]; parent != model.Root && cost < least {
			cost += t.pairs[module][k*t.stride+choice[parent]]
		}
		if cost < least {
			best, least = k, cost
		}
	}
	return best
}

func (t *trees) regrets(Prices) []float64 {
	regrets := make([]float64, len(t.own))
	for _, i := range t.Order {
		row, parent := regrets[int(i)*t.Processors:][:t.Processors], int(t.Parent[i])
		for k := range row {
			rest := 0.0 // the least cost of everything outside the subtree
			if parent != model.Root {
				rest = math.Inf(1)
				for l, above := range regrets[parent*t.Processors:][:t.Processors] {
					if cost := above + float64(float64(t.pairs[i][k*t.stride+l]-t.message[i][l])*t.step); cost < rest {
						rest = cost
					}
				}
			}
			if row[k] = rest + float64(float64(t.subtree[i][k])*t.step); math.IsInf(t.own[int(i)*t.Processors+k], 1) {
				row[k] = math.Inf(1)
			}
		}
		lower(row)
	}
	return regrets
}

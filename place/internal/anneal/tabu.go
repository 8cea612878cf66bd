package anneal

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/internal/simd"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// A unit may not go back for up to tenureShare of as many steps as there are units.
	tenureShare = 0.3
	// candidateWork is that of looking at a swap that is the best so far.
	candidateWork = 12
)

// Tabu is a kernel for one unit a processor that always makes the best swap,
// unless that puts both units back where they lately were. It ignores the
// temperature, and beats annealing where the costs have little structure.
type Tabu struct {
	table *model.SwapTable
	until []int // by unit and processor
	ones  []float32
	step  int

	_ [64]byte // keeps the kernels of two threads off one cache line
}

// TabuProfile spares a search the scan for temperatures.
var TabuProfile = Profile{Range{Hot: 1, Cold: 1}, 1}

// NewTabu returns the kernel for a model that has a [model.SwapTable].
func NewTabu(m *model.Model) *Tabu {
	return &Tabu{table: model.NewSwapTable(m), until: make([]int, m.Units()*m.Units())}
}

// Sweep implements [Kernel].
func (k *Tabu) Sweep(s *model.State, _ float64, random *rng.Rand) (work int) {
	units, changes := s.Units(), k.table.Adopt(s)
	if k.ones == nil {
		k.ones = slices.Repeat([]float32{1}, cap(changes))
	}
	for left := units; left > 0 && work < MaxSweepWork; left-- {
		k.step++
		chosen, least := random.IntN(len(changes)), float32(math.MaxFloat32)
		for cell := 0; ; cell++ {
			if cell += simd.FirstBelow(changes[cell:], least, k.ones); cell == len(changes) {
				break
			}
			u, v := k.table.Units(cell)
			if min(k.until[u*units+int(s.At[v])], k.until[v*units+int(s.At[u])]) < k.step || s.Cost()+int64(changes[cell]) < s.BestCost() {
				chosen, least = cell, float32(changes[cell])
			}
			work += candidateWork
		}
		u, v := k.table.Units(chosen)
		for _, unit := range [2]int{u, v} {
			k.until[unit*units+int(s.At[unit])] = k.step + 2 + random.IntN(int(tenureShare*float64(units)))
		}
		k.table.Swap(s, chosen)
		work += len(changes)/simd.WideBlock + s.TakeWork()
	}
	return work
}

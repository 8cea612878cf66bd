package anneal

import (
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/internal/simd"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// pairWork is the work of pricing one swap in a scan.
	pairWork = 1
	// A table of all swaps pays while fewer are made in a sweep than tabledRate for each unit.
	tabledRate = 0.22
	// A sweep over the table makes several passes, or its overhead would show, and draws fresh noise for each chunk.
	tablePasses = 4
	chunk       = 1024
)

// Swaps is the kernel for one unit a processor. It scans all pairs of units in
// order, and a valid placement stays valid, so no penalty is worked out.
type Swaps struct {
	noise []float32 // draws of -ln(u), read from a random offset
	next  int
	table *model.SwapTable // nil if the model has none
	// swaps is how many were made in a pass of late.
	swaps float64

	_ [64]byte // keeps the kernels of two threads off one cache line
}

// NewSwaps returns the kernel for a model that is Scannable and Exclusive.
func NewSwaps(m *model.Model) *Swaps {
	k, random := &Swaps{table: model.NewSwapTable(m)}, rng.New(0, 0)
	k.noise = append(k.noise, rng.Exponentials[:]...)
	rng.Shuffle(&random, k.noise)
	k.noise = append(k.noise, k.noise[:max(m.Units(), chunk)+simd.WideBlock]...)
	return k
}

// Sweep implements [Kernel].
func (k *Swaps) Sweep(s *model.State, temperature float64, random *rng.Rand) (work int) {
	var swaps float64
	if k.table != nil && k.swaps < tabledRate*float64(s.Units()) {
		swaps, work = k.sweepTable(s, float32(temperature), random)
	} else {
		swaps, work = k.sweepPairs(s, temperature, random)
	}
	k.swaps += float64((swaps - k.swaps) / 4)
	return work
}

func (k *Swaps) sweepTable(s *model.State, temperature float32, random *rng.Rand) (swaps float64, work int) {
	changes := k.table.Adopt(s)
	for range tablePasses {
		for cell := 0; cell < len(changes) && work < MaxSweepWork; {
			part := changes[cell:min(cell+chunk, len(changes))]
			passed := simd.FirstBelow(part, temperature, k.noise[random.IntN(len(rng.Exponentials)):])
			if cell += passed; passed < len(part) {
				k.table.Swap(s, cell)
				cell, swaps = cell+1, swaps+1
			}
			work += proposalWork + passed/simd.WideBlock + s.TakeWork()
		}
	}
	return swaps / tablePasses, work
}

func (k *Swaps) sweepPairs(s *model.State, temperature float64, random *rng.Rand) (swaps float64, work int) {
	units := s.Units()
	for left := units; left > 0 && work < MaxSweepWork; left-- {
		u, noise := k.next, k.noise[random.IntN(len(rng.Exponentials)):]
		k.next = (u + 1) % units
		for v := s.NextSwap(u, u+1, float32(temperature), noise); v < units; v = s.NextSwap(u, v+1, float32(temperature), noise) {
			s.Swap(u, v)
			swaps++
		}
		for range min(s.Processors-units, units) {
			if to := random.IntN(s.Processors); s.Fits(u, to) {
				tryShift(s, u, to, float64(temperature*random.Exponential()))
			}
			work += proposalWork
		}
		work += proposalWork + pairWork*(units-u) + s.TakeWork()
	}
	return swaps, work
}

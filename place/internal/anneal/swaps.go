package anneal

import (
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/model"
)

// pairWork is the work of pricing one swap in a scan.
const pairWork = 2

// Swaps is the kernel for one unit a processor. It scans all pairs of units in
// order, and a valid placement stays valid, so no penalty is worked out.
type Swaps struct {
	noise []float32 // draws of -ln(u), read from a random offset
	next  int
}

// NewSwaps returns the kernel for a model that is Scannable and Exclusive.
func NewSwaps(m *model.Model) *Swaps {
	k, random := &Swaps{}, rng.New(0, 0)
	k.noise = append(k.noise, rng.Exponentials[:]...)
	rng.Shuffle(&random, k.noise)
	k.noise = append(k.noise, k.noise[:m.Units()]...)
	return k
}

// Sweep implements [Kernel].
func (k *Swaps) Sweep(s *model.State, temperature float64, random *rng.Rand) (work int) {
	units := s.Units()
	for left := units; left > 0 && work < MaxSweepWork; left-- {
		u, noise := k.next, k.noise[random.IntN(len(rng.Exponentials)):]
		k.next = (u + 1) % units
		for v := s.NextSwap(u, u+1, float32(temperature), noise); v < units; v = s.NextSwap(u, v+1, float32(temperature), noise) {
			s.Swap(u, v)
		}
		for range min(s.Processors-units, units) {
			if to := random.IntN(s.Processors); s.Fits(u, to) {
				tryShift(s, u, to, float64(temperature*random.Exponential()))
			}
			work += proposalWork
		}
		work += proposalWork + pairWork*(units-u) + s.TakeWork()
	}
	return work
}

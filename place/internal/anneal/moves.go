package anneal

import (
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	proposalsPerUnit = 10
	proposalWork     = 16
	// Past cachedUnits, a proposal waits for memory.
	cachedUnits = 100_000
	// A graph is sparse if modules have, on average, under 1/sparseRatio of the others as neighbours.
	sparseRatio = 4
)

// Moves is the kernel for any problem: it shifts one unit, or swaps two.
type Moves struct {
	// guided is how many proposals in 256 go toward a neighbour rather than anywhere.
	guided uint8
	// next takes the units in turn, which is fair and kind to the cache.
	next         int
	proposalWork int
	// bundles gives, by module, a set of modules that a rule keeps it together with.
	bundles [][]int
	steps   []model.Step // scratch

	_ [64]byte // keeps the kernels of two threads off one cache line
}

// NewMoves returns the kernel for a model.
func NewMoves(m *model.Model) *Moves {
	k := &Moves{proposalWork: proposalWork * (1 + min(m.Units()/cachedUnits, 2))}
	if sparse(m) {
		if k.guided = 248; m.Tabled() {
			k.guided = 160
		}
	}
	for _, set := range m.Together {
		if k.bundles == nil {
			k.bundles = make([][]int, m.Modules())
		}
		for _, module := range set.Modules {
			k.bundles[module] = set.Modules
		}
	}
	return k
}

// sparse reports whether a unit's neighbours say much about where it should be.
func sparse(m *model.Model) bool {
	return m.Arcs() > 0 && !m.HasTables() && sparseRatio*m.Arcs() <= m.Modules()*m.Modules()
}

// Sweep implements [Kernel].
func (k *Moves) Sweep(s *model.State, temperature float64, random *rng.Rand) (work int) {
	for left := proposalsPerUnit * s.Units(); left > 0 && work < MaxSweepWork; left-- {
		k.propose(s, k.advance(s), temperature, random)
		work += k.proposalWork + s.TakeWork()
	}
	if s.Units() <= maxExchangeUnits && s.Processors < s.Units() && (s.Arcs() > 0 || s.Prices != nil) && random.Chance(exchangeChance) {
		k.tryExchange(s, float64(temperature*random.Exponential()), random)
	}
	return work + s.TakeWork()
}

func (k *Moves) advance(s *model.State) int {
	if k.next++; k.next >= s.Units() {
		k.next = 0
	}
	return k.next
}

// propose cuts one random word into a threshold, the kind of move and its other end.
func (k *Moves) propose(s *model.State, unit int, temperature float64, random *rng.Rand) {
	bits := random.Uint64()
	limit := float64(temperature * float64(rng.Exponentials[bits%(1<<rng.ExponentialBits)]))
	guided, swaps, pick := uint8(bits>>16) < k.guided, bits>>24&1 == 0, bits>>32
	switch {
	case guided:
		other := neighbour(s, unit, pick)
		if to := int(s.At[other]); to == int(s.At[unit]) && !s.Overloaded(to) && s.Replicas(s.ModuleOf(unit)) == 1 {
			return
		} else if !swaps {
			k.shift(s, unit, to, limit)
		} else {
			trySwap(s, unit, neighbour(s, other, random.Uint64()>>32), limit)
		}
	case swaps:
		trySwap(s, unit, below(pick, s.Units()), limit)
	default:
		if choices := s.Choices(s.ModuleOf(unit)); choices != nil {
			k.shift(s, unit, int(choices[below(pick, len(choices))]), limit)
		} else {
			k.shift(s, unit, below(pick, s.Processors), limit)
		}
	}
}

// below scales 32 random bits to a number under n.
func below(pick uint64, n int) int { return int(pick * uint64(n) >> 32) }

// neighbour returns a unit that the given one is joined to, or itself if there is none.
func neighbour(s *model.State, unit int, pick uint64) int {
	neighbours := s.Neighbours(s.ModuleOf(unit))
	if len(neighbours) == 0 {
		return unit
	}
	scaled := pick * uint64(len(neighbours))
	module := int(neighbours[scaled>>32])
	return int(s.First[module]) + below(uint64(uint32(scaled)), s.Replicas(module))
}

func tryShift(s *model.State, unit, to int, limit float64) {
	if to != int(s.At[unit]) && s.Allows(s.ModuleOf(unit), to) && s.ShiftChange(unit, to, limit) < limit {
		s.Shift(unit, to)
	}
}

func trySwap(s *model.State, u, v int, limit float64) {
	if s.CanSwap(u, v) && s.SwapChange(u, v, limit) < limit {
		s.Swap(u, v)
	}
}

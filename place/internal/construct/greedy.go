// Package construct builds a first placement, quickly and in memory that follows the input.
package construct

import (
	"cmp"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// Greedy looks at about totalLooks processors over all units, and at
	// leastLooks for each, before it settles for one.
	totalLooks = 2_000_000
	leastLooks = 4
	// maxRoomLooks bounds the look for room for one unit. Of those without, only the first fullLooks are weighed.
	maxRoomLooks, fullLooks = 4096, 64
)

// Greedy places every unit of an empty state: on its hint if that breaks nothing, and
// the rest one by one, the hardest first. The result is valid if greed can make it so.
func Greedy(s *model.State, hint []int32, random *rng.Rand) {
	s.SetPenalties(model.Prohibitive)
	var rest []int32
	for unit, k := range hint {
		if module := s.ModuleOf(unit); k != model.Unplaced && s.Allows(module, int(k)) && s.Fits(module, int(k)) {
			s.Shift(unit, int(k))
		} else {
			rest = append(rest, int32(unit))
		}
	}
	hardestFirst(s.Model, rest)
	Complete(s, rest, random)
}

// hardestFirst orders units by how few processors they may take, and then by
// size. Those that must be together go first, set by set, while there is room.
func hardestFirst(m *model.Model, units []int32) {
	if len(units) == 0 {
		return
	}
	sizes := sizes(m)
	choices := func(module int) int { return cmp.Or(len(m.Choices(module)), m.Processors) }
	set := make([]int, m.Modules())
	for index, together := range m.Together {
		for _, module := range together.Modules {
			set[module] = index + 1
		}
	}
	slices.SortFunc(units, func(u, v int32) int {
		i, j := m.ModuleOf(int(u)), m.ModuleOf(int(v))
		return cmp.Or(cmp.Compare(set[j], set[i]), cmp.Compare(choices(i), choices(j)), cmp.Compare(sizes[j], sizes[i]), cmp.Compare(u, v))
	})
}

// Complete places the given units in turn, each where cost plus penalty is
// least, among the processors with room if there are any.
func Complete(s *model.State, units []int32, random *rng.Rand) {
	g := greedy{State: s, random: random}
	g.looks = max(totalLooks/(len(units)+1)/(1+lookCost(s.Model, units)), leastLooks)
	for _, unit := range units {
		k := g.choose(int(unit))
		if s.Shift(int(unit), k); s.Prices != nil {
			g.paid = append(g.paid, k)
		}
	}
}

// lookCost estimates how many plain looks at a processor one look takes. The
// units may be far from typical, such as the replicas of a hub.
func lookCost(m *model.Model, units []int32) int {
	if m.Tabled() && !m.HasTerms() {
		return 0
	}
	arcs := 0
	for _, unit := range units {
		arcs += len(m.Neighbours(m.ModuleOf(int(unit))))
	}
	return max(m.Arcs()/m.Modules(), arcs/(len(units)+1))
}

type greedy struct {
	*model.State
	random *rng.Rand
	looks  int
	// filling is the processor where room was last found.
	filling int
	// paid lists, where processors have prices, that of each unit placed so far.
	paid []int

	// The best processor so far for the unit in hand.
	unit, best int
	least      float64
	fits       bool
}

func (g *greedy) choose(unit int) int {
	g.unit, g.best, g.least, g.fits = unit, model.Unplaced, math.Inf(1), false
	module := g.ModuleOf(unit)
	switch choices := g.Choices(module); {
	case choices != nil:
		for _, k := range choices {
			g.look(int(k))
		}
	case g.Processors <= g.looks:
		for k := range g.Processors {
			g.look(k)
		}
	default:
		g.sample(module)
	}
	return g.best
}

// sample looks beside some neighbours, at some processors that are paid for, at
// the one being filled, and then further on for as long as the best of them breaks something.
func (g *greedy) sample(module int) {
	neighbours := g.Neighbours(module)
	for _, j := range neighbours[:min(len(neighbours), g.looks)] {
		if k := g.At[int(g.First[j])+g.random.IntN(g.Replicas(int(j)))]; k != model.Unplaced {
			g.look(int(k))
		}
	}
	for range min(len(g.paid), g.looks) {
		g.look(g.paid[g.random.IntN(len(g.paid))])
	}
	if g.Costs != nil && g.Costs[module] != nil {
		for k := range g.Processors {
			g.look(k)
		}
	}
	for looked := range min(g.Processors, maxRoomLooks) {
		if looked < fullLooks || g.Fits(module, g.filling) {
			g.look(g.filling)
		}
		if g.fits && g.least < model.MaxCost {
			return
		}
		g.filling = (g.filling + 1) % g.Processors
	}
}

func (g *greedy) look(k int) {
	fits := g.Fits(g.ModuleOf(g.unit), k)
	if fits && !g.fits {
		g.fits, g.least = true, math.Inf(1)
	}
	if fits != g.fits {
		return
	}
	if change := g.ShiftChange(g.unit, k, g.least); change < g.least {
		g.best, g.least = k, change
	}
}

// sizes returns each module's share of the total demand, averaged over the resources.
func sizes(m *model.Model) []float64 {
	sizes := make([]float64, m.Modules())
	for r, total := range totalDemand(m) {
		for i := range sizes {
			sizes[i] += float64(m.Demand(i, 0)[r]) / total / float64(m.Resources)
		}
	}
	return sizes
}

func totalDemand(m *model.Model) []float64 {
	totals := make([]float64, m.Resources)
	for r := range totals {
		for i := range m.Modules() {
			totals[r] += float64(float64(m.Demand(i, 0)[r]) * float64(m.Replicas(i)))
		}
		totals[r] = max(totals[r], 1)
	}
	return totals
}

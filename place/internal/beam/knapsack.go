package beam

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/simd"
)

const (
	itemWork     = 8
	flipWork     = 20
	lanesPerWork = 10
)

// item is a module as one processor sees it.
type item struct {
	module, row int32 // row is its place among the multipliers
	demand      int64
	cost        float64
	profit      float64
	rate        float64 // profit for each tick of demand
	perDemand   float64
}

// knapsack is a processor that is yet to be filled.
type knapsack struct {
	processor int32
	room      int64
	items     []item // by falling rate; the order changes little between steps
	taken     []bool // beside the items that have a profit
}

// packer fills knapsacks. It starts from the greedy filling, and works outward from
// the first item that did not fit (Pisinger 1997): by dynamic programming on the
// change in load, over the items whose flip could gain.
type packer struct {
	// The change in load stays within span either way, which is at least any demand.
	span int
	// gains has a row for each flip and one before, by change in load, between margins that no flip reaches.
	gains []float32
	flips []int
}

// row returns the start of a row of gains, which it adds if need be.
func (p *packer) row(index int) int {
	for start := (3*index + 1) * p.span; ; p.gains = append(p.gains, slices.Repeat([]float32{-math.MaxFloat32 / 2}, p.span)...) {
		if len(p.gains) >= start+3*p.span {
			return start
		}
	}
}

// solve fills the knapsack when each module brings its reward, and returns the profit.
func (p *packer) solve(s *knapsack, rewards []float64) (profit float64, work int) {
	useful, work := s.rank(rewards)
	s.taken = append(s.taken[:0], make([]bool, len(useful))...)
	slack, greedy := s.room, 0
	for ; greedy < len(useful) && useful[greedy].demand <= slack; greedy++ {
		slack, profit, s.taken[greedy] = slack-useful[greedy].demand, profit+useful[greedy].profit, true
	}
	if greedy == len(useful) {
		return profit, work
	}
	// No filling gains more than the slack at the rate of the item that did not fit, and each flip falls short of that rate.
	rate, goal, gain := useful[greedy].rate, p.span+int(slack), 0.0
	most := float64(rate * float64(slack))
	clear(p.gains[p.row(0)+p.span:][:p.span])
	p.flips = p.flips[:0]
	for step := range 2 * max(greedy, len(useful)-greedy) {
		i := greedy + step/2
		if step%2 == 1 {
			i = greedy - 1 - step/2
		}
		if i < 0 || i >= len(useful) || math.Abs(useful[i].profit-float64(rate*float64(useful[i].demand))) >= most-gain {
			continue
		}
		load, change := s.flip(i)
		before, after := p.row(len(p.flips)), p.row(len(p.flips)+1)
		simd.MaxPlus(p.gains[after:][:2*p.span], p.gains[before:], p.gains[before-load:], change)
		p.flips, gain = append(p.flips, i), float64(p.gains[after+goal])
	}
	for f, i := range slices.Backward(p.flips) {
		if before := p.row(f) + goal; p.gains[before+3*p.span] > p.gains[before] {
			load, _ := s.flip(i)
			goal, s.taken[i] = goal-load, !s.taken[i]
		}
	}
	return profit + gain, work + len(p.flips)*(flipWork+2*p.span/lanesPerWork)
}

// flip returns the change in load and profit if an item is taken or put back.
func (s *knapsack) flip(i int) (load int, profit float32) {
	if s.taken[i] {
		return -int(s.items[i].demand), -float32(s.items[i].profit)
	}
	return int(s.items[i].demand), float32(s.items[i].profit)
}

// rank sorts the items by their new rates, and returns those with a profit.
func (s *knapsack) rank(rewards []float64) (useful []item, work int) {
	count := 0
	for i := range s.items {
		moved := s.items[i]
		moved.profit = rewards[moved.row] - moved.cost
		if moved.rate = float64(moved.profit * moved.perDemand); moved.profit > 0 {
			count++
		}
		for ; i > 0 && s.items[i-1].rate < moved.rate; i-- {
			s.items[i] = s.items[i-1]
			work += 2
		}
		s.items[i] = moved
	}
	return s.items[:count], work + itemWork*len(s.items)
}

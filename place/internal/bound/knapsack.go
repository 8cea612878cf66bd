package bound

import (
	"math"
	"slices"
)

const (
	// Past maxVisits, or as many items, a knapsack settles for the fractional optimum.
	maxVisits = 1500
	visitWork = 12
	itemWork  = 30
)

// item is up to count units of one cell.
type item struct {
	cell, count int
	demand      []int64
	// size sums the shares that one takes of each resource's room.
	profit, size float64
	taken, kept  int
}

// knapsack finds the most profitable units that fit on one processor.
type knapsack struct {
	items []item
	room  []int64
	// scale is 1 / room, or 0 for a resource that the items cannot exhaust.
	scale  []float64
	best   float64
	visits int
}

func (s *knapsack) reset(n *Node, k int) {
	s.items, s.room = s.items[:0], s.room[:0]
	for r := range n.Resources {
		s.room = append(s.room, -n.Excess(k, r))
	}
}

// offer adds units that fit singly, at a profit above 0.
func (s *knapsack) offer(cell, count int, demand []int64, profit float64) {
	s.items = append(s.items, item{cell: cell, count: count, demand: demand, profit: profit})
}

// solve sets how many of each item are kept, and returns a profit that no choice exceeds.
func (s *knapsack) solve() (profit float64, work int) {
	space := s.measure()
	if space == 0 {
		for i := range s.items {
			item := &s.items[i]
			item.kept, profit = item.count, profit+float64(item.profit*float64(item.count))
		}
		return profit, itemWork * len(s.items) / 2
	}
	slices.SortFunc(s.items, func(a, b item) int {
		if left, right := float64(a.profit*b.size), float64(b.profit*a.size); left > right {
			return -1
		} else if left < right {
			return 1
		}
		return a.cell - b.cell
	})
	s.best, s.visits = 0, 0
	if len(s.items) > maxVisits {
		s.keepGreedily()
		return s.fractional(0, space), 5 * itemWork * len(s.items)
	}
	if s.fill(0, 0, space); s.visits > maxVisits {
		s.best = s.fractional(0, space)
	}
	return s.best, 2*itemWork*len(s.items) + visitWork*s.visits
}

// keepGreedily takes what fits of each item in turn.
func (s *knapsack) keepGreedily() {
	for i := range s.items {
		item := &s.items[i]
		item.kept = s.fitting(item)
		s.take(item, item.kept)
	}
	for i := range s.items {
		s.take(&s.items[i], 0)
	}
}

// measure sets the scales and sizes, and returns the whole room in the sizes' unit.
func (s *knapsack) measure() (space float64) {
	s.scale = resized(s.scale, len(s.room))
	for r, room := range s.room {
		var wanted int64
		for i := range s.items {
			wanted += s.items[i].demand[r] * int64(s.items[i].count)
		}
		if s.scale[r] = 0; wanted > room {
			s.scale[r], space = 1/float64(room), space+1
			for i := range s.items {
				s.items[i].size += float64(float64(s.items[i].demand[r]) * s.scale[r])
			}
		}
	}
	return space
}

// fill tries the items from one on, depth first.
func (s *knapsack) fill(from int, profit, space float64) {
	if profit > s.best {
		s.best = profit
		for i := range s.items {
			s.items[i].kept = s.items[i].taken
		}
	}
	for i := from; i < len(s.items) && s.visits <= maxVisits; i++ {
		item := &s.items[i]
		most := s.fitting(item)
		if s.visits++; most == 0 {
			continue
		}
		if profit+s.fractional(i, space) <= s.best {
			return
		}
		for count := most; count > 0 && s.visits <= maxVisits; count-- {
			gained, rest := profit+float64(item.profit*float64(count)), space-float64(item.size*float64(count))
			s.take(item, count)
			promising := count == most || gained+s.fractional(i+1, rest) > s.best
			if promising {
				s.fill(i+1, gained, rest)
			}
			s.take(item, 0)
			s.visits++
		}
	}
}

func (s *knapsack) take(item *item, count int) {
	for r, amount := range item.demand {
		s.room[r] -= amount * int64(count-item.taken)
	}
	item.taken = count
}

// fitting returns how many units of an item the room holds.
func (s *knapsack) fitting(item *item) int {
	most := int64(item.count)
	for r, amount := range item.demand {
		if amount > s.room[r] {
			return 0
		} else if amount*most > s.room[r] {
			most = s.room[r] / amount
		}
	}
	return int(most)
}

// fractional returns the profit of the items from one on, if they could be cut and only their sizes counted.
func (s *knapsack) fractional(from int, space float64) (profit float64) {
	space += floatMargin
	for i := from; i < len(s.items); i++ {
		item := &s.items[i]
		count := float64(s.fitting(item))
		size := float64(item.size * count)
		if size > space {
			return profit + float64(item.profit*space)/item.size
		}
		profit, space = profit+float64(item.profit*count), space-size
	}
	return profit
}

// beside returns a profit that the items cannot exceed beside one more unit. It follows solve.
func (s *knapsack) beside(demand []int64) float64 {
	extra, space := item{demand: demand}, 0.0
	s.take(&extra, 1)
	for r, room := range s.room {
		space += float64(float64(room) * s.scale[r])
	}
	profit := s.fractional(0, math.Max(space, 0))
	s.take(&extra, 0)
	return profit
}

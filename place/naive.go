package place

import "slices"

// naiveLookBack bounds the search for room among the processors already passed,
// and the mean number of looks for a replica, which keeps Naive near-linear.
const naiveLookBack = 256

// naiveLeniency covers the drift of float sums. Check has the last word.
const naiveLeniency = 1e-12

// Naive returns what one gets without a tool, and its cost: the modules in input
// order, filling the processors in order. It heeds only capacities and allowed
// processors, and returns nil if that gives no valid placement.
func Naive(p *Problem) (processors []int, cost float64) {
	in, err := newInstance(p)
	if err != nil {
		return nil, 0
	}
	processors = in.fillInOrder()
	if cost, err = in.check(processors); err != nil {
		return nil, 0
	}
	return processors, cost
}

// fillInOrder returns nil if some replica finds no room.
func (in *instance) fillInOrder() []int {
	used := make([]float64, in.processors()*len(in.resources))
	take := func(module, k int) bool {
		held := used[k*len(in.resources):]
		for r := range in.resources {
			if held[r]+in.resources[r].demand[module].On(k) > in.resources[r].limit[k]*(1+naiveLeniency) {
				return false
			}
		}
		for r := range in.resources {
			held[r] += in.resources[r].demand[module].On(k)
		}
		return true
	}
	placement := make([]int, 0, in.units())
	filling, looks := 0, naiveLookBack*(cap(placement)+in.processors())
	for i := range in.Modules {
		takes := func(k int) bool { looks--; return take(i, k) }
		open := in.open(i)
		for range in.count(i) {
			k := in.processors()
			if in.Modules[i].Allowed == nil {
				k = nextWithRoom(filling, in.processors(), takes)
				filling = max(filling, k)
			} else if at := slices.IndexFunc(open, func(k int) bool { return take(i, k) }); at >= 0 {
				k, open = open[at], open[at:]
			}
			if k == in.processors() || looks < 0 {
				return nil
			}
			placement = append(placement, k)
		}
	}
	return placement
}

// nextWithRoom returns the first processor from filling on that takes a
// replica, or else one just before it, or else count.
func nextWithRoom(filling, count int, takes func(k int) bool) int {
	for k := filling; k < count; k++ {
		if takes(k) {
			return k
		}
	}
	for k := max(0, filling-naiveLookBack); k < filling; k++ {
		if takes(k) {
			return k
		}
	}
	return count
}

// Package tally counts a module's replicas by processor, or by group of processors.
package tally

import "slices"

// Holding is a number of replicas in one group.
type Holding struct{ Group, Count int }

// Tally lists the groups that hold anything, in order.
type Tally []Holding

// Of counts processors by group. Without groups, each processor is one.
func Of(processors, groupOf []int) Tally {
	groups := append(make([]int, 0, 32), processors...) // on the stack, for all but the largest modules
	if groupOf != nil {
		for i, k := range groups {
			groups[i] = groupOf[k]
		}
	}
	slices.Sort(groups)
	t := make(Tally, 0, min(len(groups), 32))
	for i, group := range groups {
		if i == 0 || group != groups[i-1] {
			t = append(t, Holding{Group: group})
		}
		t[len(t)-1].Count++
	}
	return t
}

// In returns the count in a group.
func (t Tally) In(group int) int {
	if i, found := slices.BinarySearchFunc(t, group, func(h Holding, group int) int { return h.Group - group }); found {
		return t[i].Count
	}
	return 0
}

// Shared sums a function of the two counts over the groups where both hold
// something. It takes time in proportion to the shorter tally.
func Shared(a, b Tally, f func(inA, inB int) int) (sum int) {
	if len(b) < len(a) {
		return Shared(b, a, func(inB, inA int) int { return f(inA, inB) })
	}
	for _, held := range a {
		if inB := b.In(held.Group); inB > 0 {
			sum += f(held.Count, inB)
		}
	}
	return sum
}

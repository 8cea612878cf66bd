package model

import "slices"

// Residents lists the units on each processor, for the searches that need that.
type Residents [][]int32

// Reset makes the lists those of a whole placement.
func (r Residents) Reset(at []int32) {
	for k := range r {
		r[k] = r[k][:0]
	}
	for unit, k := range at {
		r[k] = append(r[k], int32(unit))
	}
}

// Move takes a unit from one list to another.
func (r Residents) Move(unit, from, to int32) {
	list := r[from]
	list[slices.Index(list, unit)] = list[len(list)-1]
	r[from] = list[:len(list)-1]
	r[to] = append(r[to], unit)
}

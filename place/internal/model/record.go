package model

import (
	"math"
	"slices"
)

// NoCost is the cost of an answer that has not been found.
const NoCost = math.MaxInt64

// Answer is a valid placement, or none if its cost is NoCost.
type Answer struct {
	At   []int32
	Cost int64
}

// Found reports whether there is a placement.
func (a Answer) Found() bool { return a.Cost != NoCost }

// record keeps the best valid placement that a state has passed through, at a
// constant cost for each move.
type record struct {
	best Answer
	// moved lists the units that may differ from best, until that is all of them.
	moved      []int32
	validSince bool
}

// Forget drops the best placement, and starts the record afresh from the present one.
func (s *State) Forget() {
	s.best.Cost = NoCost
	s.note()
}

// BestCost returns the cost of the best valid placement seen, or NoCost.
func (s *State) BestCost() int64 { return s.best.Cost }

// Best returns a copy of the best valid placement seen.
func (s *State) Best() Answer {
	if !s.best.Found() {
		return Answer{Cost: NoCost}
	}
	return Answer{slices.Clone(s.best.At), s.best.Cost}
}

// TakeValid reports whether the state has been valid since it was last called.
func (s *State) TakeValid() bool {
	was := s.validSince
	s.validSince = s.Valid()
	return was
}

func (s *State) touch(unit int) {
	if len(s.moved) < len(s.At) {
		s.moved = append(s.moved, int32(unit))
	}
}

func (s *State) note() {
	if !s.Valid() {
		return
	}
	if s.validSince = true; s.Cost() >= s.best.Cost {
		return
	}
	if len(s.moved) == len(s.At) {
		s.best.At = append(s.best.At[:0], s.At...)
	} else {
		for _, unit := range s.moved {
			s.best.At[unit] = s.At[unit]
		}
	}
	s.best.Cost, s.moved = s.Cost(), s.moved[:0]
}

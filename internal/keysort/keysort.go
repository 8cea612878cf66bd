// Package keysort sorts indexes by integer keys, stably and in near-linear time.
// The schedulers sort once a step, and comparison sorts would be most of that step.
package keysort

import (
	"math"
	"math/bits"
	"slices"
)

// insertionLimit is the longest run for which insertion beats another pass of buckets.
const insertionLimit = 24

// Sorter keeps the buffers of repeated sorts. The zero value is ready.
type Sorter struct {
	entries, spare []entry
	// counts is a stack with one frame for each level of recursion.
	counts []int32
}

type entry struct {
	key   int64
	index int32
}

// FloatKey returns a key that sorts as the size of a number does.
func FloatKey(v float64) int64 { return int64(math.Float64bits(math.Abs(v))) }

// Sort orders the indexes by rising key[index]; equal keys keep their order.
// Keys must differ by less than 2^63.
func (s *Sorter) Sort(indexes []int32, key []int64) {
	n := len(indexes)
	s.entries, s.spare = slices.Grow(s.entries[:0], n)[:n], slices.Grow(s.spare[:0], n)[:n]
	entries := s.entries
	for i, index := range indexes {
		entries[i] = entry{key[index], index}
	}
	if n > insertionLimit {
		s.distribute(entries)
	}
	for i := 1; i < n; i++ {
		next, j := entries[i], i
		for ; j > 0 && entries[j-1].key > next.key; j-- {
			entries[j] = entries[j-1]
		}
		entries[j] = next
	}
	for i := range indexes {
		indexes[i] = entries[i].index
	}
}

// distribute leaves every entry within insertionLimit of its place.
func (s *Sorter) distribute(entries []entry) {
	low, high := entries[0].key, entries[0].key
	for _, e := range entries {
		low, high = min(low, e.key), max(high, e.key)
	}
	if low == high {
		return
	}
	shift := max(0, bits.Len64(uint64(high-low))-bits.Len(uint(len(entries)))) & 63
	frame, buckets := len(s.counts), int((high-low)>>shift)+1
	s.counts = slices.Grow(s.counts, buckets)[:frame+buckets]
	next := s.counts[frame:]
	clear(next)
	for _, e := range entries {
		next[(e.key-low)>>shift]++
	}
	total, fullest := int32(0), int32(0)
	for bucket, count := range next {
		next[bucket], total, fullest = total, total+count, max(fullest, count)
	}
	for _, e := range entries {
		place := &next[(e.key-low)>>shift]
		s.spare[*place] = e
		*place++
	}
	copy(entries, s.spare)
	if fullest > insertionLimit && shift > 0 {
		begin := int32(0)
		for _, end := range next {
			if end-begin > insertionLimit {
				s.distribute(entries[begin:end])
			}
			begin = end
		}
	}
	s.counts = s.counts[:frame]
}

// Package nameindex numbers the names of a list and finds them again. On a million
// names it is several times as fast as a map, and half the size.
package nameindex

import (
	"hash/maphash"
	"iter"
	"math/bits"
	"slices"
)

// Index gives each name the number of names added before it. Any number of
// goroutines may search it while none adds to it.
type Index struct {
	seed  maphash.Seed
	names []string
	// slots is an open-addressed table, at most half full. A slot holds 32 bits
	// of a name's hash above its number plus 1, or is 0.
	slots []uint64
}

// New returns an index with room for capacity names.
func New(capacity int) Index {
	return Index{seed: maphash.MakeSeed(), names: make([]string, 0, capacity), slots: make([]uint64, 2<<bits.Len(uint(capacity)))}
}

// All yields the names in order.
func (x *Index) All() iter.Seq[string] { return slices.Values(x.names) }

// Len returns the number of names.
func (x *Index) Len() int { return len(x.names) }

// Name returns the name with a number.
func (x *Index) Name(number int) string { return x.names[number] }

// Add returns the number of name, and whether it is new.
func (x *Index) Add(name string) (number int, added bool) {
	hash := uint32(maphash.String(x.seed, name))
	slot := x.probe(name, hash)
	if added = *slot == 0; added {
		x.names = append(x.names, name)
		*slot = uint64(hash)<<32 | uint64(len(x.names))
	}
	number = int(uint32(*slot)) - 1
	if 2*len(x.names) > len(x.slots) {
		x.grow()
	}
	return number, added
}

// Find returns the number of name, and whether it has one.
func (x *Index) Find(name string) (number int, found bool) {
	slot := *x.probe(name, uint32(maphash.String(x.seed, name)))
	return int(uint32(slot)) - 1, slot != 0
}

// FindNear is [Index.Find] that first tries the numbers at and after a guess. Lists
// mostly go in order, and the table of a long one is not in the processor's cache.
func (x *Index) FindNear(name string, guess int) (number int, found bool) {
	for number := guess; number < min(guess+2, len(x.names)); number++ {
		if x.names[number] == name {
			return number, true
		}
	}
	return x.Find(name)
}

// probe returns the slot of name, or the empty slot where it belongs.
func (x *Index) probe(name string, hash uint32) *uint64 {
	for at := hash; ; at++ {
		slot := &x.slots[at&uint32(len(x.slots)-1)]
		if *slot == 0 || uint32(*slot>>32) == hash && x.names[uint32(*slot)-1] == name {
			return slot
		}
	}
}

func (x *Index) grow() {
	slots := make([]uint64, 2*len(x.slots))
	mask := uint32(len(slots) - 1)
	for _, slot := range x.slots {
		if slot == 0 {
			continue
		}
		at := uint32(slot >> 32)
		for slots[at&mask] != 0 {
			at++
		}
		slots[at&mask] = slot
	}
	x.slots = slots
}

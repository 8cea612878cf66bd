package model

import (
	"math/bits"
	"slices"

	"github.com/placespan/placespan/internal/keysort"
)

// Resource is something that tasks hold while they run side by side.
type Resource struct {
	// Demand is indexed by task, and Capacity by processor.
	Demand, Capacity []int64
	// Exact is false if demands were rounded up and capacities down, each by up to [RoundingTicks].
	Exact bool
}

// Capacities that are not amounts.
const (
	OneAtATime = -1 // the processor has no capacities, and ignores demands
	NotCounted = -2 // the tasks that can run here take none of the resource
)

// RoundingTicks is the most by which an inexact amount is off.
const RoundingTicks = 2

// OneAtATime reports whether processor q runs one task at a time.
func (m *Model) OneAtATime(q int32) bool {
	return !m.Shared() || m.Resources[0].Capacity[q] == OneAtATime
}

// packing holds amounts of all resources in a few words, usually one, so that a
// single subtraction compares them all. Each field has a guard bit above it,
// which is set in an amount that is free and survives only if the demand fits.
type packing struct {
	words  int
	guards []uint64
	// demand has words for each task. The others have words for each processor,
	// and counted masks the fields that count there.
	demand, capacity, counted []uint64
	// kind groups the tasks that are about equally hard to fit.
	kind []uint8
}

func pack(m *Model) *packing {
	type field struct{ word, shift, width int }
	fields, next := make([]field, len(m.Resources)), field{}
	for r, resource := range m.Resources {
		next.width = bits.Len64(uint64(max(slices.Max(resource.Capacity), slices.Max(resource.Demand))))
		if next.shift+next.width >= 64 {
			next.word, next.shift = next.word+1, 0
		}
		fields[r] = next
		next.shift += next.width + 1
	}
	words := next.word + 1
	p := &packing{
		kind: sortIntoKinds(m), words: words, guards: make([]uint64, words), demand: make([]uint64, m.Tasks*words),
		capacity: make([]uint64, m.Processors*words), counted: make([]uint64, m.Processors*words),
	}
	for r, f := range fields {
		guard := uint64(1) << (f.shift + f.width)
		p.guards[f.word] |= guard
		for v, demand := range m.Resources[r].Demand {
			p.demand[v*words+f.word] |= uint64(demand) << f.shift
		}
		for q, capacity := range m.Resources[r].Capacity {
			p.capacity[q*words+f.word] |= guard | uint64(max(capacity, 0))<<f.shift
			if capacity >= 0 {
				p.counted[q*words+f.word] |= guard - 1<<f.shift
			}
		}
	}
	return p
}

// need writes what task v takes of processor q. A task that fits in the user's
// numbers but not once rounded takes all of the processor.
func (p *packing) need(v, q int32, into []uint64) {
	for w := range into {
		capacity := p.capacity[int(q)*p.words+w]
		into[w] = p.demand[int(v)*p.words+w] & p.counted[int(q)*p.words+w]
		if (capacity-into[w])&p.guards[w] != p.guards[w] {
			into[w] = capacity &^ p.guards[w]
		}
	}
}

// kinds is the number of groups into which tasks fall by how hard they are to fit.
const kinds = 256

// sortIntoKinds groups tasks by the resource of which they take the largest
// share, and then by their rank in that share and in duration.
func sortIntoKinds(m *Model) []uint8 {
	const resourceKinds, ranks = 4, 8
	kind, share, largest := make([]uint8, m.Tasks), make([]int64, m.Tasks), make([]float64, len(m.Resources))
	for r, resource := range m.Resources {
		largest[r] = float64(max(1, slices.Max(resource.Capacity)))
	}
	for v := range kind {
		for r, resource := range m.Resources {
			if own := int64(float64(resource.Demand[v]) / largest[r] * (1 << 30)); own > share[v] {
				share[v], kind[v] = own, uint8(r%resourceKinds)
			}
		}
	}
	var sorter keysort.Sorter
	order := make([]int32, m.Tasks)
	for _, key := range [][]int64{share, m.Shortest} {
		for v := range order {
			order[v] = int32(v)
		}
		sorter.Sort(order, key)
		rank := 0
		for i, v := range order {
			if i > 0 && key[v] > key[order[i-1]] {
				rank = i * ranks / len(order)
			}
			kind[v] = kind[v]*ranks + uint8(rank)
		}
	}
	return kind
}

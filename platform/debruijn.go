package platform

import (
	"math"
	"slices"
	"sync"
)

// deBruijnHops returns how far apart two of so many processors are. It works out
// a processor's row, at a byte an entry, when that is first asked for.
func deBruijnHops(count int) func(a, b int) float64 {
	rows := make([]func() []uint8, count)
	for source := range rows {
		rows[source] = sync.OnceValue(func() []uint8 { return deBruijnRow(count, source) })
	}
	return func(a, b int) float64 { return float64(rows[a]()[b]) }
}

// deBruijnRow is a breadth-first search. Processor k links to 2k and 2k+1, and so k/2 and (k+count)/2 link to it.
func deBruijnRow(count, source int) []uint8 {
	const unreached = math.MaxUint8
	hops, queue := slices.Repeat([]uint8{unreached}, count), make([]int32, 1, count)
	hops[source], queue[0] = 0, int32(source)
	for i := 0; len(queue) < count; i++ {
		k := int(queue[i])
		for _, next := range [...]int{2 * k, 2*k + 1, k / 2, (k + count) / 2} {
			if next >= count {
				next -= count
			}
			if hops[next] == unreached {
				hops[next], queue = hops[k]+1, append(queue, int32(next))
			}
		}
	}
	return hops
}

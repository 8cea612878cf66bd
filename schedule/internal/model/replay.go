package model

import (
	"slices"

	"github.com/placespan/placespan/internal/keyheap"
)

// Replay returns the makespan of appending tasks to processors that can run them, in a
// topological order and with durations of their own. A [Builder] would give the same, but its
// profiles charge each task for all that run beside it; with no gaps to fill, a heap is enough.
func (m *Model) Replay(order, where []int32, durations []Time) (makespan Time) {
	finish := make([]Time, m.Tasks)
	// turn is, for each processor, the earliest start of its next task.
	turn := make([]Time, m.Processors)
	var held *holdings
	if m.Shared() {
		held = newHoldings(m)
	}
	for _, v := range order {
		q := where[v]
		start := m.Forward.Arrival(v, q, where, finish)
		switch {
		case durations[v] == 0:
		case m.OneAtATime(q):
			start = max(start, turn[q])
			turn[q] = start + durations[v]
		default:
			start = held.take(v, q, max(start, turn[q]), durations[v])
			turn[q] = start
		}
		finish[v] = start + durations[v]
		makespan = max(makespan, finish[v]+m.Backward.Release[v])
	}
	return makespan
}

// holdings is what tasks hold of each processor. A task gives its share back only once another needs it.
type holdings struct {
	*packing
	free []uint64
	// holders has each processor's tasks by their finish.
	holders         []keyheap.Heap
	wanted, release []uint64
}

func newHoldings(m *Model) *holdings {
	p := m.packing
	return &holdings{p, slices.Clone(p.capacity), make([]keyheap.Heap, m.Processors), make([]uint64, p.words), make([]uint64, p.words)}
}

// take starts task v on processor q as soon as it fits. No earlier task there may start after ready.
func (h *holdings) take(v, q int32, ready, duration Time) (start Time) {
	free := h.free[int(q)*h.words:][:h.words]
	h.need(v, q, h.wanted)
	for start = ready; !fits(free, h.wanted, h.guards); {
		first := h.holders[q].Pop()
		start = max(start, first.Key)
		h.need(first.Index, q, h.release)
		for w, word := range h.release {
			free[w] += word
		}
	}
	for w, word := range h.wanted {
		free[w] -= word
	}
	h.holders[q].Push(start+duration, v)
	return start
}

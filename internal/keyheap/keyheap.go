// Package keyheap is a priority queue for hot loops, where container/heap would
// allocate for each entry and call through an interface for each comparison.
package keyheap

// Entry is ordered by Key, and then by Index.
type Entry struct {
	Key   int64
	Index int32
}

func (e Entry) before(other Entry) bool {
	return e.Key < other.Key || e.Key == other.Key && e.Index < other.Index
}

// Heap has its least entry first. The zero value is empty.
type Heap []Entry

// Push adds an entry.
func (h *Heap) Push(key int64, index int32) {
	e := Entry{key, index}
	*h = append(*h, e)
	entries := *h
	i := len(entries) - 1
	for ; i > 0 && e.before(entries[(i-1)/2]); i = (i - 1) / 2 {
		entries[i] = entries[(i-1)/2]
	}
	entries[i] = e
}

// Pop removes the least entry of a heap that is not empty.
func (h *Heap) Pop() Entry {
	entries, last := *h, len(*h)-1
	least, e := entries[0], entries[last]
	i := 0
	for child := 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && entries[child+1].before(entries[child]) {
			child++
		}
		if !entries[child].before(e) {
			break
		}
		entries[i] = entries[child]
	}
	entries[i], *h = e, entries[:last]
	return least
}

package keyheap

import (
	"testing"

	"github.com/placespan/placespan/internal/rng"
)

func TestPopsInOrder(t *testing.T) {
	r := rng.New(1, 0)
	var h Heap
	for index := range int32(500) {
		h.Push(int64(r.IntN(40)), index)
	}
	previous := h.Pop()
	for range 499 {
		next := h.Pop()
		if !previous.before(next) {
			t.Fatalf("%v came after %v", next, previous)
		}
		previous = next
	}
}

package nameindex

import (
	"strconv"
	"testing"

	"github.com/placespan/placespan/internal/rng"
)

func TestIndexAgreesWithAMap(t *testing.T) {
	index, numbers, r := New(0), map[string]int{}, rng.New(1, 0)
	for range 5000 {
		name := strconv.Itoa(r.IntN(3000))
		want, known := numbers[name]
		if got, found := index.FindNear(name, r.IntN(3000)); found != known || found && got != want {
			t.Fatalf("found %q at %d, %v; want %d, %v", name, got, found, want, known)
		}
		if !known {
			want = len(numbers)
			numbers[name] = want
		}
		if got, added := index.Add(name); got != want || added == known || index.Name(got) != name {
			t.Fatalf("added %q as %d, %v; want %d, %v", name, got, added, want, !known)
		}
	}
}

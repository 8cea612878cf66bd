package keysort

import (
	"cmp"
	"slices"
	"testing"

	"github.com/placespan/placespan/internal/rng"
)

func TestAgreesWithStableSort(t *testing.T) {
	r := rng.New(1, 0)
	var s Sorter
	for range 300 {
		key := make([]int64, r.IntN(2000))
		indexes := make([]int32, len(key))
		widest := 1 + r.IntN(61)
		for i := range key {
			key[i], indexes[i] = int64(r.IntN(1<<r.IntN(widest)))-5, int32(i)
		}
		rng.Shuffle(&r, indexes)
		want := slices.Clone(indexes)
		slices.SortStableFunc(want, func(a, b int32) int { return cmp.Compare(key[a], key[b]) })
		if s.Sort(indexes, key); !slices.Equal(indexes, want) {
			t.Fatalf("%d keys of up to %d bits are out of order", len(key), widest)
		}
	}
}

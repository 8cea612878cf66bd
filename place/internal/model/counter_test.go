package model

import (
	"testing"

	"github.com/placespan/placespan/internal/rng"
)

func TestASparseCounterAgreesWithADenseOne(t *testing.T) {
	for _, columns := range []int{1, 3, 40, 1000} {
		dense, sparse, random := newCounter[int32](2, columns), newCounter[int32](2, maxDenseCounts), rng.New(1, 0)
		for step := range 20_000 {
			row, column, by := random.IntN(2), random.IntN(columns), int64(random.IntN(3)-1)
			if random.Chance(0.4) {
				by = -dense.at(row, column)
			}
			if got, want := sparse.add(row, column, by), dense.add(row, column, by); got != want || sparse.at(row, step%columns) != dense.at(row, step%columns) {
				t.Fatalf("%d columns, step %d: the counters differ", columns, step)
			}
		}
	}
}

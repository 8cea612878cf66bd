package beam

import (
	"math"
	"testing"

	"github.com/placespan/placespan/internal/rng"
)

// The span holds every change in load here, so the packer must be exact.
func TestPackerMatchesBruteForce(t *testing.T) {
	random, p := rng.New(1, 0), packer{span: 256}
	for range 1000 {
		sack, rewards := knapsack{room: int64(random.IntN(90))}, make([]float64, 10)
		for row := range rewards {
			demand := int64(random.IntN(25))
			sack.items = append(sack.items, item{row: int32(row), demand: demand, cost: 5, perDemand: 1 / (float64(demand) + 1e-9)})
			rewards[row] = float64(demand) + 8*random.Float64()
		}
		got, _ := p.solve(&sack, rewards)
		sum := func(taken func(i int) bool) (profit float64) {
			load := int64(0)
			for i, item := range sack.items {
				if taken(i) {
					profit, load = profit+item.profit, load+item.demand
				}
			}
			if load > sack.room {
				return math.Inf(-1)
			}
			return profit
		}
		want := 0.0
		for set := range 1 << len(rewards) {
			want = max(want, sum(func(i int) bool { return set>>i&1 == 1 }))
		}
		if kept := sum(func(i int) bool { return i < len(sack.taken) && sack.taken[i] }); math.Abs(got-want) > 1e-3 || math.Abs(kept-want) > 1e-3 {
			t.Fatalf("claims %v and keeps %v; the best is %v", got, kept, want)
		}
	}
}

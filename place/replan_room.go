package place

import (
	"math"

	"github.com/placespan/placespan/internal/decimal"
)

// room follows what the processors hold against their own capacities. A balance
// is left out: it is no reason to take a replica down.
type room []heldResource

type heldResource struct {
	demand   []PerProcessor
	capacity []float64
	// rough is a float sum, within margin of exact, which settles only close calls.
	rough, margin []float64
	exact         []decimal.Sum
}

// roughShare is far above the relative error of a float sum of millions of terms.
const roughShare = 1e-7

func (in *instance) currentRoom() (r room) {
	for _, resource := range in.resources {
		if !resource.counts {
			count := in.processors()
			r = append(r, heldResource{resource.demand, in.capacities(resource.name), make([]float64, count), make([]float64, count), make([]decimal.Sum, count)})
		}
	}
	for i := range in.Modules {
		for _, k := range in.Modules[i].Current {
			r.add(i, k, 1)
		}
	}
	return r
}

func (r room) add(module, k int, sign float64) {
	for i := 0; k != Nowhere && i < len(r); i++ {
		held, amount := &r[i], float64(sign*r[i].demand[module].On(k))
		held.exact[k].Add(amount)
		held.rough[k] += amount
		held.margin[k] = max(held.margin[k], roughShare*held.rough[k])
	}
}

// fits ignores an overload of a resource that the module does not use.
func (r room) fits(module, k int) bool {
	for i := range r {
		held, amount := &r[i], r[i].demand[module].On(k)
		over := held.rough[k] + amount - held.capacity[k]
		if amount > 0 && math.Abs(over) <= held.margin[k]+float64(roughShare*amount) {
			held.exact[k].Add(amount)
			if over = 0; held.exact[k].Exceeds(held.capacity[k]) {
				over = 1
			}
			held.exact[k].Add(-amount)
		}
		if amount > 0 && over > 0 {
			return false
		}
	}
	return true
}

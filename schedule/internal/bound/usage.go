package bound

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/portable"
	"github.com/placespan/placespan/schedule/internal/model"
)

// pricingRounds is enough to come within about 0.1% of the best prices.
const pricingRounds = 150

func pools(m *model.Model, rounds int) []*pool {
	if !m.Shared() {
		return []*pool{usage{model: m}.pool(rounds)}
	}
	pools, least := make([]*pool, len(m.Resources)), leastDemands(m)
	for r := range pools {
		pools[r] = usage{model: m, resource: &m.Resources[r], least: least}.pool(rounds)
	}
	return pools
}

// finestParts is the most parts into which a capacity is cut to round demands.
const finestParts = 4

// specialPools returns pools that are strong on only some problems: for demands
// that leave unusable slivers, and for tasks that only one class can run.
func specialPools(m *model.Model) (special []*pool) {
	if 4*m.Tasks*m.Classes*(finestParts*len(m.Resources)+m.Classes) > fullWork {
		return nil
	}
	usages := []usage{{model: m}}
	if m.Shared() {
		usages = nil
		for r, least := 0, leastDemands(m); r < len(m.Resources); r++ {
			u := usage{model: m, resource: &m.Resources[r], least: least}
			for usages = append(usages, u); u.parts < finestParts; {
				u.parts++
				special = append(special, u.pool(0))
			}
		}
	}
	for class := range int32(m.Classes) {
		prices := make([]float64, m.Classes)
		prices[class] = 1 / float64(len(m.Members.Of(class)))
		for _, u := range usages {
			if p := u.poolAt(prices); m.Classes > 1 && slices.Max(p.energy) > 0 {
				special = append(special, p)
			}
		}
	}
	return special
}

// leastDemands returns, for each resource, the least that a task that takes time demands.
func leastDemands(m *model.Model) []int64 {
	least := slices.Repeat([]int64{model.Horizon}, len(m.Resources))
	for v := range int32(m.Tasks) {
		if slices.ContainsFunc(m.Durations(v), func(d model.Time) bool { return 0 < d && d < model.Never }) {
			for r, resource := range m.Resources {
				least[r] = min(least[r], resource.Demand[v])
			}
		}
	}
	return least
}

// usage is one resource, or with none the processors themselves.
type usage struct {
	model    *model.Model
	resource *model.Resource
	least    []int64
	// With parts above 0, a demand counts as 1/parts for each time that it exceeds
	// 1/(parts+1) of the capacity. Demands that fit together still do (Fekete and Schepers).
	parts int64
}

// share returns the part of a processor of the class that task v holds, rounded down.
func (u usage) share(v, class int32) float64 {
	if u.resource == nil {
		return 1
	}
	q := u.model.Members.Of(class)[0]
	demand, capacity := u.resource.Demand[v], u.resource.Capacity[q]
	switch {
	case capacity == model.OneAtATime || u.alone(v, q):
		return 1
	case capacity <= 0:
		return 0
	case !u.resource.Exact:
		demand, capacity = max(0, demand-model.RoundingTicks), capacity+model.RoundingTicks
	}
	if scaled := demand * (u.parts + 1); u.parts > 0 && scaled%capacity != 0 {
		return float64(scaled/capacity) / float64(u.parts)
	}
	return float64(demand) / float64(capacity)
}

// alone reports whether task v leaves no room for any other on processor q.
func (u usage) alone(v, q int32) bool {
	for r := range u.model.Resources {
		if resource := &u.model.Resources[r]; resource.Exact && resource.Capacity[q] >= 0 && resource.Demand[v]+u.least[r] > resource.Capacity[q] {
			return true
		}
	}
	return false
}

// cheapest returns the class on which task v takes the least energy, and how much of its time it takes.
func (u usage) cheapest(v int32, prices []float64) (class int, held float64) {
	least := math.Inf(1)
	for c, duration := range u.model.Durations(v) {
		if time := float64(float64(duration) * u.share(v, int32(c))); duration < model.Never && time*prices[c] < least {
			least, class, held = time*prices[c], c, time
		}
	}
	return class, held
}

// speeds prices each class by how fast it is at the tasks that it can run. Those
// are the best prices where processors differ only in speed and size.
func (u usage) speeds() []float64 {
	m := u.model
	prices, own, even := make([]float64, m.Classes), make([]float64, m.Classes), make([]float64, m.Classes)
	for c := range even {
		even[c] = 1
	}
	for v := int32(0); int(v) < m.Tasks && m.Classes > 1; v++ {
		_, least := u.cheapest(v, even)
		for c, duration := range m.Durations(v) {
			if duration < model.Never {
				prices[c], own[c] = prices[c]+least, own[c]+float64(float64(duration)*u.share(v, int32(c)))
			}
		}
	}
	for c := range prices {
		prices[c] = (prices[c] + 0x1p-60) / (own[c] + 0x1p-60)
	}
	return u.normalized(prices)
}

func (u usage) normalized(prices []float64) []float64 {
	total := 0.0
	for c, price := range prices {
		total += float64(price * float64(len(u.model.Members.Of(int32(c)))))
	}
	for c := range prices {
		prices[c] /= total
	}
	return prices
}

// prices raises, round by round, the price of the classes that the cheapest choices overload.
func (u usage) prices(rounds int) []float64 {
	const firstStep, lastStep = 0.3, 0.002
	m, prices := u.model, u.speeds()
	best, highest, load := append([]float64{}, prices...), 0.0, make([]float64, m.Classes)
	for round := 0; round < rounds && m.Classes > 1; round++ {
		clear(load)
		energy := 0.0
		for v := range int32(m.Tasks) {
			class, held := u.cheapest(v, prices)
			load[class], energy = load[class]+held, energy+float64(held*prices[class])
		}
		if energy == 0 {
			break
		}
		if energy > highest {
			highest = energy
			copy(best, prices)
		}
		step := portable.Geometric(firstStep, lastStep, float64(round)/float64(rounds))
		for c := range prices {
			prices[c] *= 1 + float64(step*min(1, load[c]/float64(len(m.Members.Of(int32(c))))/energy-1))
		}
		u.normalized(prices)
	}
	return best
}

func (u usage) pool(rounds int) *pool { return u.poolAt(u.prices(rounds)) }

func (u usage) poolAt(prices []float64) *pool {
	m := u.model
	p := &pool{energy: make([]float64, m.Tasks), rate: make([]float64, m.Tasks)}
	for v := range int32(m.Tasks) {
		class, held := u.cheapest(v, prices)
		p.energy[v] = held * prices[class]
		for c, duration := range m.Durations(v) {
			if rate := u.share(v, int32(c)) * prices[c]; duration < model.Never && rate > p.rate[v] {
				p.rate[v] = rate
			}
		}
	}
	return p
}

package bound

import (
	"math"

	"github.com/placespan/placespan/internal/keysort"
	"github.com/placespan/placespan/internal/portable"
	"github.com/placespan/placespan/schedule/internal/model"
)

// pool merges one resource of all processors into a single server that does one
// unit of energy a tick. Each class of processor counts for a share of it, its
// price; any prices that sum to 1 give a valid bound.
type pool struct {
	// energy is the least that each task takes of the pool, and rate the most in one tick.
	energy, rate []float64

	// The tasks poured in, as changes of the rate at which energy could have been done.
	moments []int64
	changes []float64
	poured  float64
	order   []int32
	sorter  keysort.Sorter
}

// pricingRounds is enough to come within about 0.1% of the best prices.
const pricingRounds = 150

func pools(m *model.Model, rounds int) []*pool {
	if !m.Shared() {
		return []*pool{newPool(m, usage{model: m}, rounds)}
	}
	pools := make([]*pool, len(m.Resources))
	for r := range pools {
		pools[r] = newPool(m, usage{m, &m.Resources[r]}, rounds)
	}
	return pools
}

// usage is one resource, or with none the processors themselves.
type usage struct {
	model    *model.Model
	resource *model.Resource
}

// share returns the part of a processor of the class that task v holds, rounded down.
func (u usage) share(v, class int32) float64 {
	if u.resource == nil {
		return 1
	}
	demand, capacity := u.resource.Demand[v], u.resource.Capacity[u.model.Members.Of(class)[0]]
	switch {
	case capacity == model.OneAtATime:
		return 1
	case capacity <= 0:
		return 0
	case !u.resource.Exact:
		demand, capacity = max(0, demand-model.RoundingTicks), capacity+model.RoundingTicks
	}
	return float64(demand) / float64(capacity)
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

func newPool(m *model.Model, u usage, rounds int) *pool {
	p, prices := &pool{energy: make([]float64, m.Tasks), rate: make([]float64, m.Tasks)}, u.prices(rounds)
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

// ticks rounds a bound up to whole ticks, after allowing for the rounding of its sums.
func (p *pool) ticks(bound float64) model.Time {
	return model.Time(math.Ceil(bound * (1 - float64(float64(len(p.energy)+64)*0x1p-50))))
}

func (p *pool) total() model.Time {
	total := 0.0
	for _, energy := range p.energy {
		total += energy
	}
	return p.ticks(total)
}

// between bounds the makespan by a first stretch that the heads leave partly
// idle, a last one that the tails do, and the energy that fits in neither.
func (p *pool) between(head, tail []model.Time) model.Time {
	p.clear()
	for v, energy := range p.energy {
		p.pour(v, head[v], energy)
	}
	alone, first := p.drain()
	p.clear()
	for v, energy := range p.energy {
		p.pour(v, tail[v], energy-float64(p.rate[v]*float64(max(0, first-head[v]))))
	}
	if p.poured < 1 {
		return p.ticks(alone)
	}
	rest, _ := p.drain()
	return p.ticks(float64(first) + rest)
}

func (p *pool) clear() { p.moments, p.changes, p.poured = p.moments[:0], p.changes[:0], 0 }

// pour adds energy of task v that cannot be done before its head. It rounds the
// task down to whole ticks, and leaves out a sliver that rounding may have made.
func (p *pool) pour(v int, head model.Time, energy float64) {
	rate := p.rate[v]
	if energy <= 0x1p-40*p.energy[v] {
		return
	}
	if length := model.Time(energy / rate * (1 + 0x1p-50)); length > 0 {
		p.moments, p.changes = append(p.moments, head, head+length), append(p.changes, rate, -rate)
		p.poured += float64(rate * float64(length))
	}
}

// drain returns when the energy poured in can be done at the earliest, and the
// moment from which on the pool is then never idle.
func (p *pool) drain() (end float64, from model.Time) {
	p.order = p.order[:0]
	for i := range p.moments {
		p.order = append(p.order, int32(i))
	}
	p.sorter.Sort(p.order, p.moments)
	left, rate, last := p.poured, 0.0, model.Time(0)
	for _, i := range p.order {
		moment := p.moments[i]
		left -= float64(rate * float64(moment-last))
		if through := float64(moment) + left; through > end {
			end, from = through, moment
		}
		rate, last = rate+p.changes[i], moment
	}
	return end, from
}

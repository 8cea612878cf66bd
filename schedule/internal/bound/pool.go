package bound

import (
	"math"

	"github.com/placespan/placespan/internal/keysort"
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

package multilevel

import (
	"slices"

	"github.com/placespan/placespan/place/internal/cut"
	"github.com/placespan/placespan/place/internal/model"
)

// maxLoad is above any total of a resource, and low enough to add a few of.
const maxLoad = 1 << 59

// demands sums up the modules' demands for one resource.
type demands struct{ least, most, total, divisor int64 }

// supply is what the processors can really hold, on the scales of the graph's loads.
type supply struct {
	// room is indexed by processor x resources + resource.
	room []int64
	// waste is, by resource, the room that unequal demands tend to leave unused on a processor.
	waste []int64
}

// readLoads gives the graph its loads. A demand that depends on the processor counts at
// its largest, and a processor has as much more room as all demands together are smaller there.
func readLoads(m *model.Model, g *cut.Graph, modules []int32) supply {
	g.Resources, g.Loads = m.Resources, make([]int64, m.Modules()*m.Resources)
	all, room := make([]demands, m.Resources), slices.Clone(m.Capacity)
	var largest int64
	for r := range all {
		d := demands{least: maxLoad}
		peaks, relief := unevenDemands(m, r)
		for v, i := range modules {
			run := m.DemandOf[i]
			load := m.Demands[run.Start+r]
			if run.Step > 0 {
				load = peaks[run]
			}
			load *= int64(m.Replicas(int(i)))
			g.Loads[v*m.Resources+r] = load
			d = demands{min(d.least, load), max(d.most, load), d.total + load, commonDivisor(load, d.divisor)}
		}
		for k, less := range relief {
			if amount := &room[k*m.Resources+r]; less > 0 {
				*amount = int64(min(float64(*amount)*float64(d.total)/float64(max(d.total-less, 1)), float64(d.total)))
			}
		}
		all[r], largest = d, max(largest, d.total)
	}
	s := supply{make([]int64, len(room)), make([]int64, m.Resources)}
	for r, d := range all {
		factor := largest / max(d.total, 1)
		for i := r; i < len(g.Loads); i += m.Resources {
			g.Loads[i] *= factor
		}
		for k := range m.Processors {
			s.room[k*m.Resources+r] = usable(room[k*m.Resources:][:m.Resources], all, r) * factor
		}
		if d.least < d.most {
			s.waste[r] = d.total / int64(m.Modules()) * factor / 2
		}
	}
	return s
}

// unevenDemands returns the largest amount of a resource in each demand that depends
// on the processor and, by processor, how much less than those all units need there.
func unevenDemands(m *model.Model, r int) (peaks map[model.Run]int64, relief []int64) {
	units := map[model.Run]int64{}
	for i, run := range m.DemandOf {
		if run.Step > 0 {
			units[run] += int64(m.Replicas(i))
		}
	}
	peaks, relief = map[model.Run]int64{}, make([]int64, m.Processors)
	for run, count := range units {
		var peak int64
		for k := range relief {
			peak = max(peak, m.Demands[run.Start+k*run.Step+r])
		}
		for k := range relief {
			relief[k] += count * (peak - m.Demands[run.Start+k*run.Step+r])
		}
		peaks[run] = peak
	}
	return peaks, relief
}

// usable returns how much of a processor's room for one resource can be filled:
// a multiple of what divides all demands, by no more modules than the others admit.
func usable(room []int64, all []demands, r int) int64 {
	d := all[r]
	amount := min(room[r], d.total)
	amount -= amount % max(d.divisor, 1)
	for other, limit := range room {
		if least := all[other].least; least > 0 && d.most > 0 && limit/least <= amount/d.most {
			amount = limit / least * d.most
		}
	}
	return amount
}

func commonDivisor(a, b int64) int64 {
	for b != 0 && a != b {
		a, b = b, a%b
	}
	return a
}

package place

import (
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/placespan/placespan/internal/decimal"
	"github.com/placespan/placespan/platform"
)

// countResource is what a balanced module without demands takes 1 of.
const countResource = "modules"

// resource is one thing that processors hold a limited amount of.
type resource struct {
	name   string
	demand []PerProcessor // by module
	limit  []float64      // by processor, with the balance applied; +Inf if there is none
	// balanced says that the balance, not a capacity, sets some limit.
	balanced bool
	// counts marks the count of modules without demands, which only a balance limits.
	counts bool
}

// EffectiveBalance returns the balance that holds: the problem's own, or
// 3% if it has no capacities, costs or rules at all.
func (p *Problem) EffectiveBalance() (tolerance float64, balanced bool) {
	if p.Balance != nil {
		return *p.Balance, true
	}
	if len(p.Rules) > 0 || p.Platform.Network.Capacity != nil ||
		slices.ContainsFunc(p.Platform.Processors, func(k platform.Processor) bool { return len(k.Capacity) > 0 || k.Price > 0 }) {
		return 0, false
	}
	for i := range p.Modules {
		if m := &p.Modules[i]; len(m.Cost) > 0 || m.MoveCost > 0 || len(m.Spread) > 0 || m.Allowed != nil {
			return 0, false
		}
	}
	for i := range p.Edges {
		if p.Edges[i].Cost != nil {
			return 0, false
		}
	}
	return defaultBalance, true
}

// resources lists the resources in alphabetical order, and then the count of
// modules without demands if that is balanced.
func (p *Problem) resources() []resource {
	demands := map[string][]PerProcessor{}
	for _, name := range p.Platform.ResourceNames() {
		demands[name] = make([]PerProcessor, len(p.Modules))
	}
	tolerance, balanced := p.EffectiveBalance()
	var counts []PerProcessor
	one := PerProcessor{1}
	for i := range p.Modules {
		for name, amounts := range p.Modules[i].Demand {
			if demands[name] == nil {
				demands[name] = make([]PerProcessor, len(p.Modules))
			}
			demands[name][i] = amounts
		}
		if balanced && len(p.Modules[i].Demand) == 0 {
			if counts == nil {
				counts = make([]PerProcessor, len(p.Modules))
			}
			counts[i] = one
		}
	}
	var resources []resource
	for _, name := range slices.Sorted(maps.Keys(demands)) {
		resources = append(resources, resource{name: name, demand: demands[name], limit: p.capacities(name)})
	}
	if counts != nil {
		unlimited := slices.Repeat([]float64{math.Inf(1)}, len(p.Platform.Processors))
		resources = append(resources, resource{name: countResource, demand: counts, limit: unlimited, counts: true})
	}
	if balanced {
		for r := range resources {
			resources[r].balance(p, tolerance)
		}
	}
	return resources
}

func (p *Problem) capacities(name string) []float64 {
	limits := make([]float64, len(p.Platform.Processors))
	for k, processor := range p.Platform.Processors {
		if limits[k] = processor.Capacity[name]; len(processor.Capacity) == 0 {
			limits[k] = math.Inf(1)
		}
	}
	return limits
}

// balance lowers the limits to the tolerance above an even share. A demand that
// depends on the processor counts at its largest.
func (r *resource) balance(p *Problem, tolerance float64) {
	var total, factor decimal.Sum
	whole := true
	for i, amounts := range r.demand {
		largest := 0.0
		for _, amount := range amounts {
			largest, whole = max(largest, amount), whole && amount == math.Trunc(amount)
		}
		total.AddTimes(largest, int64(p.Modules[i].Count()))
	}
	factor.Add(1)
	factor.Add(tolerance)
	share := total.Rat()
	share.Quo(share, big.NewRat(int64(len(r.limit)), 1))
	if whole {
		share.Neg(floor(share.Neg(share)))
	}
	share.Mul(share, factor.Rat())
	if whole {
		floor(share)
	}
	limit, _ := share.Float64()
	if written(limit).Cmp(share) < 0 {
		limit = math.Nextafter(limit, math.Inf(1))
	}
	for k := range r.limit {
		if limit < r.limit[k] {
			r.limit[k], r.balanced = limit, true
		}
	}
}

// floor rounds x down, in place.
func floor(x *big.Rat) *big.Rat { return x.SetInt(new(big.Int).Div(x.Num(), x.Denom())) }

// written returns the decimal that the user wrote for v.
func written(v float64) *big.Rat {
	var sum decimal.Sum
	sum.Add(v)
	return sum.Rat()
}

// used sums, exactly, what each processor holds.
func (r *resource) used(p *Problem, processors []int) []decimal.Sum {
	sums := make([]decimal.Sum, len(r.limit))
	for i := range p.Modules {
		count := p.Modules[i].Count()
		for _, k := range processors[:count] {
			sums[k].Add(r.demand[i].On(k))
		}
		processors = processors[count:]
	}
	return sums
}

// Load is how much of one resource a processor holds.
type Load struct {
	Resource string
	// Capacity has the balance applied. It is +Inf if there is no limit.
	Used, Capacity float64
}

// Loads returns each processor's loads under a placement, with the resources in
// the same order for all. It is nil unless every replica has a processor.
func Loads(p *Problem, processors []int) [][]Load {
	if len(processors) != p.replicas() || !allBelow(processors, len(p.Platform.Processors)) {
		return nil
	}
	loads := make([][]Load, len(p.Platform.Processors))
	for _, r := range p.resources() {
		used := r.used(p, processors)
		for k := range loads {
			loads[k] = append(loads[k], Load{Resource: r.name, Used: used[k].Float64(), Capacity: r.limit[k]})
		}
	}
	return loads
}

func (p *Problem) replicas() int {
	total := 0
	for i := range p.Modules {
		total += p.Modules[i].Count()
	}
	return total
}

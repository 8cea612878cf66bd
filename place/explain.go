package place

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// Explanation says what a placement pays for, and which capacities it presses on.
type Explanation struct {
	Cost  float64
	Parts Costs
	// Edges lists those that cost anything, the dearest first.
	Edges []EdgeCost
	// Processors and Links list the limited capacities in use, the fullest first.
	Processors []ProcessorLoad
	Links      []LinkLoad
}

// Costs splits a cost by kind.
type Costs struct{ Modules, Edges, Moves, Prices float64 }

// EdgeCost is what one of the problem's edges costs.
type EdgeCost struct {
	Edge int
	Cost float64
}

// ProcessorLoad is the load of one resource on one processor.
type ProcessorLoad struct {
	Processor int
	Load
}

// LinkLoad is the volume that goes from one processor to another.
type LinkLoad struct {
	From, To       int
	Used, Capacity float64
}

// Explain says what limits a placement, which any tool may have made. Its errors are those of [Check].
func Explain(p *Problem, processors []int) (*Explanation, error) {
	c, err := checkValid(p, processors)
	if err != nil {
		return nil, err
	}
	return &Explanation{
		Cost:       c.cost.value(),
		Parts:      c.parts(),
		Edges:      c.edgeCosts(indexes(len(p.Edges))),
		Processors: c.processorLoads(),
		Links:      c.linkLoads(),
	}, nil
}

func (c *checker) parts() Costs {
	return Costs{c.moduleCost.value(), c.edgeCost.value(), c.moveCost.value(), c.price.value()}
}

func (c *checker) edgeCosts(edges []int) []EdgeCost {
	var costs []EdgeCost
	alone := c.checker(c.placement)
	for _, e := range edges {
		alone.cost = total{}
		if alone.checkEdge(&c.Edges[e]); alone.cost.value() > 0 {
			costs = append(costs, EdgeCost{e, alone.cost.value()})
		}
	}
	slices.SortFunc(costs, func(a, b EdgeCost) int { return cmp.Or(cmp.Compare(b.Cost, a.Cost), a.Edge-b.Edge) })
	return costs
}

func (c *checker) processorLoads() []ProcessorLoad {
	var loads []ProcessorLoad
	for k := range c.processors() {
		for r, resource := range c.resources {
			if used := c.used[r][k].Float64(); used > 0 && !math.IsInf(resource.limit[k], 1) {
				loads = append(loads, ProcessorLoad{k, Load{resource.name, used, resource.limit[k]}})
			}
		}
	}
	slices.SortStableFunc(loads, func(a, b ProcessorLoad) int { return cmp.Compare(b.Used/b.Capacity, a.Used/a.Capacity) })
	return loads
}

func (c *checker) linkLoads() []LinkLoad {
	var loads []LinkLoad
	for _, link := range slices.Sorted(maps.Keys(c.links)) {
		from, to := link/c.processors(), link%c.processors()
		limit, _ := c.Platform.Network.LinkCapacity(from, to)
		if used, _ := c.links[link].volume().Float64(); used > 0 && !math.IsInf(limit, 1) {
			loads = append(loads, LinkLoad{from, to, used, limit})
		}
	}
	slices.SortStableFunc(loads, func(a, b LinkLoad) int { return cmp.Compare(b.Used/b.Capacity, a.Used/a.Capacity) })
	return loads
}

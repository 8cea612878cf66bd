package place

import (
	"cmp"
	"math"
	"slices"

	"github.com/placespan/placespan/place/internal/model"
)

const (
	// maxMatrixProcessors limits a matrix of distances that the input does not have to 8 MiB.
	maxMatrixProcessors = 1024
	// roundingTicks covers, for each number in a sum, a float64 step at up to
	// maxTicks and the rounding to a tick, for both the load and its limit.
	roundingTicks = 256
	// spareShare is how far a limit must be above a float sum of all loads never to bind.
	spareShare = 1e-6
)

// compileResources keeps the resources that can run short.
func (c *compiler) compileResources() {
	var binding []resource
	var scales []scale
	var totals []float64
	for _, r := range c.resources {
		var amounts census
		for i, demand := range r.demand {
			amounts.addChoice(demand, c.count(i))
		}
		if amounts.total > 0 && amounts.addLimits(r.limit) {
			scale := amounts.scale()
			binding, scales, totals = append(binding, r), append(scales, scale), append(totals, amounts.total)
			c.resourceSlack = append(c.resourceSlack, scale.slack(float64(c.first[len(c.Modules)])))
			c.m.Blurred = c.m.Blurred || scale.blurs(&amounts, 1, 1)
		}
	}
	for r := range binding {
		c.extent.load += totals[r]
		c.extent.tick.Resources = append(c.extent.tick.Resources, scales[r].value(1))
	}
	m := c.m
	m.Resources, m.DemandOf = len(binding), make([]model.Run, len(c.Modules))
	for k := range m.Processors {
		for r := range binding {
			m.Capacity = append(m.Capacity, scales[r].limit(binding[r].limit[k], totals[r]))
		}
	}
	m.Demands = make([]int64, 0, len(c.Modules)*m.Resources)
	for i := range c.Modules {
		m.DemandOf[i].Start = len(m.Demands)
		runs := 1
		if slices.ContainsFunc(binding, func(r resource) bool { return len(r.demand[i]) > 1 }) {
			runs, m.DemandOf[i].Step = m.Processors, m.Resources
		}
		for k := range runs {
			for r := range binding {
				m.Demands = append(m.Demands, scales[r].ceil(binding[r].demand[i].On(k), 1))
			}
		}
	}
}

// addLimits takes in the limits that the total can reach, and reports whether there are any.
func (c *census) addLimits(limits []float64) (binding bool) {
	for _, limit := range limits {
		if binds(limit, c.total) {
			c.add(limit)
			binding = true
		}
	}
	return binding
}

func binds(limit, total float64) bool { return limit < total*(1+spareShare) }

func (s scale) limit(limit, total float64) int64 {
	if !binds(limit, total) {
		return model.Unlimited
	}
	return s.floor(limit, 1)
}

// slack returns by how many ticks rounding can turn a sum of so many numbers against its limit.
func (s scale) slack(numbers float64) int64 {
	if s.exact {
		return 0
	}
	return int64(min(roundingTicks*(numbers+1), maxTicks))
}

func (c *compiler) compileDistances() {
	m, network := c.m, &c.Platform.Network
	m.Symmetric, m.Tabulate = c.routes.Symmetric, m.Processors <= maxMatrixProcessors || network.Distance != nil
	distances, shortest := c.surveyDistances()
	c.distance = distances.Grid(distances.largest, maxDistanceTicks)
	m.MaxDistance = int64(math.Ceil(c.distance.Scale(distances.largest)))
	m.Blurred = m.Blurred || !c.distance.Exact && distances.blurs(c.distance.Scale(1))
	c.mostVolume = c.enough(distances.least)
	m.MinDistance = c.distance.Floor(min(shortest, distances.largest))
	routes, grid, most := c.routes, c.distance, c.mostDistance
	m.Between = func(from, to int) int64 {
		if route := routes.Between(from, to); route.Exists() {
			return grid.Floor(min(route.Distance, most))
		}
		return 0
	}
	for _, tier := range c.tiers {
		m.Tiers = append(m.Tiers, model.Tier{Grouping: tier.Grouping, Distance: grid.Floor(min(tier.distance, most))})
	}
}

// surveyDistances looks at no more pairs than it takes to know the grid of the
// distances, a value that none is above, and one that none between two processors is under.
func (c *compiler) surveyDistances() (distances census, shortest float64) {
	network, rows := &c.Platform.Network, c.processors()
	distances.most, shortest = c.mostDistance, math.Inf(1)
	switch {
	case network.Distance != nil:
	case network.Links == nil:
		// The first two processors of a preset see its longest route, and so every hop count.
		rows = min(rows, 2)
	case !c.m.Tabulate:
		for _, link := range network.Links {
			distances.addChoice([]float64{1 / cmp.Or(link.Bandwidth, network.Bandwidth, 1)}, 1)
		}
		distances.largest, shortest, rows = distances.total*(1+spareShare), distances.least, 0
	}
	for from := range rows {
		for to := range c.processors() {
			if route := c.routes.Between(from, to); route.Exists() {
				if distance := distances.add(route.Distance); from != to {
					shortest = min(shortest, distance)
				}
			}
		}
	}
	for _, tier := range c.tiers {
		distances.add(tier.distance)
	}
	return distances, shortest
}

// compileLinks treats a missing route as a link of capacity 0.
func (c *compiler) compileLinks() {
	network, routes := &c.Platform.Network, c.routes
	split := false
	for k := 1; network.Links != nil && k < c.processors(); k++ {
		split = split || !routes.Between(0, k).Exists()
	}
	if network.Capacity == nil && !split {
		return
	}
	var volumes census
	pairs := 0.0
	for i := range c.Edges {
		volumes.addChoice([]float64{c.Edges[i].Volume}, 1)
		volumes.divideBy(c.pairs(&c.Edges[i]))
		pairs += float64(c.pairs(&c.Edges[i]))
	}
	binding := split
	for _, row := range network.Capacity {
		binding = volumes.addLimits(row) || binding
	}
	if !binding {
		return
	}
	link := volumes.scale()
	c.link, c.linkSlack = link, link.slack(pairs)
	c.m.Blurred = c.m.Blurred || link.blurs(&volumes, 1, c.mostPairs)
	c.extent.load, c.extent.tick.Link = c.extent.load+volumes.total, link.value(1)
	c.m.LinkCapacity = func(from, to int) int64 {
		if split && !routes.Between(from, to).Exists() {
			return 0
		}
		if limit, limited := network.LinkCapacity(from, to); limited {
			return link.limit(limit, volumes.total)
		}
		return model.Unlimited
	}
	if c.m.Tabulate {
		c.m.LinkCapacity = tabulated(c.m.LinkCapacity, c.processors())
	}
}

func tabulated(value func(from, to int) int64, size int) func(from, to int) int64 {
	matrix := make([]int64, size*size)
	for i := range matrix {
		matrix[i] = value(i/size, i%size)
	}
	return func(from, to int) int64 { return matrix[from*size+to] }
}

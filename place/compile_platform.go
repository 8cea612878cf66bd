package place

import (
	"cmp"
	"math"
	"slices"

	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/ticks"
)

const (
	// maxMatrixProcessors limits a matrix of distances that the input does not have to 8 MiB.
	maxMatrixProcessors = 1024
	// maxDistanceTicks leaves about half of a cost's bits to the volumes.
	maxDistanceTicks = 1 << 28
)

// gauge turns the amounts of one kind of load, and their limits, into ticks.
type gauge struct {
	ticks.Scale
	amounts *ticks.Census
}

func (g gauge) limit(limit float64) int64 {
	if !g.amounts.Reaches(limit) {
		return model.Unlimited
	}
	return g.Floor(limit, 1)
}

// newGauge takes in a load whose amounts are split into at most so many parts.
func (c *compiler) newGauge(amounts *ticks.Census, parts int) gauge {
	g := gauge{amounts.Scale(), amounts}
	c.m.Blurred = c.m.Blurred || g.Blurs(amounts, 1, parts)
	c.extent.load += amounts.Total
	return g
}

// compileResources keeps the resources that can run short.
func (c *compiler) compileResources() {
	var binding []resource
	var gauges []gauge
	for _, r := range c.resources {
		var amounts ticks.Census
		for i, demand := range r.demand {
			amounts.Count(c.count(i), demand...)
		}
		if amounts.Total > 0 && amounts.NoteLimits(r.limit) {
			g := c.newGauge(&amounts, 1)
			binding, gauges = append(binding, r), append(gauges, g)
			c.resourceSlack = append(c.resourceSlack, g.Slack(float64(c.units())))
			c.extent.tick.Resources = append(c.extent.tick.Resources, g.Value(1))
		}
	}
	m := c.m
	m.Resources, m.DemandOf = len(binding), make([]model.Run, len(c.Modules))
	for k := range m.Processors {
		for r := range binding {
			m.Capacity = append(m.Capacity, gauges[r].limit(binding[r].limit[k]))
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
				m.Demands = append(m.Demands, gauges[r].Ceil(binding[r].demand[i].On(k), 1))
			}
		}
	}
}

func (c *compiler) compileDistances() {
	m, network := c.m, &c.Platform.Network
	m.Symmetric, m.Tabulate = c.routes.Symmetric, m.Processors <= maxMatrixProcessors || network.Distance != nil
	distances, shortest := c.surveyDistances()
	c.distance = distances.Grid(distances.Largest, maxDistanceTicks)
	m.MaxDistance = int64(math.Ceil(c.distance.Scale(distances.Largest)))
	m.Blurred = m.Blurred || !c.distance.Exact && distances.Blurs(c.distance.Scale(1))
	c.mostVolume = c.enough(distances.Least)
	m.MinDistance = c.distance.Floor(min(shortest, distances.Largest))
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
func (c *compiler) surveyDistances() (distances ticks.Census, shortest float64) {
	network, rows := &c.Platform.Network, c.processors()
	distances.Most, shortest = c.mostDistance, math.Inf(1)
	switch {
	case network.Distance != nil:
	case network.Links == nil:
		// The first two processors of a preset see its longest route, and so every hop count.
		rows = min(rows, 2)
	case !c.m.Tabulate:
		for _, link := range network.Links {
			distances.Count(1, 1/cmp.Or(link.Bandwidth, network.Bandwidth, 1))
		}
		distances.Largest, shortest, rows = distances.Total*(1+ticks.SpareShare), distances.Least, 0
	}
	for from := range rows {
		for to := range c.processors() {
			if route := c.routes.Between(from, to); route.Exists() {
				if distance := distances.Note(route.Distance); from != to {
					shortest = min(shortest, distance)
				}
			}
		}
	}
	for _, tier := range c.tiers {
		distances.Note(tier.distance)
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
	var volumes ticks.Census
	pairs := 0.0
	for i := range c.Edges {
		volumes.Count(1, c.Edges[i].Volume)
		volumes.DivideBy(c.pairs(&c.Edges[i]))
		pairs += float64(c.pairs(&c.Edges[i]))
	}
	binding := split
	for _, row := range network.Capacity {
		binding = volumes.NoteLimits(row) || binding
	}
	if !binding {
		return
	}
	link := c.newGauge(&volumes, c.mostPairs)
	c.link, c.linkSlack, c.extent.tick.Link = link.Scale, link.Slack(pairs), link.Value(1)
	c.m.LinkCapacity = func(from, to int) int64 {
		if split && !routes.Between(from, to).Exists() {
			return 0
		}
		if limit, limited := network.LinkCapacity(from, to); limited {
			return link.limit(limit)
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

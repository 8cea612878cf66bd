package platform

import (
	"cmp"
	"iter"
	"math"
	"math/bits"
	"slices"
)

// Route is what it takes to send data from one processor to another.
type Route struct {
	// Distance is time or cost per unit of volume. It is +Inf if there is no route.
	Distance float64
	// Latency is paid once by each transfer of a schedule.
	Latency float64
}

// Exists reports whether data can be sent at all.
func (r Route) Exists() bool { return !math.IsInf(r.Distance, 1) }

// Routes gives the route between any two processors of a platform. It is safe
// for concurrent use, and stores no matrix where a formula serves.
type Routes struct {
	between func(from, to int) Route
	variety iter.Seq[Route]
	// Shape is the network's regular form. Its Kind is empty if it has none.
	Shape Shape
	// Symmetric says that every route is the same both ways.
	Symmetric bool
}

// Between returns the route from one processor to another. Inside one processor
// it is free, unless a distance matrix says otherwise.
func (r *Routes) Between(from, to int) Route { return r.between(from, to) }

// Variety yields every route that joins two different processors at least once.
// A regular network yields only a few, and perhaps some that no pair has.
func (r *Routes) Variety() iter.Seq[Route] { return r.variety }

// Routes validates the platform and works out its routes. The platform must not
// change while they are in use.
func (p *Platform) Routes() (*Routes, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	network, count := &p.Network, len(p.Processors)
	hop := Route{Distance: 1 / cmp.Or(network.Bandwidth, 1), Latency: network.Latency}
	switch {
	case network.Distance != nil:
		return matrixRoutes(network.Distance, hop.Latency), nil
	case network.Links != nil:
		routes := &Routes{between: newLinkGraph(count, network.Links, hop).between, Symmetric: true}
		routes.variety = routes.from(count, count)
		return routes, nil
	case network.Levels != nil:
		return levelRoutes(p, hop), nil
	}
	shape, err := p.shape()
	if err != nil {
		return nil, err
	}
	return shapeRoutes(shape, network), nil
}

// from yields the routes from the first few of so many processors, and leaves out those that symmetry repeats.
func (r *Routes) from(sources, count int) iter.Seq[Route] {
	return func(yield func(Route) bool) {
		for from := range min(sources, count) {
			to := 0
			if r.Symmetric {
				to = from
			}
			for ; to < count; to++ {
				if from != to && !yield(r.between(from, to)) {
					return
				}
			}
		}
	}
}

func shapeRoutes(shape Shape, network *Network) *Routes {
	count, hops := shape.count(), shape.hops
	bandwidth, latency := cmp.Or(network.Bandwidth, 1), network.Latency
	over := func(hops float64) Route { return Route{Distance: hops / bandwidth, Latency: hops * latency} }
	routes := &Routes{Shape: shape, Symmetric: true}
	routes.variety = routes.from(2, count) // a corner and, in a star, a leaf see every distance
	if shape.Kind == DeBruijn {
		var lengths []Route
		for length := range bits.Len(uint(count - 1)) {
			lengths = append(lengths, over(float64(length+1)))
		}
		hops, routes.variety = deBruijnHops(count), slices.Values(lengths)
	}
	routes.between = func(from, to int) Route {
		if from == to {
			return Route{}
		}
		return over(hops(from, to))
	}
	return routes
}

func (p *Platform) shape() (Shape, error) {
	return parseShape(cmp.Or(p.Network.Topology, string(Full)), len(p.Processors))
}

func matrixRoutes(distance [][]float64, latency float64) *Routes {
	routes := &Routes{Symmetric: true, between: func(from, to int) Route {
		if from == to {
			return Route{Distance: distance[from][to]}
		}
		return Route{Distance: distance[from][to], Latency: latency}
	}}
	for from, row := range distance {
		for to := range from {
			routes.Symmetric = routes.Symmetric && row[to] == distance[to][from]
		}
	}
	routes.variety = routes.from(len(distance), len(distance))
	return routes
}

func levelRoutes(p *Platform, hop Route) *Routes {
	levels := p.Network.Levels
	groups := make([][]int, len(levels))
	variety := make([]Route, len(levels), len(levels)+1)
	for i, level := range levels {
		groups[i], _ = p.Groups(level.Label)
		variety[i] = Route{Distance: level.Distance, Latency: hop.Latency}
	}
	return &Routes{Symmetric: true, variety: slices.Values(append(variety, hop)), between: func(from, to int) Route {
		if from == to {
			return Route{}
		}
		for i, group := range groups {
			if group[from] != group[to] {
				return variety[i]
			}
		}
		return hop
	}}
}

// Groups numbers the values of a label in order of first use. It returns each
// processor's number, and the values. Processors without the label share the value "".
func (p *Platform) Groups(label string) (groupOf []int, values []string) {
	groupOf = make([]int, len(p.Processors))
	numbers := map[string]int{}
	for k, processor := range p.Processors {
		value := processor.Labels[label]
		number, seen := numbers[value]
		if !seen {
			number = len(values)
			numbers[value], values = number, append(values, value)
		}
		groupOf[k] = number
	}
	return groupOf, values
}

package platform

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/placespan/placespan/internal/keyheap"
	"github.com/placespan/placespan/internal/keysort"
)

// linkGraph routes over explicit links. It works out a processor's routes when
// they are first asked for.
type linkGraph struct {
	neighbours [][]destination
	routesFrom []func() []Route
}

type destination struct {
	processor int
	route     Route
}

// newLinkGraph takes at most one link for each pair of different processors.
func newLinkGraph(count int, links []Link, hop Route) *linkGraph {
	g := &linkGraph{neighbours: make([][]destination, count), routesFrom: make([]func() []Route, count)}
	for _, link := range links {
		route := Route{Distance: hop.Distance, Latency: cmp.Or(link.Latency, hop.Latency)}
		if link.Bandwidth > 0 {
			route.Distance = 1 / link.Bandwidth
		}
		a, b := link.Between[0], link.Between[1]
		g.neighbours[a] = append(g.neighbours[a], destination{b, route})
		g.neighbours[b] = append(g.neighbours[b], destination{a, route})
	}
	for source := range count {
		g.routesFrom[source] = sync.OnceValue(func() []Route { return g.route(source) })
	}
	return g
}

// between always sums from the lower index, so that both directions round alike and half a row serves.
func (g *linkGraph) between(from, to int) Route {
	low, high := min(from, to), max(from, to)
	return g.routesFrom[low]()[high-low]
}

// route returns the routes from a processor to itself and those after it.
func (g *linkGraph) route(source int) []Route {
	routes := slices.Repeat([]Route{{Distance: math.Inf(1)}}, len(g.neighbours))
	routes[source] = Route{}
	if len(g.neighbours[source]) < len(routes)-1 {
		g.shorten(routes, source)
	}
	for _, link := range g.neighbours[source] {
		routes[link.processor] = link.route
	}
	return slices.Clone(routes[source:])
}

// shorten is Dijkstra's algorithm. Of routes that are equally long, it keeps that of the least latency.
func (g *linkGraph) shorten(routes []Route, source int) {
	open := keyheap.Heap{{Index: int32(source)}}
	for len(open) > 0 {
		nearest := open.Pop()
		there := routes[nearest.Index]
		if nearest.Key != keysort.FloatKey(there.Distance) {
			continue
		}
		for _, link := range g.neighbours[nearest.Index] {
			route := Route{there.Distance + link.route.Distance, there.Latency + link.route.Latency}
			if !route.shorterThan(routes[link.processor]) {
				continue
			}
			// No route leads on through a processor with one link, and most have only one.
			if routes[link.processor] = route; len(g.neighbours[link.processor]) > 1 {
				open.Push(keysort.FloatKey(route.Distance), int32(link.processor))
			}
		}
	}
}

func (r Route) shorterThan(other Route) bool {
	return r.Distance < other.Distance || r.Distance == other.Distance && r.Latency < other.Latency
}

package platform

import (
	"cmp"
	"container/heap"
	"math"
	"sync"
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

// between always sums from the lower index, so that both directions round alike.
func (g *linkGraph) between(from, to int) Route { return g.routesFrom[min(from, to)]()[max(from, to)] }

func (g *linkGraph) route(source int) []Route {
	routes := make([]Route, len(g.neighbours))
	for k := range routes {
		routes[k].Distance = math.Inf(1)
	}
	routes[source] = Route{}
	if len(g.neighbours[source]) < len(routes)-1 {
		g.shorten(routes, source)
	}
	for _, link := range g.neighbours[source] {
		routes[link.processor] = link.route
	}
	return routes
}

// shorten is Dijkstra's algorithm, by distance and then by latency.
func (g *linkGraph) shorten(routes []Route, source int) {
	open := &frontier{{processor: source}}
	for open.Len() > 0 {
		nearest := (*open)[0]
		heap.Pop(open)
		if nearest.route != routes[nearest.processor] {
			continue
		}
		for _, link := range g.neighbours[nearest.processor] {
			route := Route{nearest.route.Distance + link.route.Distance, nearest.route.Latency + link.route.Latency}
			if route.shorterThan(routes[link.processor]) {
				routes[link.processor] = route
				heap.Push(open, destination{link.processor, route})
			}
		}
	}
}

func (r Route) shorterThan(other Route) bool {
	return r.Distance < other.Distance || r.Distance == other.Distance && r.Latency < other.Latency
}

type frontier []destination

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].route.shorterThan(f[j].route) }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(d any)        { *f = append(*f, d.(destination)) }

func (f *frontier) Pop() any {
	*f = (*f)[:len(*f)-1]
	return nil
}

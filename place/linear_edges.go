package place

import (
	"fmt"

	"github.com/placespan/placespan/place/internal/mps"
)

// addEdges gives each pair of units that talk a variable for each pair of processors.
func (l *linear) addEdges() {
	between := map[[2]int][]*Edge{}
	var pairs [][2]int
	for e := range l.Edges {
		edge := &l.Edges[e]
		if l.routedLocally(edge) {
			l.addLocalEdge(e)
			continue
		}
		pair := [2]int{min(edge.From, edge.To), max(edge.From, edge.To)}
		if between[pair] == nil {
			pairs = append(pairs, pair)
		}
		between[pair] = append(between[pair], edge)
	}
	for _, pair := range pairs {
		for u := l.first[pair[0]]; u < l.first[pair[0]+1]; u++ {
			for v := max(l.first[pair[1]], u); v < l.first[pair[1]+1]; v++ {
				l.addPair(u, v, pair, between[pair])
			}
		}
	}
}

// traffic is what two units cost on two processors, and what they send each way.
type traffic struct {
	cost, out, back float64
	routed          bool
}

// trafficOf returns that of a unit of the module on processor k and another, at the edges' other end, on other.
func (l *linear) trafficOf(edges []*Edge, module, k, other int) traffic {
	t := traffic{routed: true}
	send := func(edge *Edge, from, to int, volume *float64) {
		pairs, route := float64(l.count(edge.From)*l.count(edge.To)), l.routes.Between(from, to)
		switch *volume += edge.Volume / pairs; {
		case edge.Volume > 0 && !route.Exists():
			t.routed = false
		case edge.Cost != nil:
			t.cost += edge.Cost[from][to] / pairs
		case edge.Volume > 0:
			t.cost += edge.Volume * route.Distance / pairs
		}
	}
	for _, edge := range edges {
		if edge.From == module {
			send(edge, k, other, &t.out)
		}
		if edge.To == module {
			send(edge, other, k, &t.back)
		}
	}
	return t
}

// addPair ties the variables of a pair to those of its units, as the sums of their rows and columns.
func (l *linear) addPair(u, v int, pair [2]int, edges []*Edge) {
	if u == v {
		for k, column := range l.on[u] {
			if column != nil {
				column.Cost += float64(l.trafficOf(edges, pair[0], k, k).cost / 2) // both ways are the same one
			}
		}
		return
	}
	second := l.addSums(v, u, pair[1])
	for _, here := range l.addSums(u, v, pair[0]) {
		for _, there := range second {
			if t := l.trafficOf(edges, pair[0], here.k, there.k); t.routed {
				both := l.Real(fmt.Sprintf("z_u%d_u%d_p%d_p%d", u, v, here.k, there.k), 1)
				both.Cost = t.cost
				both.Add(here.row, 1)
				both.Add(there.row, 1)
				l.loadLink(both, here.k, there.k, t.out)
				l.loadLink(both, there.k, here.k, t.back)
			}
		}
	}
}

// pairSum is the row that sums a pair's variables with one of its units on processor k.
type pairSum struct {
	k   int
	row *mps.Row
}

func (l *linear) addSums(unit, partner, module int) (sums []pairSum) {
	for _, k := range l.open(module) {
		row := l.Row(fmt.Sprintf("pair_u%d_u%d_p%d", unit, partner, k), mps.Exactly, 0)
		l.on[unit][k].Add(row, -1)
		sums = append(sums, pairSum{k, row})
	}
	return sums
}

func (l *linear) loadLink(column *mps.Column, from, to int, volume float64) {
	limit, limited := l.Platform.Network.LinkCapacity(from, to)
	if link := [2]int{from, to}; limited && volume > 0 {
		if l.links[link] == nil {
			l.links[link] = l.Row(fmt.Sprintf("link_p%d_p%d", from, to), mps.AtMost, limit)
		}
		column.Add(l.links[link], volume)
	}
}

// addLocalEdge charges the widest distance, and refunds the step down to the next
// for the share that stays inside each group: at most either end's share there.
func (l *linear) addLocalEdge(e int) {
	edge := &l.Edges[e]
	l.Constant += float64(edge.Volume * l.tiers[0].distance)
	for t, tier := range l.tiers {
		saving := tier.distance
		if t+1 < len(l.tiers) {
			saving -= l.tiers[t+1].distance
		}
		name := fmt.Sprintf("inside_e%d_t%d", e, t)
		senders, receivers := l.rows(name+"_from", tier.Count, mps.AtMost, 0), l.rows(name+"_to", tier.Count, mps.AtMost, 0)
		l.addByGroup(l.unitsOf(edge.From), senders, tier.Of, -1)
		l.addByGroup(l.unitsOf(edge.To), receivers, tier.Of, -1)
		for g := range tier.Count {
			share := l.Real(fmt.Sprintf("%s_%d", name, g), 1)
			share.Cost = -edge.Volume * saving
			share.Add(senders[g], float64(l.count(edge.From)))
			share.Add(receivers[g], float64(l.count(edge.To)))
		}
	}
}

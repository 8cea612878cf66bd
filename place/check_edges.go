package place

import (
	"maps"
	"math/big"
	"slices"

	"github.com/placespan/placespan/internal/decimal"
)

// flow is the part of an edge's traffic that goes from one processor to
// another: that of some of all the pairs of its replicas.
type flow struct{ from, to, pairs, allPairs int }

// linkLoad sums a link's volume exactly. Replicas divide volumes into fractions
// that are no decimals, which are kept apart.
type linkLoad struct {
	whole     decimal.Sum
	fractions big.Rat
}

func (c *checker) checkEdges() {
	links := map[int]*linkLoad{}
	for i := range c.Edges {
		edge := &c.Edges[i]
		from, to := c.of(edge.From), c.of(edge.To)
		switch allPairs := len(from) * len(to); {
		case allPairs == 1:
			c.send(edge, flow{from[0], to[0], 1, 1}, links)
		case c.routedLocally(edge):
			c.sendLocally(edge)
		default:
			receivers := tally(to, nil)
			for _, a := range tally(from, nil) {
				for _, b := range receivers {
					c.send(edge, flow{a.group, b.group, a.count * b.count, allPairs}, links)
				}
			}
		}
	}
	for _, link := range slices.Sorted(maps.Keys(links)) {
		from, to := link/c.processors(), link%c.processors()
		limit, _ := c.Platform.Network.LinkCapacity(from, to)
		load := links[link].whole.Rat()
		if load.Add(load, &links[link].fractions).Cmp(written(limit)) > 0 {
			volume, _ := load.Float64()
			c.broken.Addf("the link from %q to %q carries %s, over its capacity of %s", c.name(from), c.name(to), number(volume), number(limit))
		}
	}
}

func (c *checker) send(edge *Edge, f flow, links map[int]*linkLoad) {
	route := c.routes.Between(f.from, f.to)
	share := float64(f.pairs) / float64(f.allPairs)
	switch {
	case edge.Volume > 0 && !route.Exists():
		c.broken.Addf("%q sends data to %q, and there is no route from %q to %q",
			c.Modules[edge.From].Name, c.Modules[edge.To].Name, c.name(f.from), c.name(f.to))
	case edge.Cost != nil:
		c.cost.add(float64(edge.Cost[f.from][f.to] * share))
	case edge.Volume > 0:
		c.cost.add(float64(edge.Volume * route.Distance * share))
	}
	if _, limited := c.Platform.Network.LinkCapacity(f.from, f.to); !limited {
		return
	}
	link := f.from*c.processors() + f.to
	if links[link] == nil {
		links[link] = new(linkLoad)
	}
	if load := links[link]; f.pairs == f.allPairs {
		load.whole.Add(edge.Volume)
	} else {
		part := big.NewRat(int64(f.pairs), int64(f.allPairs))
		load.fractions.Add(&load.fractions, part.Mul(part, written(edge.Volume)))
	}
}

// sendLocally charges each tier's distance for the share of the traffic that
// stays inside the groups of the tier above, but cannot stay inside its own.
func (c *checker) sendLocally(edge *Edge) {
	from, to := c.of(edge.From), c.of(edge.To)
	allPairs := len(from) * len(to)
	above := allPairs
	for _, tier := range c.tiers {
		inside := overlap(tally(from, tier.Of), len(to), tally(to, tier.Of), len(from))
		c.cost.add(float64(edge.Volume * tier.distance * (float64(above-inside) / float64(allPairs))))
		above = inside
	}
}

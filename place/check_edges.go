package place

import (
	"maps"
	"math/big"
	"slices"

	"github.com/placespan/placespan/internal/decimal"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/place/internal/tally"
	"github.com/placespan/placespan/solve"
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

func (l *linkLoad) volume() *big.Rat {
	volume := new(big.Rat)
	if l != nil {
		volume.Add(l.whole.Rat(), &l.fractions)
	}
	return volume
}

func (c *checker) checkEdges() {
	for i := range c.Edges {
		c.checkEdge(&c.Edges[i])
	}
	for _, link := range slices.Sorted(maps.Keys(c.links)) {
		limit, _ := c.Platform.Network.LinkCapacity(link/c.processors(), link%c.processors())
		// Fractions are slow, and few links need them.
		if load := c.links[link]; load.fractions.Sign() != 0 || load.whole.Exceeds(limit) {
			c.checkLink(link, load.volume())
		}
	}
}

func (c *checker) checkEdge(edge *Edge) {
	from, to := c.of(edge.From), c.of(edge.To)
	switch allPairs := len(from) * len(to); {
	case allPairs == 1:
		c.send(edge, flow{from[0], to[0], 1, 1})
	case c.byTiers(edge):
		c.sendByTiers(edge)
	default:
		receivers := c.tally(edge.To, byProcessor)
		for _, a := range c.tally(edge.From, byProcessor) {
			for _, b := range receivers {
				c.send(edge, flow{a.Group, b.Group, a.Count * b.Count, allPairs})
			}
		}
	}
}

func (c *checker) checkLink(link int, load *big.Rat) {
	from, to := link/c.processors(), link%c.processors()
	if limit, _ := c.Platform.Network.LinkCapacity(from, to); load.Cmp(written(limit)) > 0 {
		volume, _ := load.Float64()
		c.breaks(solve.Obstacle{Rule: "link", Excess: excess(load, limit)},
			"the link from %q to %q carries %s, over its capacity of %s", c.name(from), c.name(to), unit.Format(volume), unit.Format(limit))
	}
}

// excess returns how far a load is above a limit.
func excess(load *big.Rat, limit float64) float64 {
	over, _ := new(big.Rat).Sub(load, written(limit)).Float64()
	return over
}

func (c *checker) send(edge *Edge, f flow) {
	route := c.routes.Between(f.from, f.to)
	share := float64(f.pairs) / float64(f.allPairs)
	switch {
	case edge.Volume > 0 && !route.Exists():
		c.breaks(solve.Obstacle{Rule: "route"}, "%q sends data to %q, and there is no route from %q to %q",
			c.Modules[edge.From].Name, c.Modules[edge.To].Name, c.name(f.from), c.name(f.to))
	case edge.Cost != nil:
		c.charge(&c.edgeCost, float64(edge.Cost[f.from][f.to]*share))
	case edge.Volume > 0:
		c.charge(&c.edgeCost, float64(edge.Volume*route.Distance*share))
	}
	if _, limited := c.Platform.Network.LinkCapacity(f.from, f.to); !limited {
		return
	}
	link := f.from*c.processors() + f.to
	if c.links[link] == nil {
		c.links[link] = new(linkLoad)
	}
	if load := c.links[link]; f.pairs == f.allPairs {
		load.whole.Add(edge.Volume)
	} else {
		part := big.NewRat(int64(f.pairs), int64(f.allPairs))
		load.fractions.Add(&load.fractions, part.Mul(part, written(edge.Volume)))
	}
}

// byTiers reports whether an edge's cost follows from its ends' counts in the groups of each tier.
func (in *instance) byTiers(edge *Edge) bool {
	return in.tiers != nil && edge.Cost == nil && in.Platform.Network.Capacity == nil
}

// sendByTiers charges each tier's distance for the share of the traffic that
// stays inside the groups of the tier above, but not inside its own.
func (c *checker) sendByTiers(edge *Edge) {
	senders, receivers := c.count(edge.From), c.count(edge.To)
	staying := func(from, to int) int { return from * to }
	if c.routedLocally(edge) {
		staying = func(from, to int) int { return min(from*receivers, to*senders) }
	}
	allPairs := senders * receivers
	above := allPairs
	for t, tier := range c.tiers {
		inside := tally.Shared(c.tally(edge.From, t), c.tally(edge.To, t), staying)
		c.charge(&c.edgeCost, float64(edge.Volume*tier.distance*(float64(above-inside)/float64(allPairs))))
		above = inside
	}
}

const (
	// byProcessor stands for the tier of single processors, on any network.
	byProcessor = -1
	// From keptReplicas on, counting them again takes longer than looking the counts up.
	keptReplicas = 16
)

// tally counts a module's replicas in the groups of a tier.
func (c *checker) tally(module, tier int) tally.Tally {
	held, known := c.tallies[[2]int{module, tier}]
	if known {
		return held
	}
	if tier == byProcessor {
		held = tally.Of(c.of(module), nil)
	} else {
		held = tally.Of(c.of(module), c.tiers[tier].Of)
	}
	if c.count(module) >= keptReplicas {
		c.tallies[[2]int{module, tier}] = held
	}
	return held
}

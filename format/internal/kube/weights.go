package kube

import "cmp"

const (
	// zoneDistance makes a byte between zones weigh as much as this many between nodes of a zone.
	zoneDistance = 20
	// trafficWeight is the share of the cluster's price that all traffic would
	// weigh, at the longest distance, if it has no price of its own.
	trafficWeight = 0.1
	// moveWeight is the default cost of a move, as a share of the cheapest node.
	// It is small enough that emptying a full node pays.
	moveWeight = 0.002
)

// weights puts traffic and moves in the unit of the nodes' prices.
type weights struct {
	// unit names that, as in "per month".
	unit string
	// ratePrice is the price of a byte a second between zones, or 0 if that is not known.
	ratePrice float64
	// hopCost is what a unit of traffic weighs between two nodes of a zone.
	hopCost, moveCost float64
}

func (c *Cluster) weigh() {
	var clusterPrice, cheapest, volume float64
	for _, n := range c.nodes {
		if !n.candidate || c.existing == 0 {
			clusterPrice += n.price
		}
		if n.price > 0 && (cheapest == 0 || n.price < cheapest) {
			cheapest = n.price
		}
	}
	for _, f := range c.flows {
		volume += f.volume
	}
	if c.moveCost = moveWeight * cmp.Or(cheapest, 1); c.settings.MoveCost != nil {
		c.moveCost = *c.settings.MoveCost
	}
	if !c.zoned {
		c.ratePrice = 0
	}
	if c.hopCost = c.ratePrice; c.ratePrice == 0 && volume > 0 {
		c.hopCost = trafficWeight * cmp.Or(clusterPrice, 1) / volume
	}
	if c.zoned {
		c.hopCost /= zoneDistance
	}
}

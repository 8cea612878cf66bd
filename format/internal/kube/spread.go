package kube

import (
	"slices"

	"github.com/placespan/placespan/place"
)

// spreadsOf returns a workload's own spreads, and those that keep its redundancy.
func (c *Cluster) spreadsOf(w *workload, allowed *nodeSet, bundle int) (spreads []place.Spread) {
	for _, s := range w.spreads {
		if bundle == 0 && w.running() {
			s.Skew = max(s.Skew, c.skew(w.today, allowed, s.Label))
		}
		spreads = append(spreads, place.Spread{Label: ruleLabel(s.Label), Skew: s.Skew / max(bundle, 1)})
	}
	if bundle == 0 && w.perNode > 1 && w.perNode < w.replicas {
		spreads = append(spreads, place.Spread{Skew: w.perNode})
	}
	if c.keepsZones() {
		if skew := c.zoneSkew(w, allowed); skew < w.replicas {
			spreads = append(spreads, place.Spread{Label: zoneLabel, Skew: skew / max(bundle, 1)})
		}
	}
	return spreads
}

func (c *Cluster) keepsZones() bool { return c.zoned && c.settings.Redundancy == ZoneRedundancy }

// tiltsZones reports whether bundles of this size are too coarse to keep a workload's spread over the zones.
func (c *Cluster) tiltsZones(w *workload, bundle int) bool {
	return c.keepsZones() && c.dealtSkew(nil, w.allowed, ceilDiv(w.replicas, bundle), 1) > c.zoneSkew(w, w.allowed)/bundle
}

// zoneSkew is how uneven a workload may be over the zones: as it is today, with
// the pods that have no node dealt out as evenly as a patch can do it.
func (c *Cluster) zoneSkew(w *workload, allowed *nodeSet) int {
	skew := max(1, c.dealtSkew(w.today, allowed, w.replicas, w.perNode))
	if !w.running() {
		skew = max(skew, w.perNode, w.perNode*c.dealtSkew(nil, allowed, ceilDiv(w.replicas, w.perNode), 1))
	}
	return skew
}

// dealtSkew adds pods to the emptiest zones that have room, up to a total. It returns the total if they do not fit.
func (c *Cluster) dealtSkew(placed []int, allowed *nodeSet, total, perNode int) int {
	zones, pods := allowed.in(c.by(zoneLabel)), c.by(zoneLabel).count(placed)
	held := make([]int, len(zones))
	for i, zone := range zones {
		held[i] = countAt(pods, zone.at)
	}
	for range total - len(placed) {
		emptiest := -1
		for i, zone := range zones {
			if held[i] < zone.count*perNode && (emptiest < 0 || held[i] < held[emptiest]) {
				emptiest = i
			}
		}
		if emptiest < 0 {
			return total
		}
		held[emptiest]++
	}
	return slices.Max(held) - slices.Min(held)
}

// skew is the difference between the fullest and the emptiest group of the allowed nodes, which hold the pods.
func (c *Cluster) skew(pods []int, allowed *nodeSet, label string) int {
	held := c.by(label).count(pods)
	least, most := extremes(held)
	if len(held) < len(allowed.in(c.by(label))) {
		return most
	}
	return most - least
}

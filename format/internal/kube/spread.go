package kube

import (
	"slices"

	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
)

// spreadsOf returns a workload's own spreads, and those that keep its redundancy.
func (c *Cluster) spreadsOf(w *workload, allowed []int, bundle int) (spreads []place.Spread) {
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
func (c *Cluster) zoneSkew(w *workload, allowed []int) int {
	skew := max(1, c.dealtSkew(w.today, allowed, w.replicas, w.perNode))
	if !w.running() {
		skew = max(skew, w.perNode, w.perNode*c.dealtSkew(nil, allowed, ceilDiv(w.replicas, w.perNode), 1))
	}
	return skew
}

// dealtSkew adds pods to the emptiest zones that have room, up to a total. It returns the total if they do not fit.
func (c *Cluster) dealtSkew(placed, allowed []int, total, perNode int) int {
	held, nodes := c.tally(placed, allowed, zoneLabel), c.tally(allowed, allowed, zoneLabel)
	for range total - len(placed) {
		emptiest := -1
		for zone := range held {
			if held[zone] < nodes[zone]*perNode && (emptiest < 0 || held[zone] < held[emptiest]) {
				emptiest = zone
			}
		}
		if emptiest < 0 {
			return total
		}
		held[emptiest]++
	}
	return slices.Max(held) - slices.Min(held)
}

// skew is the difference between the fullest and the emptiest group of the allowed nodes.
func (c *Cluster) skew(pods, allowed []int, label string) int {
	held := c.tally(pods, allowed, label)
	return slices.Max(held) - slices.Min(held)
}

// tally counts pods in each group of the allowed nodes. Nodes without the label are one group.
func (c *Cluster) tally(pods, allowed []int, label string) []int {
	groupOf := c.groups(label)
	counts, eligible := make([]int, len(c.nodes)), make([]bool, len(c.nodes))
	for _, k := range allowed {
		eligible[groupOf[k]] = true
	}
	for _, k := range pods {
		counts[groupOf[k]]++
	}
	held := counts[:0]
	for group, count := range counts {
		if eligible[group] {
			held = append(held, count)
		}
	}
	return held
}

// groups numbers the nodes by their values of a label.
func (c *Cluster) groups(label string) []int {
	if c.groupings[label] == nil {
		var all platform.Platform
		for _, n := range c.nodes {
			all.Processors = append(all.Processors, platform.Processor{Labels: n.Labels})
		}
		c.groupings[label], _ = all.Groups(label)
	}
	return c.groupings[label]
}

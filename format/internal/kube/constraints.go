package kube

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/placespan/placespan/place"
)

// constrain turns each workload's constraints into allowed nodes, spreads and
// bonds, or holds it where they have no such form.
func (c *Cluster) constrain() error {
	for _, w := range c.workloads {
		w.applyHolds(c.settings.MayMove)
	}
	for _, step := range []func(*workload) error{c.allow, c.repel, c.avoid, c.attract, c.spread} {
		for _, w := range c.workloads {
			if err := step(w); err != nil {
				return w.origin.Errorf("has a selector or an affinity that is not valid: %v; correct it", err)
			}
		}
	}
	for _, w := range c.workloads {
		c.limitPerNode(w)
	}
	for _, b := range c.bonds {
		c.screen(b)
	}
	for _, w := range c.workloads {
		w.holdIfStranded()
	}
	return nil
}

// spread follows the spread constraints that count the workload's own pods alone.
func (c *Cluster) spread(w *workload) error {
	for _, s := range w.pod.Spreads {
		if !isHard(s) {
			continue
		}
		counted, err := c.sought(w, corev1.PodAffinityTerm{LabelSelector: s.LabelSelector, MatchLabelKeys: s.MatchLabelKeys})
		if err != nil {
			return err
		}
		g := c.by(s.TopologyKey)
		w.narrow("none that suits it has the label of its spread constraint", s.TopologyKey, g.labels)
		ownRevision := len(w.pods) == 0 && slices.Contains(s.MatchLabelKeys, w.revisionLabel()) // a template lacks that label
		switch {
		case len(counted) == 0, !g.labelsAny():
		case !ownRevision && (len(counted) > 1 || counted[0] != w):
			for _, other := range append(counted, w) {
				other.hold("a spread constraint counts several workloads")
			}
		case s.NodeAffinityPolicy != nil && *s.NodeAffinityPolicy == corev1.NodeInclusionPolicyIgnore:
			w.hold("a spread constraint ignores node affinity")
		case s.MinDomains != nil && int(*s.MinDomains) > len(w.allowed.in(g)):
			w.hold("a spread constraint has fewer domains than minDomains")
		default:
			w.spreads = append(w.spreads, place.Spread{Label: s.TopologyKey, Skew: int(s.MaxSkew)})
		}
	}
	return nil
}

// limitPerNode keeps the loss of a node from taking more of a workload than it would today.
func (c *Cluster) limitPerNode(w *workload) {
	if slices.ContainsFunc(w.apart, func(label string) bool { return c.share(label, w.today) }) {
		w.hold("breaks its own anti-affinity today")
	}
	if w.barred != "" && len(w.pods) > 0 {
		w.hold("no node would admit a new pod, as " + w.barred)
	}
	switch {
	case len(w.apart) > 0 || w.pod.demand.hasPort():
		w.perNode = 1
	case c.settings.Redundancy == NoRedundancy:
		w.perNode = w.replicas
	default:
		w.perNode = max(tallest(w.today), ceilDiv(w.replicas, max(1, w.allowed.len())))
	}
}

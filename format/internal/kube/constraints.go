package kube

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/placespan/placespan/place"
)

// bond is a required affinity or anti-affinity between two workloads.
type bond struct {
	a, b     *workload
	label    string
	together bool
}

// constrain turns each workload's constraints into allowed nodes, spreads and
// bonds, or holds it where they have no such form.
func (c *Cluster) constrain(s *Settings) error {
	for _, w := range c.workloads {
		w.applyHolds(s.MayMove)
		c.inNamespace[w.namespace] = append(c.inNamespace[w.namespace], w)
	}
	for _, step := range []func(*workload) error{c.allow, c.repel, c.attract, c.spread} {
		for _, w := range c.workloads {
			if err := step(w); err != nil {
				return w.origin.errorf("has a selector or an affinity that is not valid: %v; correct it", err)
			}
		}
	}
	for _, w := range c.workloads {
		c.limitPerNode(w, s.Redundancy)
	}
	for _, b := range c.bonds {
		c.screen(b)
	}
	for _, w := range c.workloads {
		w.holdIfStranded()
	}
	return nil
}

func (c *Cluster) allow(w *workload) (err error) {
	switch {
	case w.kind == kindDaemonSet:
		return c.expectDaemons(w)
	case w.movable():
		w.allowed, err = c.admitting(w.pod)
	}
	return err
}

// selected returns the workloads with a pod that a term of w matches. Without
// the namespaces' labels, a namespaceSelector must be taken to match them all.
func (c *Cluster) selected(w *workload, term corev1.PodAffinityTerm) (found []*workload, err error) {
	if term.LabelSelector == nil {
		return nil, nil
	}
	selector, err := metav1.LabelSelectorAsSelector(w.narrowed(term))
	if err != nil {
		return nil, err
	}
	among := c.inNamespace[w.namespace]
	if term.NamespaceSelector != nil || len(term.Namespaces) > 0 {
		among = c.workloads
	}
	matches := func(p *pod) bool { return selector.Matches(labels.Set(p.Labels)) }
	for _, other := range among {
		if term.NamespaceSelector == nil && len(term.Namespaces) > 0 && !slices.Contains(term.Namespaces, other.namespace) {
			continue
		}
		alike := other.kind == kindDeployment && other.movable()
		if matches(other.pod) || !alike && slices.ContainsFunc(other.pods, matches) {
			found = append(found, other)
		}
	}
	return found, nil
}

// narrowed adds a term's matchLabelKeys and mismatchLabelKeys to its selector.
func (w *workload) narrowed(term corev1.PodAffinityTerm) *metav1.LabelSelector {
	selector := term.LabelSelector.DeepCopy()
	add := func(keys []string, operator metav1.LabelSelectorOperator) {
		for _, key := range keys {
			if value, labelled := w.pod.Labels[key]; labelled {
				selector.MatchExpressions = append(selector.MatchExpressions, metav1.LabelSelectorRequirement{Key: key, Operator: operator, Values: []string{value}})
			}
		}
	}
	add(term.MatchLabelKeys, metav1.LabelSelectorOpIn)
	add(term.MismatchLabelKeys, metav1.LabelSelectorOpNotIn)
	return selector
}

// restrict keeps w inside, or outside, the groups of nodes in which others have pods today.
func (c *Cluster) restrict(w *workload, label string, inside bool, others ...*workload) {
	taken := map[string]int{}
	for _, other := range others {
		maps.Copy(taken, c.census(slices.Concat(other.today, other.expected), label))
	}
	w.allowed = slices.DeleteFunc(w.allowed, func(k int) bool {
		value, labelled := c.nodes[k].Labels[label]
		return (labelled && taken[value] > 0) != inside
	})
}

// repel follows anti-affinity, which binds both ways. Neither workload may go
// where the other is today, so their rollouts need no order.
func (c *Cluster) repel(w *workload) error {
	for _, term := range w.pod.podAntiAffinity() {
		others, err := c.selected(w, term)
		if err != nil {
			return err
		}
		if !c.labelled(term.TopologyKey) {
			continue
		}
		for _, other := range others {
			if other == w {
				w.apart = append(w.apart, term.TopologyKey)
				continue
			}
			c.restrict(w, term.TopologyKey, false, other)
			c.restrict(other, term.TopologyKey, false, w)
			if w.movable() && other.movable() {
				c.bonds = append(c.bonds, bond{a: w, b: other, label: term.TopologyKey})
			}
		}
	}
	return nil
}

func (c *Cluster) labelled(label string) bool {
	return slices.ContainsFunc(c.nodes, func(n *node) bool { return n.Labels[label] != "" })
}

// attract follows affinity. Two single pods move as a pair; otherwise the pods
// that are sought stay, and w keeps near them.
func (c *Cluster) attract(w *workload) error {
	terms, sought := w.pod.podAffinity(), c.workloads
	if len(terms) == 0 {
		return nil
	}
	for _, term := range terms { // a pod counts only if it matches every term
		matching, err := c.selected(w, term)
		if err != nil {
			return err
		}
		sought = slices.DeleteFunc(matching, func(other *workload) bool { return !slices.Contains(sought, other) })
		if term.NamespaceSelector != nil && term.NamespaceSelector.Size() > 0 {
			w.hold("pod affinity with a namespaceSelector")
		}
	}
	if slices.Contains(sought, w) {
		w.hold("pod affinity to its own pods")
	}
	if len(sought) == 1 && len(terms) == 1 && c.canPair(w, sought[0], terms[0].TopologyKey) {
		c.bonds, w.partner = append(c.bonds, bond{w, sought[0], terms[0].TopologyKey, true}), sought[0]
		return nil
	}
	for _, other := range sought {
		if len(other.today) > 0 {
			other.hold("another workload's pod affinity needs it there")
		}
	}
	for _, term := range terms {
		c.restrict(w, term.TopologyKey, true, sought...)
	}
	if len(w.allowed) == 0 {
		w.hold(seeksAbsentPods)
	}
	return nil
}

const seeksAbsentPods = "pod affinity to pods that are not running"

// holdIfStranded holds a workload whose partner, or any further one, is left out of the plan.
func (w *workload) holdIfStranded() {
	if w.partner == nil {
		return
	}
	if w.partner.holdIfStranded(); !w.partner.movable() && len(w.partner.today) == 0 {
		w.hold(seeksAbsentPods)
	}
}

func (c *Cluster) canPair(a, b *workload, label string) bool {
	for further := b; further != nil; further = further.partner {
		if further == a { // none of them could be the first on a new node
			return false
		}
	}
	unlabelled := func(n *node) bool { return n.Labels[label] == "" }
	return a.movable() && b.movable() && a.replicas == 1 && b.replicas == 1 && !slices.ContainsFunc(c.nodes, unlabelled) &&
		len(c.census(slices.Concat(a.today, b.today), label)) <= 1
}

// spread follows the spread constraints that count the workload's own pods alone.
func (c *Cluster) spread(w *workload) error {
	for _, s := range w.pod.Spreads {
		if !isHard(s) {
			continue
		}
		counted, err := c.selected(w, corev1.PodAffinityTerm{LabelSelector: s.LabelSelector, MatchLabelKeys: s.MatchLabelKeys})
		if err != nil {
			return err
		}
		w.allowed = slices.DeleteFunc(w.allowed, func(k int) bool { return c.nodes[k].Labels[s.TopologyKey] == "" })
		ownRevision := len(w.pods) == 0 && slices.Contains(s.MatchLabelKeys, w.revisionLabel()) // a template lacks that label
		switch {
		case len(counted) == 0:
		case !ownRevision && (len(counted) > 1 || counted[0] != w):
			for _, other := range append(counted, w) {
				other.hold("a spread constraint counts several workloads")
			}
		case s.NodeAffinityPolicy != nil && *s.NodeAffinityPolicy == corev1.NodeInclusionPolicyIgnore:
			w.hold("a spread constraint ignores node affinity")
		case s.MinDomains != nil && int(*s.MinDomains) > len(c.census(w.allowed, s.TopologyKey)):
			w.hold("a spread constraint has fewer domains than minDomains")
		default:
			w.spreads = append(w.spreads, place.Spread{Label: s.TopologyKey, Skew: int(s.MaxSkew)})
		}
	}
	return nil
}

// limitPerNode keeps the loss of a node from taking more of a workload than it would today.
func (c *Cluster) limitPerNode(w *workload, redundancy string) {
	for _, label := range w.apart {
		if len(c.census(w.today, label)) < len(w.today) {
			w.hold("breaks its own anti-affinity today")
		}
	}
	if len(w.allowed) == 0 && len(w.pods) > 0 {
		w.hold("no node would admit a new pod")
	}
	switch {
	case len(w.apart) > 0 || w.demand.hasPort():
		w.perNode = 1
	case redundancy == NoRedundancy:
		w.perNode = w.replicas
	default:
		w.perNode = max(tallest(w.today), ceilDiv(w.replicas, max(1, len(w.allowed))))
	}
}

// screen holds one end of an anti-affinity that no rule can state. A rule keeps
// all of its pods apart, those of one workload too.
func (c *Cluster) screen(b bond) {
	if b.together {
		return
	}
	both := slices.Concat(b.a.today, b.b.today)
	for _, w := range []*workload{b.a, b.b} {
		scattered := w.replicas == 1 || slices.Contains(w.apart, b.label) || b.label == hostLabel && w.perNode == 1
		if b.a.movable() && b.b.movable() && (!scattered || len(c.census(both, b.label)) < len(both)) {
			w.hold("anti-affinity to a workload that may move")
		}
	}
}

package kube

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// bond is a required affinity or anti-affinity between two workloads.
type bond struct {
	a, b     *workload
	label    string
	together bool
}

// repel follows anti-affinity, which binds both ways. Neither workload may go
// where the other is today, so their rollouts need no order.
func (c *Cluster) repel(w *workload) error {
	for _, term := range w.pod.podAntiAffinity() {
		others, err := c.sought(w, term)
		if err != nil {
			return err
		}
		if !c.by(term.TopologyKey).labelsAny() {
			continue
		}
		for _, other := range others {
			if other == w {
				w.apart = append(w.apart, term.TopologyKey)
				continue
			}
			w.shun(other, term.TopologyKey)
			other.shun(w, term.TopologyKey)
			if w.movable() && other.movable() {
				c.bonds = append(c.bonds, bond{a: w, b: other, label: term.TopologyKey})
			}
		}
	}
	return nil
}

func (w *workload) shun(other *workload, label string) {
	if !w.movable() {
		return
	}
	if w.shunned == nil {
		w.shunned = map[string][]int{}
	}
	w.shunned[label] = append(append(w.shunned[label], other.today...), other.expected...)
}

// avoid keeps a workload from all the nodes that it has come to shun.
func (c *Cluster) avoid(w *workload) error {
	for _, label := range slices.Sorted(maps.Keys(w.shunned)) {
		c.restrict(w, "anti-affinity rules out those that suit it", label, false, w.shunned[label])
	}
	w.shunned = nil
	return nil
}

// restrict keeps w inside, or outside, the groups of some nodes.
func (c *Cluster) restrict(w *workload, cause, label string, inside bool, nodes []int) {
	g := c.by(label)
	taken := g.domains(nodes)
	w.narrow(cause, fmt.Sprintf("%q%v", label, taken), func(k int) bool { return has(taken, g.of[k]) == inside })
}

const seeksAbsentPods = "pod affinity to pods that are not running"

// attract follows affinity. Two single pods move as a pair; otherwise the pods
// that are sought stay, and w keeps near them.
func (c *Cluster) attract(w *workload) error {
	terms := w.pod.podAffinity()
	sought, err := c.soughtByAll(w, terms)
	if len(terms) == 0 || err != nil {
		return err
	}
	if slices.ContainsFunc(terms, func(t corev1.PodAffinityTerm) bool { return t.NamespaceSelector.Size() > 0 }) {
		w.hold("pod affinity with a namespaceSelector")
	}
	if slices.Contains(sought, w) {
		w.hold("pod affinity to its own pods")
	}
	if len(sought) == 1 && len(terms) == 1 && c.canPair(w, sought[0], terms[0].TopologyKey) {
		c.bonds, w.partner = append(c.bonds, bond{w, sought[0], terms[0].TopologyKey, true}), sought[0]
		return nil
	}
	var hosts []int
	for _, other := range sought {
		if hosts = append(append(hosts, other.today...), other.expected...); len(other.today) > 0 {
			other.hold("another workload's pod affinity needs it there")
		}
	}
	if len(hosts) == 0 {
		w.hold(seeksAbsentPods)
	}
	for _, term := range terms {
		c.restrict(w, "none that suits it is near the pods that it seeks", term.TopologyKey, true, hosts)
	}
	return nil
}

// soughtByAll returns the workloads that match every term, as only those count for affinity.
func (c *Cluster) soughtByAll(w *workload, terms []corev1.PodAffinityTerm) (all []*workload, err error) {
	matches := map[*workload]int{}
	for _, term := range terms {
		if all, err = c.sought(w, term); err != nil {
			return nil, err
		}
		for _, other := range all {
			matches[other]++
		}
	}
	return slices.DeleteFunc(all, func(other *workload) bool { return matches[other] < len(terms) }), nil
}

func (c *Cluster) canPair(a, b *workload, label string) bool {
	for further := b; further != nil; further = further.partner {
		if further == a { // none of them could be the first on a new node
			return false
		}
	}
	g := c.by(label)
	return a.movable() && b.movable() && a.replicas == 1 && b.replicas == 1 && g.unlabelled < 0 &&
		len(g.count(slices.Concat(a.today, b.today))) <= 1
}

// holdIfStranded holds a workload whose partner, or any further one, is left out of the plan.
func (w *workload) holdIfStranded() {
	for further := w.partner; further != nil; further = further.partner {
		if !further.movable() && len(further.today) == 0 {
			w.hold(seeksAbsentPods)
		}
	}
}

// screen holds one end of an anti-affinity that no rule can state. A rule keeps
// all of its pods apart, those of one workload too.
func (c *Cluster) screen(b bond) {
	if b.together || !b.a.movable() || !b.b.movable() {
		return
	}
	scattered := func(w *workload) bool {
		return w.replicas == 1 || slices.Contains(w.apart, b.label) || b.label == hostLabel && w.perNode == 1
	}
	held, other := b.a, b.b
	switch {
	case !scattered(b.a):
	case !scattered(b.b):
		held, other = b.b, b.a
	case !c.share(b.label, slices.Concat(b.a.today, b.b.today)):
		return
	}
	if len(held.today) == 0 && other.running() { // to hold pods that have no node is to leave them out
		held = other
	}
	held.hold("anti-affinity to a workload that may move")
}

// share reports whether pods on a list of nodes fail to have a value of a label each.
func (c *Cluster) share(label string, pods []int) bool {
	return len(c.by(label).domains(pods)) < len(pods)
}

package kube

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	scheduling "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/klog/v2"
)

const (
	hostLabel = corev1.LabelHostname
	zoneLabel = corev1.LabelTopologyZone
)

type node struct {
	corev1.Node
	allocatable amounts
	price       float64
	// A candidate does not exist yet, and a permanent node stays even if it is empty.
	candidate, permanent bool
	// free is what the scheduler sees unused today, and room what a plan may give to the pods that can move.
	free, room amounts
}

func newNode(name string, labels map[string]string, spec corev1.NodeSpec, allocatable corev1.ResourceList) *node {
	n := &node{allocatable: amountsOf(allocatable)}
	// The kubelet sets these, so hand-written nodes lack them.
	n.Name, n.Spec, n.Labels = name, spec, overlay(map[string]string{hostLabel: name, corev1.LabelOSStable: string(corev1.Linux)}, labels)
	if _, listed := allocatable[corev1.ResourcePods]; !listed {
		n.allocatable[corev1.ResourcePods] = defaultMaxPods
	}
	if zone := cmp.Or(labels[zoneLabel], labels[corev1.LabelFailureDomainBetaZone]); zone != "" {
		n.Labels[zoneLabel] = zone
	}
	if spec.Unschedulable {
		n.Spec.Taints = append(n.Spec.Taints, corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule})
	}
	return n
}

// defaultMaxPods is the kubelet's.
const defaultMaxPods = 110

func (c *Cluster) addNode(o *object) error {
	n := newNode(o.Name, o.Labels, *o.node, o.status.Allocatable)
	if len(o.status.Allocatable) == 0 {
		return o.errorf("has no status.allocatable; add its cpu and memory")
	}
	_, control := o.Labels["node-role.kubernetes.io/control-plane"]
	_, master := o.Labels["node-role.kubernetes.io/master"]
	n.permanent = control || master || o.Annotations.NoScaleDown == "true" || o.Annotations.DoNotDisrupt == "true"
	c.nodes = append(c.nodes, n)
	return nil
}

// admitting returns the nodes on which the scheduler could start a pod, if they had room.
func (c *Cluster) admitting(p *pod) ([]int, error) {
	required, admitted := nodeaffinity.NewRequiredNodeAffinity(p.NodeSelector, &p.Affinity), []int{}
	bars := func(taint *corev1.Taint) bool { return taint.Effect != corev1.TaintEffectPreferNoSchedule }
	for k, n := range c.nodes {
		matches, err := required.Match(&n.Node)
		if err != nil {
			return nil, err
		}
		_, tainted := scheduling.FindMatchingUntoleratedTaint(klog.Logger{}, n.Spec.Taints, p.Tolerations, bars, true)
		if matches && !tainted {
			admitted = append(admitted, k)
		}
	}
	return admitted, nil
}

// census counts a list of nodes, with repeats, by their values of a label. Nodes without it are left out.
func (c *Cluster) census(nodes []int, label string) map[string]int {
	counts := map[string]int{}
	for _, k := range nodes {
		if value, labelled := c.nodes[k].Labels[label]; labelled {
			counts[value]++
		}
	}
	return counts
}

// measureRoom sets what each node has left for the pods that can move. The
// headroom never pushes out a pod that is there today.
func (c *Cluster) measureRoom(headroom float64) {
	ports, movable := amounts{}, make([]amounts, len(c.nodes))
	for _, w := range c.workloads {
		for name := range w.demand {
			if isPort(name) && w.movable() {
				ports[name] = 1
			}
		}
	}
	for k, n := range c.nodes {
		maps.Copy(n.allocatable, ports)
		n.free, n.room, movable[k] = maps.Clone(n.allocatable), maps.Clone(n.allocatable), amounts{}
		for name := range assumed {
			n.room[name] -= int64(headroom * float64(n.room[name]))
		}
	}
	c.eachPlaced(false, func(k int, _ *workload, p *pod) {
		c.nodes[k].free.add(p.request, -1)
		c.nodes[k].room.add(p.demand, -1)
	})
	c.eachPlaced(true, func(k int, w *workload, _ *pod) { movable[k].add(w.demand, 1) })
	for k, n := range c.nodes {
		for name, left := range n.room {
			n.room[name] = max(0, left, min(movable[k][name], n.free[name]))
		}
	}
	c.eachPlaced(true, func(k int, _ *workload, p *pod) { c.nodes[k].free.add(p.request, -1) })
}

// eachPlaced visits the pods on nodes that can move, or those that cannot.
func (c *Cluster) eachPlaced(movable bool, visit func(k int, w *workload, p *pod)) {
	for _, w := range c.workloads {
		if w.movable() != movable {
			continue
		}
		for _, p := range w.pods {
			if k, known := c.nodeNames.Find(p.NodeName); known {
				visit(k, w, p)
			}
		}
		for _, k := range w.expected {
			visit(k, w, w.pod)
		}
	}
}

// stack is a number of pods on one node.
type stack struct{ node, pods int }

// stacks counts a sorted list of nodes.
func stacks(nodes []int) (counted []stack) {
	for i, k := range nodes {
		if i == 0 || k != nodes[i-1] {
			counted = append(counted, stack{node: k})
		}
		counted[len(counted)-1].pods++
	}
	return counted
}

// tallest returns the most pods that a sorted list has on one node.
func tallest(nodes []int) (most int) {
	for _, s := range stacks(nodes) {
		most = max(most, s.pods)
	}
	return most
}

func distinct(sorted []int) []int { return slices.Compact(slices.Clone(sorted)) }

func has(sorted []int, k int) bool {
	_, found := slices.BinarySearch(sorted, k)
	return found
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

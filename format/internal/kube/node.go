package kube

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/placespan/placespan/format/internal/kubeapi"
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
	// A closed node is cordoned, not ready or being deleted. No pod is pinned to it, whatever that tolerates.
	closed bool
	// oldZoneLabel is set if its zone is known only from the label that Kubernetes has retired.
	oldZoneLabel bool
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
	if zone := zoneOf(labels); zone != "" {
		n.Labels[zoneLabel], n.oldZoneLabel = zone, labels[zoneLabel] == ""
	}
	return n
}

func zoneOf(labels map[string]string) string {
	return cmp.Or(labels[zoneLabel], labels[corev1.LabelFailureDomainBetaZone])
}

// defaultMaxPods is the kubelet's.
const defaultMaxPods = 110

func (c *Cluster) addNode(o *kubeapi.Object) error {
	n := newNode(o.Name, o.Labels, *o.Node, o.Status.Allocatable)
	if len(o.Status.Allocatable) == 0 {
		return o.Errorf("has no status.allocatable; add its cpu and memory")
	}
	_, control := o.Labels["node-role.kubernetes.io/control-plane"]
	_, master := o.Labels["node-role.kubernetes.io/master"]
	n.permanent = control || master || o.Annotations.NoScaleDown == "true" || o.Annotations.DoNotDisrupt == "true"
	n.closed = n.Spec.Unschedulable || o.Deleted != "" || slices.ContainsFunc(n.Spec.Taints, func(t corev1.Taint) bool {
		return t.Key == corev1.TaintNodeNotReady || t.Key == corev1.TaintNodeUnreachable
	})
	c.nodes = append(c.nodes, n)
	return nil
}

// measureRoom sets what each node has left for the pods that can move. The
// headroom never pushes out a pod that is there today.
func (c *Cluster) measureRoom() {
	ports, movable := amounts{}, make([]amounts, len(c.nodes))
	for _, w := range c.workloads {
		for name := range w.pod.demand {
			if isPort(name) && w.movable() {
				ports[name] = 1
			}
		}
	}
	for k, n := range c.nodes {
		maps.Copy(n.allocatable, ports)
		n.free, n.room, movable[k] = maps.Clone(n.allocatable), maps.Clone(n.allocatable), amounts{}
		for name := range assumed {
			n.room[name] -= int64(c.settings.Headroom * float64(n.room[name]))
		}
	}
	c.eachPlaced(false, func(k int, _ *workload, p *pod) {
		c.nodes[k].free.add(p.request, -1)
		c.nodes[k].room.add(p.demand, -1)
	})
	c.eachPlaced(true, func(k int, w *workload, _ *pod) { movable[k].add(w.pod.demand, 1) })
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

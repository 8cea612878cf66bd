package kube

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	scheduling "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/klog/v2"

	"github.com/placespan/placespan/format/internal/kubeapi"
)

// narrow keeps a workload to the nodes that pass a test. The cause says why, should that
// leave none, and the detail tells the test from others of the same cause.
func (w *workload) narrow(cause, detail string, passes func(k int) bool) {
	if w.barred != "" {
		return
	}
	if w.allowed = w.allowed.where(cause+detail, passes); w.allowed.len() == 0 {
		w.barred = cause
	}
}

// allow finds the nodes on which a workload's pods could run, whatever other pods do.
func (c *Cluster) allow(w *workload) error {
	w.allowed = c.everyNode
	if w.kind == kubeapi.KindDaemonSet {
		return c.expectDaemons(w)
	}
	if !w.movable() {
		return nil
	}
	if err := c.admit(w); err != nil {
		return err
	}
	w.narrow("those that suit it are cordoned or not ready", "", func(k int) bool { return !c.nodes[k].closed })
	c.keepPlatform(w, corev1.LabelOSStable)
	c.keepPlatform(w, corev1.LabelArchStable)
	return c.keepNearVolumes(w)
}

// admit follows the node selector, the required node affinity and the taints.
func (c *Cluster) admit(w *workload) (err error) {
	p, required := w.pod, nodeaffinity.NewRequiredNodeAffinity(w.pod.NodeSelector, &w.pod.Affinity)
	w.narrow("none matches its node selector and affinity", fmt.Sprintf("%q%v", p.NodeSelector, p.requiredNodes()), func(k int) bool {
		matches, fault := required.Match(&c.nodes[k].Node)
		err = cmp.Or(err, fault)
		return matches
	})
	var tolerated []string
	for _, t := range p.Tolerations {
		tolerated = append(tolerated, t.Key, string(t.Operator), t.Value, string(t.Effect))
	}
	bars := func(taint *corev1.Taint) bool { return taint.Effect != corev1.TaintEffectPreferNoSchedule }
	w.narrow("those that suit it have taints that it does not tolerate", fmt.Sprintf("%q", tolerated), func(k int) bool {
		_, tainted := scheduling.FindMatchingUntoleratedTaint(klog.Logger{}, c.nodes[k].Spec.Taints, p.Tolerations, bars, true)
		return !tainted
	})
	return err
}

// keepPlatform keeps running pods to the systems or architectures that their images
// are seen to run on, unless their own constraints say which they take.
func (c *Cluster) keepPlatform(w *workload, label string) {
	g := c.by(label)
	if proven := g.domains(w.today); proven != nil && !w.pod.selectsBy(label) {
		w.narrow("none has the "+label+" on which it runs today", fmt.Sprint(proven), func(k int) bool {
			return !g.labels(k) || has(proven, g.of[k])
		})
	}
}

// expectDaemons finds the nodes that will get a pod of a DaemonSet: all that
// admit one if none runs yet, and otherwise the candidates.
func (c *Cluster) expectDaemons(w *workload) error {
	// The controller ties each pod to its node by name.
	w.pod.editNodeTerms(func(term *corev1.NodeSelectorTerm) { term.MatchFields = nil })
	w.pod.Tolerations = append(w.pod.Tolerations, corev1.Toleration{Key: corev1.TaintNodeUnschedulable, Operator: corev1.TolerationOpExists})
	err := c.admit(w)
	w.expected = slices.DeleteFunc(slices.Clone(w.allowed.nodes), func(k int) bool { return len(w.pods) > 0 && !c.nodes[k].candidate })
	return err
}

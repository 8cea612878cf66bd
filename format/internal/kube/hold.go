package kube

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/placespan/placespan/format/internal/kubeapi"
)

// hold is a reason to leave a workload alone.
type hold struct {
	reason string
	// waiver is the word of --may-move that lifts it, if any does.
	waiver string
	// ifRunning marks a risk of moving, which does not keep new pods from being placed.
	ifRunning bool
	applies   func(*workload) bool
}

// holds is in order of precedence: what cannot be lifted comes first.
var holds = []hold{
	{reason: "no controller would start the pod again", applies: func(w *workload) bool { return w.kind == kubeapi.KindPod }},
	{reason: "not a Deployment or StatefulSet", applies: func(w *workload) bool {
		return w.kind != kubeapi.KindDeployment && w.kind != kubeapi.KindStatefulSet
	}},
	{reason: "a volume may be tied to its node or zone", applies: func(w *workload) bool { return w.unknownStorage }},
	{reason: "a volume is tied to its node", applies: func(w *workload) bool { return slices.ContainsFunc(w.disks, (*disk).fixed) }},
	{reason: "an operator would undo a patch", applies: func(w *workload) bool {
		return w.declared != nil && len(w.declared.Owners) > 0 || w.pod.Labels["addonmanager.kubernetes.io/mode"] == "Reconcile"
	}},
	{reason: "paused, partitioned or updated on delete", applies: func(w *workload) bool {
		return w.declared != nil && w.declared.Controller.Paused || w.strategy().Type == "OnDelete" || w.strategy().RollingUpdate.Partition > 0
	}},
	{reason: "a rollout is under way", applies: func(w *workload) bool {
		return w.anyPod(func(p *pod) bool { return p.Labels[w.revisionLabel()] != w.pod.Labels[w.revisionLabel()] })
	}},
	{reason: "its pods differ in their requests", applies: func(w *workload) bool {
		return w.anyPod(func(p *pod) bool { return !maps.Equal(p.request, w.pod.request) })
	}},
	{reason: "placed by nodeName, another scheduler, a gate or a device claim", applies: func(w *workload) bool {
		p := w.pod
		return w.declared != nil && w.declared.Controller.Template.Spec.NodeName != "" || len(p.Gates)+len(p.DeviceClaims) > 0 ||
			p.SchedulerName != "" && p.SchedulerName != corev1.DefaultSchedulerName
	}},
	{reason: "on a node that is not in the input", applies: func(w *workload) bool {
		return len(slices.DeleteFunc(slices.Clone(w.pods), func(p *pod) bool { return p.NodeName == "" })) > len(w.today)
	}},
	{reason: "annotated as not to be evicted", ifRunning: true, applies: func(w *workload) bool {
		return w.anyPod(func(p *pod) bool { return p.Annotations.SafeToEvict == "false" || p.Annotations.DoNotDisrupt == "true" })
	}},
	{reason: "an autoscaler changes its replicas", waiver: "autoscaled", applies: func(w *workload) bool { return w.autoscaled }},
	{reason: "part of kube-system", waiver: "system", applies: func(w *workload) bool { return w.namespace == metav1.NamespaceSystem }},
	{reason: "uses its node's files", waiver: "host-path", ifRunning: true, applies: func(w *workload) bool {
		return w.needs((*kubeapi.Volume).IsHostPath)
	}},
	{reason: "would lose the data of an emptyDir", waiver: "empty-dir", ifRunning: true, applies: func(w *workload) bool {
		return w.needs((*kubeapi.Volume).IsScratchDisk)
	}},
	{reason: "has a persistent volume", waiver: "volumes", ifRunning: true, applies: func(w *workload) bool { return len(w.disks) > 0 }},
	{reason: "a rollout would break its disruption budget", waiver: "over-budget", ifRunning: true, applies: func(w *workload) bool {
		return w.downAtOnce() > w.spare
	}},
	{reason: "a rollout would stop all its pods at once", waiver: "downtime", ifRunning: true, applies: func(w *workload) bool {
		return w.downAtOnce() == w.replicas
	}},
	{reason: "requests nothing, so its size is unknown", waiver: "no-requests", ifRunning: true, applies: func(w *workload) bool {
		return w.pod.requestsNothing()
	}},
}

// Waivers returns the words of --may-move.
func Waivers() (words []string) {
	for _, h := range holds {
		if h.waiver != "" {
			words = append(words, h.waiver)
		}
	}
	return words
}

func (w *workload) applyHolds(waived []string) {
	for _, h := range holds {
		if h.ifRunning && len(w.today) == 0 || slices.Contains(waived, h.waiver) || !h.applies(w) {
			continue
		}
		if h.waiver != "" {
			h.reason += " (--may-move " + h.waiver + ")"
		}
		w.hold(h.reason)
		return
	}
}

// hold keeps the first reason.
func (w *workload) hold(reason string) {
	if w.movable() {
		w.held = reason
	}
}

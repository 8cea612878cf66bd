package kube

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	helpers "k8s.io/component-helpers/resource"

	"github.com/placespan/placespan/format/internal/kubeapi"
)

// pod is one that runs, waits for a node, or is a controller's template.
type pod struct {
	*kubeapi.Metadata
	*kubeapi.PodSpec
	// request is what the scheduler counts, and demand that with the assumed requests.
	request, demand amounts
}

// newPod shares the amounts of the last of its siblings, if it is like that, as replicas mostly are.
func newPod(meta *kubeapi.Metadata, spec *kubeapi.PodSpec, siblings ...*pod) *pod {
	p := &pod{Metadata: meta, PodSpec: spec}
	p.unpin()
	if last := len(siblings) - 1; last >= 0 && reflect.DeepEqual(&siblings[last].Needs, &spec.Needs) {
		p.Needs, p.request, p.demand = siblings[last].Needs, siblings[last].request, siblings[last].demand
		return p
	}
	p.request = requestsOf(&spec.Needs)
	p.demand = overlay(assumed, p.request)
	return p
}

func requestsOf(n *kubeapi.Needs) amounts {
	api := corev1.Pod{Spec: corev1.PodSpec{Containers: defaulted(n.Containers), InitContainers: defaulted(n.InitContainers), Overhead: n.Overhead}}
	if n.Resources != nil {
		api.Spec.Resources = &corev1.ResourceRequirements{Requests: overlay(
			n.Resources.Limits, helpers.AggregateContainerRequests(&api, helpers.PodResourcesOptions{}), n.Resources.Requests)}
	}
	request := amountsOf(helpers.PodRequests(&api, helpers.PodResourcesOptions{}))
	request[corev1.ResourcePods] = 1
	for _, c := range slices.Concat(n.Containers, n.InitContainers) {
		for _, port := range c.Ports {
			if n.HostNetwork {
				port.HostPort = port.ContainerPort
			}
			if port.HostPort > 0 {
				request[corev1.ResourceName(fmt.Sprintf("%s%d/%s", portPrefix, port.HostPort, cmp.Or(port.Protocol, corev1.ProtocolTCP)))] = 1
			}
		}
	}
	return request
}

// defaulted lets a limit stand for a missing request, as the API server does.
func defaulted(containers []kubeapi.Container) []corev1.Container {
	api := make([]corev1.Container, len(containers))
	for i, c := range containers {
		api[i].RestartPolicy, api[i].Resources.Requests = c.RestartPolicy, overlay(c.Resources.Limits, c.Resources.Requests)
	}
	return api
}

func (p *pod) requestsNothing() bool {
	return p.request[corev1.ResourceCPU] == 0 && p.request[corev1.ResourceMemory] == 0
}

// requiredNodes returns the required node affinity, or nil.
func (p *pod) requiredNodes() *corev1.NodeSelector {
	if a := p.Affinity.NodeAffinity; a != nil {
		return a.RequiredDuringSchedulingIgnoredDuringExecution
	}
	return nil
}

// nodeTerms returns its terms, any one of which must hold.
func (p *pod) nodeTerms() []corev1.NodeSelectorTerm {
	if required := p.requiredNodes(); required != nil {
		return required.NodeSelectorTerms
	}
	return nil
}

// selectsBy reports whether the pod's own constraints name a label of nodes.
func (p *pod) selectsBy(label string) bool {
	return p.NodeSelector[label] != "" || slices.ContainsFunc(p.nodeTerms(), func(term corev1.NodeSelectorTerm) bool {
		return slices.ContainsFunc(term.MatchExpressions, func(r corev1.NodeSelectorRequirement) bool { return r.Key == label })
	})
}

// editNodeTerms changes each term. One that is left empty lifts the requirement.
func (p *pod) editNodeTerms(edit func(*corev1.NodeSelectorTerm)) {
	var kept []corev1.NodeSelectorTerm
	for _, term := range p.nodeTerms() {
		if edit(&term); len(term.MatchExpressions)+len(term.MatchFields) == 0 {
			p.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution = nil
			return
		}
		if !slices.ContainsFunc(kept, func(other corev1.NodeSelectorTerm) bool { return other.String() == term.String() }) {
			kept = append(kept, term)
		}
	}
	if kept != nil {
		p.requiredNodes().NodeSelectorTerms = kept
	}
}

func (p *pod) podAffinity() []corev1.PodAffinityTerm {
	if a := p.Affinity.PodAffinity; a != nil {
		return a.RequiredDuringSchedulingIgnoredDuringExecution
	}
	return nil
}

func (p *pod) podAntiAffinity() []corev1.PodAffinityTerm {
	if a := p.Affinity.PodAntiAffinity; a != nil {
		return a.RequiredDuringSchedulingIgnoredDuringExecution
	}
	return nil
}

func isHard(spread corev1.TopologySpreadConstraint) bool {
	return spread.WhenUnsatisfiable != corev1.ScheduleAnyway
}

func (p *pod) hasPreferences() bool {
	a := p.Affinity
	return a.NodeAffinity != nil && len(a.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution) > 0 ||
		a.PodAffinity != nil && len(a.PodAffinity.PreferredDuringSchedulingIgnoredDuringExecution) > 0 ||
		a.PodAntiAffinity != nil && len(a.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution) > 0 ||
		slices.ContainsFunc(p.Spreads, func(s corev1.TopologySpreadConstraint) bool { return !isHard(s) })
}

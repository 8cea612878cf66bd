package kube

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	helpers "k8s.io/component-helpers/resource"
)

type podSpec struct {
	NodeName       string                            `json:"nodeName"`
	SchedulerName  string                            `json:"schedulerName"`
	HostNetwork    bool                              `json:"hostNetwork"`
	Containers     []container                       `json:"containers"`
	InitContainers []container                       `json:"initContainers"`
	Resources      *corev1.ResourceRequirements      `json:"resources"`
	Overhead       corev1.ResourceList               `json:"overhead"`
	NodeSelector   map[string]string                 `json:"nodeSelector"`
	Affinity       corev1.Affinity                   `json:"affinity"`
	Tolerations    []corev1.Toleration               `json:"tolerations"`
	Spreads        []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints"`
	Volumes        []volume                          `json:"volumes"`
	Gates          []struct{}                        `json:"schedulingGates"`
	DeviceClaims   []struct{}                        `json:"resourceClaims"`
}

type container struct {
	Resources     corev1.ResourceRequirements    `json:"resources"`
	RestartPolicy *corev1.ContainerRestartPolicy `json:"restartPolicy"`
	Ports         []corev1.ContainerPort         `json:"ports"`
}

// volume has the sources that hold no data. One with none of them set may be tied to a node.
type volume struct {
	Name     string `json:"name"`
	EmptyDir *struct {
		Medium corev1.StorageMedium `json:"medium"`
	} `json:"emptyDir"`
	HostPath    *struct{} `json:"hostPath"`
	ConfigMap   *struct{} `json:"configMap"`
	Secret      *struct{} `json:"secret"`
	Projected   *struct{} `json:"projected"`
	DownwardAPI *struct{} `json:"downwardAPI"`
	Image       *struct{} `json:"image"`
	NFS         *struct{} `json:"nfs"`
}

// pod is one that runs, waits for a node, or is a controller's template.
type pod struct {
	*metadata
	*podSpec
	// request is what the scheduler counts, and demand that with the assumed requests.
	request, demand amounts
}

// amounts counts CPU in thousandths, as the scheduler does, and other resources in units.
type amounts map[corev1.ResourceName]int64

// assumed stands in for a missing request. It is what the scheduler assumes when it ranks nodes.
var assumed = amounts{corev1.ResourceCPU: 100, corev1.ResourceMemory: 200 << 20}

// portPrefix starts the name of a host port as a resource, of which each node has one.
const portPrefix = "port "

func amountsOf(list corev1.ResourceList) amounts {
	a := make(amounts, len(list)+1)
	for name, quantity := range list {
		switch {
		case quantity.IsZero():
		case name == corev1.ResourceCPU:
			a[name] = quantity.MilliValue()
		default:
			a[name] = quantity.Value()
		}
	}
	return a
}

func (a amounts) add(other amounts, times int) {
	for name, amount := range other {
		a[name] += amount * int64(times)
	}
}

// covers reports whether a has at least so many times the other's amounts.
func (a amounts) covers(other amounts, times int) bool {
	for name, amount := range other {
		if a[name] < amount*int64(times) {
			return false
		}
	}
	return true
}

func (a amounts) hasPort() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(a)), isPort)
}

func isPort(name corev1.ResourceName) bool { return strings.HasPrefix(string(name), portPrefix) }

// inUnits returns an amount with CPU in cores.
func inUnits(name corev1.ResourceName, amount int64) float64 {
	if name == corev1.ResourceCPU {
		return float64(amount) / 1000
	}
	return float64(amount)
}

func newPod(meta *metadata, spec *podSpec) *pod {
	p := &pod{metadata: meta, podSpec: spec}
	p.unpin()
	api := corev1.Pod{Spec: corev1.PodSpec{Containers: defaulted(spec.Containers), InitContainers: defaulted(spec.InitContainers), Overhead: spec.Overhead}}
	if spec.Resources != nil {
		api.Spec.Resources = &corev1.ResourceRequirements{Requests: overlay(
			spec.Resources.Limits, helpers.AggregateContainerRequests(&api, helpers.PodResourcesOptions{}), spec.Resources.Requests)}
	}
	p.request = amountsOf(helpers.PodRequests(&api, helpers.PodResourcesOptions{}))
	p.request[corev1.ResourcePods] = 1
	for _, c := range slices.Concat(spec.Containers, spec.InitContainers) {
		for _, port := range c.Ports {
			if spec.HostNetwork {
				port.HostPort = port.ContainerPort
			}
			if port.HostPort > 0 {
				p.request[corev1.ResourceName(fmt.Sprintf("%s%d/%s", portPrefix, port.HostPort, cmp.Or(port.Protocol, corev1.ProtocolTCP)))] = 1
			}
		}
	}
	p.demand = overlay(assumed, p.request)
	return p
}

// defaulted lets a limit stand for a missing request, as the API server does.
func defaulted(containers []container) []corev1.Container {
	api := make([]corev1.Container, len(containers))
	for i, c := range containers {
		api[i].RestartPolicy, api[i].Resources.Requests = c.RestartPolicy, overlay(c.Resources.Limits, c.Resources.Requests)
	}
	return api
}

// overlay merges maps into a new one. The last value of a key wins.
func overlay[M ~map[K]V, K comparable, V any](layers ...M) M {
	merged := M{}
	for _, layer := range layers {
		maps.Copy(merged, layer)
	}
	return merged
}

func (p *pod) requestsNothing() bool {
	return p.request[corev1.ResourceCPU] == 0 && p.request[corev1.ResourceMemory] == 0
}

// nodeTerms returns the required node affinity, any one term of which must hold.
func (p *pod) nodeTerms() []corev1.NodeSelectorTerm {
	if a := p.Affinity.NodeAffinity; a != nil && a.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		return a.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms
	}
	return nil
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
		p.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms = kept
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

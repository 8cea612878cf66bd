package kube

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// pinnedLabel marks the pods of a patched workload. The last expression of
	// each of their node affinity's terms is ours, and so are the spreads that select by this label.
	pinnedLabel = "placespan/pinned"
	// newNodeLabel gives a candidate's name to the node that is made for it.
	newNodeLabel = "placespan/node"
)

// templatePatch is a JSON merge patch, which replaces lists whole and leaves all else as it is.
type templatePatch struct {
	Spec struct {
		Strategy *inPlaceStrategy `json:"strategy,omitzero"`
		Template struct {
			Metadata struct {
				Labels      map[string]string `json:"labels"`
				Annotations struct {
					// OwnSkew is that of the user's spread over nodes, which ours takes the place of.
					OwnSkew *string `json:"placespan/own-max-skew"`
				} `json:"annotations"`
			} `json:"metadata"`
			Spec struct {
				Affinity corev1.Affinity                   `json:"affinity"`
				Spreads  []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints"`
			} `json:"spec"`
		} `json:"template"`
	} `json:"spec"`
}

// inPlaceStrategy sets no type. If the input hid that a Deployment must be recreated,
// Kubernetes then refuses the patch, where a type would make old and new pods run together.
type inPlaceStrategy struct {
	RollingUpdate map[string]int `json:"rollingUpdate"`
}

func (c *Cluster) patch(r *rollout) *templatePatch {
	var p templatePatch
	template := &p.Spec.Template
	// The value is the revision that is replaced, so that even the same nodes make a new template.
	template.Metadata.Labels = map[string]string{pinnedLabel: cmp.Or(r.pod.Labels[r.revisionLabel()], "new")}
	template.Spec.Affinity.NodeAffinity = &corev1.NodeAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{NodeSelectorTerms: c.pinnedTerms(r)},
	}
	for _, s := range r.pod.Spreads {
		if s.TopologyKey == hostLabel && isHard(s) { // the API allows one such spread, and ours is no looser
			template.Metadata.Annotations.OwnSkew = new(strconv.Itoa(int(s.MaxSkew)))
		} else {
			template.Spec.Spreads = append(template.Spec.Spreads, asInTemplate(s))
		}
	}
	spread := func(label string, skew int) {
		template.Spec.Spreads = append(template.Spec.Spreads, corev1.TopologySpreadConstraint{
			MaxSkew: int32(skew), TopologyKey: label, WhenUnsatisfiable: corev1.DoNotSchedule,
			LabelSelector:  &metav1.LabelSelector{MatchLabels: template.Metadata.Labels},
			MatchLabelKeys: []string{r.revisionLabel()}, // old pods must not count
		})
	}
	spread(hostLabel, 1)
	if skew := c.zoneLimit(r); skew > 0 {
		spread(zoneLabel, skew)
	}
	if r.inPlace {
		p.Spec.Strategy = &inPlaceStrategy{map[string]int{"maxSurge": 0, "maxUnavailable": 1}}
	}
	return &p
}

// zoneLimit returns the skew of a spread that keeps the pods left over by an even deal from
// gathering in one zone, or 0 if none is needed or possible. A deal by nodes
// can always go on within this skew, so the two spreads never block a pod between them.
func (c *Cluster) zoneLimit(r *rollout) int {
	zones := c.by(zoneLabel)
	fewest, most := extremes(zones.count(r.nodes))
	own := func(s corev1.TopologySpreadConstraint) bool { return s.TopologyKey == zoneLabel && isHard(s) }
	unlabelled := func(k int) bool { return !zones.labels(k) || c.nodes[k].oldZoneLabel }
	if !c.keepsZones() || r.replicas%len(r.nodes) == 0 || most == 1 || most == len(r.nodes) ||
		slices.ContainsFunc(r.pod.Spreads, own) || slices.ContainsFunc(r.nodes, unlabelled) {
		return 0
	}
	return max(1, (most-fewest)*r.most())
}

// pinnedTerms narrows each of the user's terms to the planned nodes.
func (c *Cluster) pinnedTerms(r *rollout) (terms []corev1.NodeSelectorTerm) {
	own := r.pod.nodeTerms()
	if own == nil {
		own = make([]corev1.NodeSelectorTerm, 1)
	} else { // an empty term matches no node
		own = slices.DeleteFunc(slices.Clone(own), func(term corev1.NodeSelectorTerm) bool { return term.Size() == 0 })
	}
	for _, label := range []string{hostLabel, newNodeLabel} {
		planned := corev1.NodeSelectorRequirement{Key: label, Operator: corev1.NodeSelectorOpIn}
		for _, k := range r.nodes {
			if c.nodes[k].candidate == (label == newNodeLabel) {
				planned.Values = append(planned.Values, c.nodes[k].Labels[label])
			}
		}
		for _, term := range own {
			if term.MatchExpressions = append(slices.Clone(term.MatchExpressions), planned); planned.Values != nil {
				terms = append(terms, term)
			}
		}
	}
	return terms
}

// asInTemplate takes out of a pod's spread what the API server merged into its selector.
func asInTemplate(s corev1.TopologySpreadConstraint) corev1.TopologySpreadConstraint {
	if s.LabelSelector = s.LabelSelector.DeepCopy(); s.LabelSelector != nil {
		s.LabelSelector.MatchExpressions = slices.DeleteFunc(s.LabelSelector.MatchExpressions, func(e metav1.LabelSelectorRequirement) bool {
			return slices.Contains(s.MatchLabelKeys, e.Key)
		})
	}
	return s
}

// unpin takes an earlier patch out of a pod, so that only the user's own constraints bind the next plan.
func (p *pod) unpin() {
	if p.Labels[pinnedLabel] == "" {
		return
	}
	p.editNodeTerms(func(term *corev1.NodeSelectorTerm) {
		if last := len(term.MatchExpressions) - 1; last >= 0 {
			if e := term.MatchExpressions[last]; e.Operator == corev1.NodeSelectorOpIn && (e.Key == hostLabel || e.Key == newNodeLabel) {
				term.MatchExpressions = term.MatchExpressions[:last]
			}
		}
	})
	own := p.Spreads[:0]
	for _, s := range p.Spreads {
		if s.LabelSelector != nil && s.LabelSelector.MatchLabels[pinnedLabel] != "" {
			skew, err := strconv.ParseInt(p.Annotations.OwnSkew, 10, 32)
			if err != nil || s.TopologyKey != hostLabel {
				continue
			}
			s.MaxSkew = int32(skew)
		}
		own = append(own, s)
	}
	p.Spreads = own
}

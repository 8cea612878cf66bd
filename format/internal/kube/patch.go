package kube

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/placespan/placespan/internal/display"
)

const (
	// pinnedLabel marks the pods of a patched workload. The last expression of
	// each of their node affinity's terms is ours, and so is a spread that selects by this label.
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

func (c *Cluster) patch(r rollout) *templatePatch {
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
	template.Spec.Spreads = append(template.Spec.Spreads, corev1.TopologySpreadConstraint{
		MaxSkew: 1, TopologyKey: hostLabel, WhenUnsatisfiable: corev1.DoNotSchedule,
		LabelSelector:  &metav1.LabelSelector{MatchLabels: template.Metadata.Labels},
		MatchLabelKeys: []string{r.revisionLabel()}, // old pods must not count
	})
	if r.inPlace {
		p.Spec.Strategy = &inPlaceStrategy{map[string]int{"maxSurge": 0, "maxUnavailable": 1}}
	}
	return &p
}

// pinnedTerms narrows each of the user's terms to the planned nodes.
func (c *Cluster) pinnedTerms(r rollout) (terms []corev1.NodeSelectorTerm) {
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
	ours := slices.IndexFunc(p.Spreads, func(s corev1.TopologySpreadConstraint) bool {
		return s.LabelSelector != nil && s.LabelSelector.MatchLabels[pinnedLabel] != ""
	})
	if ours < 0 {
		return
	}
	if skew, err := strconv.ParseInt(p.Annotations.OwnSkew, 10, 32); err == nil {
		p.Spreads[ours].MaxSkew = int32(skew)
	} else {
		p.Spreads = slices.Delete(p.Spreads, ours, ours+1)
	}
}

const preamble = `#!/bin/sh
# Each patch restarts the pods of one workload, and ties them to the nodes named above it.
# If those fail, the pods stay Pending until "kubectl rollout undo" or a new plan.
# Arguments go to kubectl, as in: sh patches.sh --context staging --dry-run=server
set -eu

# The next rollout may need the room that this one frees.
await() {
	case "$*" in
	*--dry-run*) ;;
	*) kubectl rollout status "$@" ;;
	esac
}
`

// WritePatches writes a shell script that applies an answer of [Cluster.Solve].
func (c *Cluster) WritePatches(w io.Writer, processors []int) error {
	out, report := bufio.NewWriter(w), c.Report(processors)
	comment := func(format string, args ...any) {
		fmt.Fprintln(out, "#", display.Printable(fmt.Sprintf(format, args...)))
	}
	fmt.Fprint(out, preamble)
	for _, n := range report.Add {
		fmt.Fprintln(out)
		comment("First add a node of type %s%s, and: kubectl label node NAME %s=%s", n.Type, inZone(n.Zone), newNodeLabel, n.Name)
	}
	for _, r := range c.rollouts(c.model.decode(processors)) {
		text, err := json.Marshal(c.patch(r), json.Deterministic(true))
		if err != nil {
			return err
		}
		fmt.Fprintln(out)
		comment("%s", c.promise(r))
		target := shellQuote(strings.ToLower(r.kind) + "/" + r.name)
		if r.origin.Namespace != "" { // otherwise it is that of the context, as when the manifest was applied
			target += " --namespace " + shellQuote(r.namespace)
		}
		fmt.Fprintln(out, `kubectl "$@" patch`, target, "--type merge --patch", shellQuote(string(text)))
		if !r.mayStall { // it may get its room from a later one
			fmt.Fprintln(out, `await "$@"`, target)
		}
	}
	if len(report.CanGo) > 0 {
		fmt.Fprintln(out)
		comment("Once the rollouts are done, these nodes can go:")
	}
	for _, name := range report.CanGo {
		comment("  kubectl drain --ignore-daemonsets %s", name)
	}
	return out.Flush()
}

func (p Promise) String() string {
	count := strconv.Itoa(p.Least)
	if p.Most > p.Least {
		count += " or " + strconv.Itoa(p.Most)
	}
	if count += " on "; len(p.Nodes) > 1 {
		count += "each of "
	}
	text := p.Workload + ": " + count + strings.Join(p.Nodes, ", ")
	switch {
	case p.InPlace:
		text += "; stops a pod before it starts one"
	case p.MayStall:
		text += "; if a new pod stays Pending, delete an old one"
	}
	return text
}

func inZone(zone string) string {
	if zone == "" {
		return ""
	}
	return " in " + zone
}

func shellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

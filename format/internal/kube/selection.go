package kube

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
)

type label struct{ key, value string }

// directory finds workloads without a look at all of them. Its lists hold their indexes, in order.
type directory struct {
	all         []int
	inNamespace map[string][]int
	withLabel   map[label][]int
}

func newDirectory(workloads []*workload) directory {
	d := directory{inNamespace: map[string][]int{}, withLabel: map[label][]int{}}
	for i, w := range workloads {
		d.all, d.inNamespace[w.namespace] = append(d.all, i), append(d.inNamespace[w.namespace], i)
		for _, p := range w.podsOrTemplate() {
			for key, value := range p.Labels {
				if listed := d.withLabel[label{key, value}]; len(listed) == 0 || listed[len(listed)-1] != i {
					d.withLabel[label{key, value}] = append(listed, i)
				}
			}
		}
	}
	return d
}

// shortlist returns some workloads, or else fewer among which are all that a selector matches.
func (d *directory) shortlist(among []int, selector labels.Selector) []int {
	requirements, _ := selector.Requirements()
	for _, r := range requirements {
		if r.Operator() != selection.Equals && r.Operator() != selection.In {
			continue
		}
		lists, length := [][]int{}, 0
		for _, value := range r.ValuesUnsorted() {
			listed := d.withLabel[label{r.Key(), value}]
			lists, length = append(lists, listed), length+len(listed)
		}
		if length < len(among) {
			among = slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
		}
	}
	return among
}

// selected returns, in order, the workloads with a pod that a selector matches. No namespaces mean all.
func (c *Cluster) selected(by *metav1.LabelSelector, namespaces ...string) (found []*workload, err error) {
	selector, err := metav1.LabelSelectorAsSelector(by)
	if by == nil || err != nil {
		return nil, err
	}
	among := c.directory.all
	if len(namespaces) == 1 {
		among = c.directory.inNamespace[namespaces[0]]
	}
	for _, i := range c.directory.shortlist(among, selector) {
		w := c.workloads[i]
		if (len(namespaces) == 0 || slices.Contains(namespaces, w.namespace)) &&
			w.anyPod(func(p *pod) bool { return selector.Matches(labels.Set(p.Labels)) }) {
			found = append(found, w)
		}
	}
	return found, nil
}

// sought returns the workloads that a term of w matches. Without the
// namespaces' labels, a namespaceSelector must be taken to match them all.
func (c *Cluster) sought(w *workload, term corev1.PodAffinityTerm) ([]*workload, error) {
	switch {
	case term.NamespaceSelector != nil:
		term.Namespaces = nil
	case len(term.Namespaces) == 0:
		term.Namespaces = []string{w.namespace}
	}
	return c.selected(w.pod.selectorOf(term), term.Namespaces...)
}

// selectorOf adds a term's matchLabelKeys and mismatchLabelKeys to its selector.
func (p *pod) selectorOf(term corev1.PodAffinityTerm) *metav1.LabelSelector {
	selector := term.LabelSelector.DeepCopy()
	add := func(keys []string, operator metav1.LabelSelectorOperator) {
		for _, key := range keys {
			if value, labelled := p.Labels[key]; labelled && selector != nil {
				selector.MatchExpressions = append(selector.MatchExpressions, metav1.LabelSelectorRequirement{Key: key, Operator: operator, Values: []string{value}})
			}
		}
	}
	add(term.MatchLabelKeys, metav1.LabelSelectorOpIn)
	add(term.MismatchLabelKeys, metav1.LabelSelectorOpNotIn)
	return selector
}

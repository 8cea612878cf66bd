package kube

import (
	"cmp"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/placespan/placespan/format/internal/kubeapi"
)

// applyBudgets lowers each workload's spare pods to what its disruption budgets allow.
func (c *Cluster) applyBudgets(objects []*kubeapi.Object) error {
	for _, o := range objects {
		if o.Kind != kubeapi.KindBudget {
			continue
		}
		covered, err := c.selected(o.Budget.Selector, o.NamespaceOrDefault())
		if err != nil {
			return o.Errorf("has a selector that is not valid: %v; correct it", err)
		}
		spare := disruptionsAllowed(o, covered)
		for _, w := range covered {
			w.spare = max(0, min(w.spare, spare))
		}
	}
	return nil
}

// disruptionsAllowed takes the cluster's own count if there is one, since that knows which pods are ready.
func disruptionsAllowed(o *kubeapi.Object, covered []*workload) int {
	if o.Status.ObservedGeneration > 0 {
		return int(o.Status.DisruptionsAllowed)
	}
	var expected, running int
	for _, w := range covered {
		expected, running = expected+w.replicas, running+len(w.today)
	}
	if most := o.Budget.MaxUnavailable; most != nil {
		return running - (expected - scaled(most, expected, true))
	}
	return running - scaled(o.Budget.MinAvailable, expected, true)
}

// downAtOnce returns the most pods that the workload's own strategy stops before their successors are ready.
func (w *workload) downAtOnce() int {
	update := w.strategy()
	switch {
	case update.Type == "Recreate":
		return w.replicas
	case w.kind == kubeapi.KindStatefulSet:
		return max(1, min(w.replicas, scaled(update.RollingUpdate.MaxUnavailable, w.replicas, true)))
	}
	quarter := new(intstr.FromString("25%")) // the default of both
	down := scaled(cmp.Or(update.RollingUpdate.MaxUnavailable, quarter), w.replicas, false)
	if down == 0 && scaled(cmp.Or(update.RollingUpdate.MaxSurge, quarter), w.replicas, true) == 0 {
		return 1
	}
	return min(down, w.replicas)
}

// scaled returns a number or a share of pods, or 0 if none is given.
func scaled(value *intstr.IntOrString, pods int, roundUp bool) int {
	count, _ := intstr.GetScaledValueFromIntOrPercent(value, pods, roundUp) // the form was checked as it was read
	return count
}

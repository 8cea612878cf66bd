package kube

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// rollout is the restart of one workload on its planned nodes.
type rollout struct {
	*workload
	// pods has the planned node of each pod, and nodes each of those once.
	pods, nodes       []int
	blocksItself      bool
	inPlace, mayStall bool
}

// most returns the most pods that one node gets.
func (r rollout) most() int { return ceilDiv(r.replicas, len(r.nodes)) }

// staying counts the pods that are replaced on their own node.
func (r rollout) staying() (count int) {
	for _, s := range stacks(r.today) {
		count += min(s.pods, countOf(r.pods, s.node))
	}
	return count
}

// rollouts orders the workloads that move so that each finds room, and its partner,
// once those before it are done. Where all that remain wait for one another, the first is marked.
func (c *Cluster) rollouts(pods layout) (ordered []rollout) {
	free := make(freeRoom, len(c.nodes))
	for k, n := range c.nodes {
		free[k] = maps.Clone(n.free)
	}
	var waiting []rollout
	unstarted, stalling := map[*workload]bool{}, map[*workload]bool{}
	for i, w := range c.workloads {
		if w.moves(pods[i]) {
			waiting = append(waiting, rollout{workload: w, pods: pods[i], nodes: distinct(pods[i]), blocksItself: c.blocksItself(w, pods[i])})
			unstarted[w] = true
		}
	}
	// take starts, of the waiting rollouts, all that are ready or just the first.
	take := func(all bool, ready func(*rollout) bool) bool {
		before, rest := len(ordered), waiting[:0]
		for _, r := range waiting {
			if (all || len(ordered) == before) && !unstarted[r.partner] && ready(&r) {
				r.mayStall = r.mayStall || stalling[r.partner]
				unstarted[r.workload], stalling[r.workload] = false, r.mayStall
				free.apply(r)
				ordered = append(ordered, r)
			} else {
				rest = append(rest, r)
			}
		}
		waiting = rest
		return len(ordered) > before
	}
	for len(waiting) > 0 {
		_ = take(true, free.fitsBeside) || take(false, free.fitsInPlace) || take(false, func(r *rollout) bool {
			r.mayStall = true
			return true
		})
	}
	return ordered
}

// freeRoom is what each node has unused, as the scheduler counts it.
type freeRoom []amounts

func (free freeRoom) apply(r rollout) {
	for _, k := range r.today {
		free[k].add(r.request, 1)
	}
	for _, k := range r.pods {
		free[k].add(r.request, -1)
	}
}

// fitsBeside reports whether all new pods can start while the old ones still run.
func (free freeRoom) fitsBeside(r *rollout) bool {
	if r.stopsFirst() {
		return free.fitsAfter(r)
	}
	return !r.blocksItself && !slices.ContainsFunc(r.nodes, func(k int) bool { return !free[k].covers(r.request, r.most()) })
}

// fitsAfter reports whether the new pods fit once the old ones are gone.
func (free freeRoom) fitsAfter(r *rollout) bool {
	return !slices.ContainsFunc(r.nodes, func(k int) bool { return !free[k].covers(r.request, r.most()-countOf(r.today, k)) })
}

// fitsInPlace marks a rollout that gets through if it stops a pod before it
// starts one. That is not done to a single pod, nor against the user's word.
func (free freeRoom) fitsInPlace(r *rollout) bool {
	r.inPlace = r.replicas > 1 && r.kind == kindDeployment && !r.allowsNoGap() && free.fitsAfter(r)
	return r.inPlace
}

// blocksItself reports whether a workload's old pods may keep out its new ones, by its own constraints.
func (c *Cluster) blocksItself(w *workload, pods []int) bool {
	if len(w.today) == 0 {
		return false
	}
	if slices.ContainsFunc(w.apart, func(label string) bool { return label != hostLabel || w.replicas > 1 }) {
		return true
	}
	// Old pods on the planned nodes count in a spread, and can tilt it against a group that is to get several.
	return slices.ContainsFunc(w.today, func(k int) bool { return has(pods, k) }) &&
		slices.ContainsFunc(w.pod.Spreads, func(s corev1.TopologySpreadConstraint) bool {
			return isHard(s) && s.TopologyKey != hostLabel && !slices.Contains(s.MatchLabelKeys, w.revisionLabel()) &&
				len(c.census(pods, s.TopologyKey)) < len(pods)
		})
}

func (w *workload) stopsFirst() bool {
	return w.kind == kindStatefulSet || w.declared != nil && w.declared.controller.Strategy.Type == "Recreate"
}

func (w *workload) allowsNoGap() bool {
	return w.declared != nil && strings.Trim(string(w.declared.controller.Strategy.RollingUpdate.MaxUnavailable), `"%`) == "0"
}

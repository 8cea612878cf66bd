package kube

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

// Solve is [place.SolveFrom] among the placements that patches can bring about.
//
// A patch restarts every pod of a workload, and can only deal them out evenly
// over nodes that admit new pods. Today's placement need not be of that kind,
// so the problem allows more. If the first answer makes use of that, a second
// search keeps the workloads that it did not move, and evens out the others.
func (c *Cluster) Solve(ctx context.Context, start []int, options solve.Options) (*place.Result, error) {
	first := options
	if slices.ContainsFunc(c.workloads, c.irregular) {
		first, options = halve(options)
	}
	result, err := place.SolveFrom(ctx, c.Problem(), start, first)
	if err != nil {
		return nil, err
	}
	if !result.Status.Answered() {
		result.Reason = c.explain(result.Reason)
		return result, nil
	}
	resumed := time.Now()
	ideal := c.model.decode(result.Processors)
	if c.enforceable(ideal) {
		return result, nil
	}
	result.Processors, result.Replan, result.Objective = nil, nil, math.Inf(1)
	for _, known := range [][]int{c.model.encode(c.today()), start} {
		if _, err := place.Check(c.Problem(), known); err == nil && c.enforceable(c.model.decode(known)) {
			c.keepBetter(result, known)
		}
	}
	options.Progress = nil // the costs of these problems are not those of the answer
	for _, cautious := range []bool{false, true} {
		narrow := c.compile(c.evenShapes(ideal, cautious))
		hint := ideal
		if cautious {
			hint = narrow.deal(ideal)
		}
		if !cautious && !options.Deadline.IsZero() { // checking the answer and ordering its moves takes about twice as long as this did
			options.Deadline = options.Deadline.Add(-2 * time.Since(resumed))
		}
		found, err := place.SolveFrom(ctx, narrow.problem, narrow.encode(hint), options)
		if err != nil {
			return nil, err
		}
		result.Stats.Elapsed += found.Stats.Elapsed
		result.Stats.Work += found.Stats.Work
		if result.StoppedBy = found.StoppedBy; found.Status.Answered() && c.keepBetter(result, c.model.encode(narrow.decode(found.Processors))) {
			break
		}
	}
	if conclude(&result.Outcome); result.Status.Answered() && slices.ContainsFunc(c.workloads, func(w *workload) bool { return len(w.today) > 0 }) {
		result.Replan, err = place.Moves(c.Problem(), result.Processors)
	}
	return result, err
}

// halve splits a budget between two searches.
func halve(options solve.Options) (first, second solve.Options) {
	if !options.Deadline.IsZero() {
		first = options
		first.Deadline = options.Deadline.Add(-max(0, time.Until(options.Deadline)/2))
		return first, options
	}
	if options.Evaluations > 0 {
		options.Evaluations = (options.Evaluations + 1) / 2
	} else if cmp.Or(options.Algorithm, solve.Auto) == solve.Auto {
		options.Effort = cmp.Or(options.Effort, 1) / 2
	}
	return options, options
}

func (c *Cluster) keepBetter(result *place.Result, processors []int) bool {
	cost, err := place.Check(c.Problem(), processors)
	if err != nil || cost >= result.Objective {
		return false
	}
	result.Processors, result.Objective = processors, cost
	return true
}

// conclude sets the status by the first search's bound, which holds for the narrower problems too.
func conclude(o *solve.Outcome) {
	switch {
	case math.IsInf(o.Objective, 1):
		o.Status, o.Reason = solve.Unknown, "the pods fit, but the search found no way that patches can enforce; a longer one might"
	case solve.Gap(o.Objective, o.Bound) <= solve.Tolerance:
		o.Status, o.StoppedBy, o.Bound = solve.Optimal, solve.StoppedByProof, o.Objective
		return
	default:
		o.Status = solve.Feasible
	}
	if o.StoppedBy == solve.StoppedByProof {
		o.StoppedBy = solve.StoppedByCompletion
	}
}

func (c *Cluster) today() layout {
	pods := make(layout, len(c.workloads))
	for i, w := range c.workloads {
		pods[i] = w.today
	}
	return pods
}

// irregular reports whether the problem allows the workload more than a patch can do.
func (c *Cluster) irregular(w *workload) bool {
	return w.movable() && (w.perNode > 1 || len(w.today) > 0 && !c.admits(w, w.today))
}

// admits reports whether new pods could start on a list of nodes.
func (c *Cluster) admits(w *workload, pods []int) bool {
	return w.allowed.hasAll(pods) &&
		!slices.ContainsFunc(w.spreads, func(s place.Spread) bool { return c.skew(pods, w.allowed, s.Label) > s.Skew })
}

// enforceable reports whether patches would bring about just this layout.
func (c *Cluster) enforceable(pods layout) bool {
	for i, w := range c.workloads {
		if w.moves(pods[i]) && (tallest(pods[i])*len(distinct(pods[i])) != w.replicas || !c.admits(w, pods[i])) {
			return false
		}
	}
	return true
}

// moves reports whether the workload needs a patch to get to a list of nodes.
func (w *workload) moves(pods []int) bool { return w.movable() && !slices.Equal(pods, w.today) }

// evenShapes narrows the irregular workloads. One that moves gets the smallest
// bundle that fits on the nodes which the ideal uses; caution pins it instead,
// and so does a bundle that would cost it its spread.
func (c *Cluster) evenShapes(ideal layout, cautious bool) []shape {
	used, usedAmong := c.used(ideal), map[*nodeSet]int{}
	shapes := make([]shape, len(c.workloads))
	for i, w := range c.workloads {
		switch {
		case !c.irregular(w):
		case w.running() && (cautious || !w.moves(ideal[i])):
			shapes[i].pinned = true
		default:
			open, counted := usedAmong[w.allowed]
			if !counted {
				open = len(slices.DeleteFunc(slices.Clone(w.allowed.nodes), func(k int) bool { return !cautious && !used[k] }))
				usedAmong[w.allowed] = open
			}
			shapes[i].bundle = min(w.perNode, ceilDiv(w.replicas, max(1, open)))
			if w.running() && c.tiltsZones(w, shapes[i].bundle) {
				shapes[i] = shape{pinned: true}
			}
		}
	}
	return shapes
}

// used reports, for each node, whether a layout needs it.
func (c *Cluster) used(pods layout) []bool {
	used := make([]bool, len(c.nodes))
	for k, n := range c.nodes {
		used[k] = n.permanent
	}
	for _, nodes := range pods {
		for _, k := range nodes {
			used[k] = true
		}
	}
	return used
}

package kube

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/placespan/placespan/format/internal/kubeapi"
)

// rollout is the restart of one workload on its planned nodes.
type rollout struct {
	*workload
	// planned has the node of each pod, and nodes each of those once.
	planned, nodes []int
	// before counts today's pods by node.
	before                     []stack
	started, inPlace, mayStall bool
}

// most returns the most pods that one node gets.
func (r *rollout) most() int { return ceilDiv(r.replicas, len(r.nodes)) }

// staying counts the pods that are replaced on their own node.
func (r *rollout) staying() (count int) {
	for _, s := range stacks(r.planned) {
		count += min(s.count, countAt(r.before, s.at))
	}
	return count
}

// rollouts orders the workloads that move so that each finds room, and its partner,
// once those before it are done. Where all that remain wait for one another, one is marked.
func (c *Cluster) rollouts(pods layout) (ordered []*rollout) {
	var moving []*rollout
	moves := map[*workload]bool{}
	for i, w := range c.workloads {
		if moves[w] = w.moves(pods[i]); moves[w] {
			moving = append(moving, &rollout{workload: w, planned: pods[i], nodes: distinct(pods[i]), before: stacks(w.today)})
		}
	}
	s, seekers := newSequencer(c), map[*workload][]*rollout{}
	for _, r := range moving {
		if moves[r.partner] {
			seekers[r.partner] = append(seekers[r.partner], r)
		} else {
			s.offer(r)
		}
	}
	for range moving {
		r := s.next()
		s.start(r)
		ordered = append(ordered, r)
		for _, seeker := range seekers[r.workload] {
			seeker.mayStall = r.mayStall
			s.offer(seeker)
		}
	}
	return ordered
}

// sequencer holds the rollouts that wait, in a queue for each way to get through.
type sequencer struct {
	*Cluster
	// free is what each node has unused, as the scheduler counts it.
	free                      []amounts
	asItIs, inPlace, stalling queue
}

func newSequencer(c *Cluster) *sequencer {
	s := &sequencer{Cluster: c}
	for _, n := range c.nodes {
		s.free = append(s.free, maps.Clone(n.free))
	}
	s.asItIs = newQueue(func(r *rollout, k int) bool {
		return s.free[k].covers(r.pod.request, r.most()) || r.stopsFirst() && s.fitsAfter(r, k)
	})
	s.inPlace = newQueue(s.fitsAfter)
	s.stalling = newQueue(func(*rollout, int) bool { return true })
	return s
}

// fitsAfter reports whether the new pods fit on a node once the old ones are gone.
func (s *sequencer) fitsAfter(r *rollout, k int) bool {
	return s.free[k].covers(r.pod.request, r.most()-countAt(r.before, k))
}

func (s *sequencer) offer(r *rollout) {
	if r.stopsFirst() || !s.blocksItself(r) {
		s.asItIs.add(r)
	}
	if !r.stopsFirst() && r.bearsAGap() {
		s.inPlace.add(r)
	}
	s.stalling.add(r)
}

func (s *sequencer) next() *rollout {
	if r := s.asItIs.next(); r != nil {
		return r
	}
	if r := s.inPlace.next(); r != nil {
		r.inPlace = true
		return r
	}
	r := s.stalling.next()
	r.mayStall = true
	return r
}

func (s *sequencer) start(r *rollout) {
	r.started = true
	for _, k := range r.planned {
		s.free[k].add(r.pod.request, -1)
	}
	for _, left := range r.before {
		s.free[left.at].add(r.pod.request, left.count)
		s.asItIs.retry(left.at)
		s.inPlace.retry(left.at)
	}
}

// queue tries a rollout that did not fit on a node again only once pods have left that node.
type queue struct {
	fits      func(r *rollout, k int) bool
	untried   []*rollout
	blockedOn map[int][]*rollout
}

func newQueue(fits func(r *rollout, k int) bool) queue {
	return queue{fits: fits, blockedOn: map[int][]*rollout{}}
}

func (q *queue) add(r *rollout) { q.untried = append(q.untried, r) }

func (q *queue) retry(k int) {
	q.untried = append(q.untried, q.blockedOn[k]...)
	delete(q.blockedOn, k)
}

// next returns a rollout that fits on all its nodes, or nil.
func (q *queue) next() *rollout {
	for len(q.untried) > 0 {
		r := q.untried[0]
		if q.untried = q.untried[1:]; r.started {
			continue
		}
		i := slices.IndexFunc(r.nodes, func(k int) bool { return !q.fits(r, k) })
		if i < 0 {
			return r
		}
		q.blockedOn[r.nodes[i]] = append(q.blockedOn[r.nodes[i]], r)
	}
	return nil
}

// blocksItself reports whether a workload's old pods may keep out its new ones, by its own constraints and disks.
func (c *Cluster) blocksItself(r *rollout) bool {
	if len(r.today) == 0 {
		return false
	}
	if slices.ContainsFunc(r.disks, (*disk).exclusive) ||
		slices.ContainsFunc(r.apart, func(label string) bool { return label != hostLabel || r.replicas > 1 }) {
		return true
	}
	// Old pods on the planned nodes count in a spread, and can tilt it against a group that is to get several.
	return slices.ContainsFunc(r.today, func(k int) bool { return has(r.nodes, k) }) &&
		slices.ContainsFunc(r.pod.Spreads, func(s corev1.TopologySpreadConstraint) bool {
			return isHard(s) && s.TopologyKey != hostLabel && !slices.Contains(s.MatchLabelKeys, r.revisionLabel()) && c.share(s.TopologyKey, r.planned)
		})
}

func (w *workload) stopsFirst() bool {
	return w.kind == kubeapi.KindStatefulSet || w.strategy().Type == "Recreate"
}

// bearsAGap reports whether a patch may have a rollout stop a pod before it
// starts one. That is not done to a single pod, nor against the user's word.
func (w *workload) bearsAGap() bool {
	most := w.strategy().RollingUpdate.MaxUnavailable
	return w.replicas > 1 && w.spare > 0 && (most == nil || scaled(most, w.replicas, true) > 0)
}

package kube

import (
	"cmp"
	"slices"
)

// nodeSet is nodes in order. It never changes, so the workloads whose
// constraints are alike share one, and what has been worked out about it.
type nodeSet struct {
	nodes   []int
	subsets map[string]*nodeSet
	groups  map[*grouping][]stack
}

func newNodeSet(sorted []int) *nodeSet {
	return &nodeSet{nodes: sorted, subsets: map[string]*nodeSet{}, groups: map[*grouping][]stack{}}
}

func (s *nodeSet) len() int { return len(s.nodes) }

func (s *nodeSet) has(k int) bool { return has(s.nodes, k) }

func (s *nodeSet) hasAll(nodes []int) bool {
	return !slices.ContainsFunc(nodes, func(k int) bool { return !s.has(k) })
}

// where returns the nodes that pass a test. Tests with the same key must agree.
func (s *nodeSet) where(key string, passes func(k int) bool) *nodeSet {
	if s.subsets[key] == nil {
		s.subsets[key] = s
		if kept := slices.DeleteFunc(slices.Clone(s.nodes), func(k int) bool { return !passes(k) }); len(kept) < s.len() {
			s.subsets[key] = newNodeSet(append([]int{}, kept...))
		}
	}
	return s.subsets[key]
}

func (s *nodeSet) with(nodes []int) *nodeSet {
	if s.hasAll(nodes) {
		return s
	}
	all := slices.Concat(s.nodes, nodes)
	slices.Sort(all)
	return newNodeSet(slices.Compact(all))
}

// in counts the set's nodes in each group that has any.
func (s *nodeSet) in(g *grouping) []stack {
	if s.groups[g] == nil {
		s.groups[g] = g.count(s.nodes)
	}
	return s.groups[g]
}

// grouping numbers the nodes by their values of a label. Those without it are a group too.
type grouping struct {
	of     []int
	groups int
	// unlabelled is the number of that group, or -1.
	unlabelled int
}

func (c *Cluster) by(label string) *grouping {
	if c.groupings[label] == nil {
		g, numbers := &grouping{of: make([]int, len(c.nodes)), unlabelled: -1}, map[string]int{}
		for k, n := range c.nodes {
			value := n.Labels[label]
			if _, seen := numbers[value]; !seen {
				numbers[value] = len(numbers)
			}
			if g.of[k] = numbers[value]; value == "" {
				g.unlabelled = g.of[k]
			}
		}
		g.groups, c.groupings[label] = len(numbers), g
	}
	return c.groupings[label]
}

func (g *grouping) labels(k int) bool { return g.of[k] != g.unlabelled }

func (g *grouping) labelsAny() bool { return g.groups > 1 || g.unlabelled < 0 }

// count counts a list of nodes, with repeats, by group.
func (g *grouping) count(nodes []int) []stack {
	groups := make([]int, len(nodes))
	for i, k := range nodes {
		groups[i] = g.of[k]
	}
	slices.Sort(groups)
	return stacks(groups)
}

// domains returns, in order, the groups of those nodes that have the label.
func (g *grouping) domains(nodes []int) (groups []int) {
	for _, s := range g.count(nodes) {
		if s.at != g.unlabelled {
			groups = append(groups, s.at)
		}
	}
	return groups
}

// stack is a number of pods or nodes at one node or group.
type stack struct{ at, count int }

// stacks counts a sorted list.
func stacks(sorted []int) (counted []stack) {
	for i, k := range sorted {
		if i == 0 || k != sorted[i-1] {
			counted = append(counted, stack{at: k})
		}
		counted[len(counted)-1].count++
	}
	return counted
}

func countAt(counted []stack, at int) int {
	if i, found := slices.BinarySearchFunc(counted, at, func(s stack, at int) int { return s.at - at }); found {
		return counted[i].count
	}
	return 0
}

// extremes returns the least and the greatest count, which are 0 if there are none.
func extremes(counted []stack) (least, most int) {
	for _, s := range counted {
		least, most = min(cmp.Or(least, s.count), s.count), max(most, s.count)
	}
	return least, most
}

// tallest returns the most pods that a sorted list has on one node.
func tallest(nodes []int) int {
	_, most := extremes(stacks(nodes))
	return most
}

func distinct(sorted []int) []int { return slices.Compact(slices.Clone(sorted)) }

func has(sorted []int, k int) bool {
	_, found := slices.BinarySearch(sorted, k)
	return found
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

package kube

import (
	"slices"

	"github.com/placespan/placespan/place"
)

// layout has, for each workload, the node of each pod in order.
type layout [][]int

// decode returns the layout of an answer.
func (m *model) decode(processors []int) layout {
	pods := make(layout, len(m.workloads))
	for i, w := range m.workloads {
		for _, module := range m.modules[w] {
			count := m.problem.Modules[module].Replicas
			pods[i], processors = append(pods[i], processors[:count]...), processors[count:]
		}
		if bundle := m.shapes[i].bundle; bundle > 1 {
			pods[i] = m.unbundle(pods[i], w.replicas)
		}
		slices.Sort(pods[i])
	}
	return pods
}

// unbundle deals pods out over nodes as a skew of 1 does. Those left over go to the emptiest zones.
func (c *Cluster) unbundle(nodes []int, replicas int) []int {
	pods, zone := slices.Repeat(nodes, replicas/len(nodes)), c.by(zoneLabel).of
	held := map[int]int{}
	for _, k := range pods {
		held[zone[k]]++
	}
	// A node's turn is what its zone holds once it has got a further pod.
	turn := map[int]int{}
	for _, k := range nodes {
		held[zone[k]]++
		turn[k] = held[zone[k]]
	}
	rest := slices.SortedStableFunc(slices.Values(nodes), func(a, b int) int { return turn[a] - turn[b] })
	return append(pods, rest[:replicas-len(pods)]...)
}

// deal gives each workload in bundles as many nodes as it needs, from each zone in turn, and
// its own first. A search seldom finds the last few where nearly all nodes are needed.
func (m *model) deal(pods layout) layout {
	dealt, zone := slices.Clone(pods), m.by(zoneLabel).of
	for i, w := range m.workloads {
		if m.shapes[i].bundle == 0 || 2*ceilDiv(w.replicas, m.shapes[i].bundle) < w.allowed.len() {
			continue
		}
		turn, taken := make([]int, len(m.nodes)), map[int]int{}
		for _, k := range slices.Concat(pods[i], w.allowed.nodes) {
			if turn[k] == 0 && w.allowed.has(k) {
				taken[zone[k]]++
				turn[k] = taken[zone[k]]
			}
		}
		nodes := slices.SortedStableFunc(slices.Values(w.allowed.nodes), func(a, b int) int { return turn[a] - turn[b] })
		dealt[i] = slices.Sorted(slices.Values(nodes[:min(len(nodes), ceilDiv(w.replicas, m.shapes[i].bundle))]))
	}
	return dealt
}

// encode returns a layout as an answer or, for a workload in bundles, as a hint.
func (m *model) encode(pods layout) (processors []int) {
	for i, w := range m.workloads {
		for _, index := range m.modules[w] {
			module, nodes := &m.problem.Modules[index], pods[i]
			if !w.movable() || m.shapes[i].pinned {
				nodes = module.Current
			} else if m.shapes[i].bundle > 0 {
				nodes = slices.DeleteFunc(distinct(nodes), func(k int) bool { return !w.allowed.has(k) })
			}
			nodes = nodes[:min(len(nodes), module.Replicas)]
			processors = append(append(processors, nodes...), slices.Repeat([]int{place.Nowhere}, module.Replicas-len(nodes))...)
		}
	}
	return processors
}

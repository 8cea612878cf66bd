package kube

import (
	"cmp"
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
	pods, rest, zone := slices.Repeat(nodes, replicas/len(nodes)), slices.Clone(nodes), c.by(zoneLabel).of
	held := map[int]int{}
	for _, k := range pods {
		held[zone[k]]++
	}
	for len(pods) < replicas {
		next := slices.MinFunc(rest, func(a, b int) int { return cmp.Compare(held[zone[a]], held[zone[b]]) })
		pods, rest = append(pods, next), slices.DeleteFunc(rest, func(k int) bool { return k == next })
		held[zone[next]]++
	}
	return pods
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

package kube

import (
	"fmt"
	"maps"
	"slices"
)

// cliques covers the edges of a graph with sets of vertices that are all joined. Vertices
// with the same neighbours share a set, so a tier whose workloads all repel each other is one rule.
func cliques(neighbours map[int][]int) (sets [][]int) {
	var twins [][]int
	twinsOf, byNeighbours := map[int]int{}, map[string]int{}
	for _, v := range slices.Sorted(maps.Keys(neighbours)) {
		key := fmt.Sprint(slices.Compact(slices.Sorted(slices.Values(append(neighbours[v], v)))))
		if _, known := byNeighbours[key]; !known {
			byNeighbours[key], twins = len(twins), append(twins, nil)
		}
		twinsOf[v] = byNeighbours[key]
		twins[twinsOf[v]] = append(twins[twinsOf[v]], v)
	}
	for i, set := range twins {
		joined := map[int]bool{i: true}
		for _, v := range neighbours[set[0]] {
			if j := twinsOf[v]; !joined[j] && j > i {
				sets = append(sets, slices.Concat(set, twins[j]))
			}
			joined[twinsOf[v]] = true
		}
		if len(joined) == 1 {
			sets = append(sets, set)
		}
	}
	return sets
}

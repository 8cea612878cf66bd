package place

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/decimal"
)

// forcedMoves looks for more replicas that cannot stay than max_moves lets go.
func (in *instance) forcedMoves() string {
	staying, surplus := make([][]int, in.processors()), 0
	leaving := make([]int, in.processors())
	for i := range in.Modules {
		module := &in.Modules[i]
		allows := in.allows(i, len(module.Current))
		surplus += max(len(module.Current)-in.count(i), 0)
		for _, k := range module.Current {
			if allows(k) {
				staying[k] = append(staying[k], i)
			} else {
				leaving[k]++
			}
		}
	}
	var troubled []int
	forced := -surplus
	for k := range leaving {
		if leaving[k] += in.leastToShed(staying[k], k); leaving[k] > 0 {
			troubled, forced = append(troubled, k), forced+leaving[k]
		}
	}
	if forced <= in.maxMoves() {
		return ""
	}
	return fmt.Sprintf("max_moves is %d, and at least %d must move off %s, where they are not allowed or do not fit", in.maxMoves(), forced, in.processorNames(troubled))
}

// leastToShed returns how many of some replicas must at least leave processor k for the rest to fit.
func (in *instance) leastToShed(modules []int, k int) (least int) {
	for _, r := range in.resources {
		if math.IsInf(r.limit[k], 1) {
			continue
		}
		slices.SortFunc(modules, func(i, j int) int { return cmp.Compare(r.demand[i].On(k), r.demand[j].On(k)) })
		var held decimal.Sum
		for n, i := range modules {
			if held.Add(r.demand[i].On(k)); held.Exceeds(r.limit[k]) {
				least = max(least, len(modules)-n)
				break
			}
		}
	}
	return least
}

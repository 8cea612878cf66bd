package place

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/decimal"
	"github.com/placespan/placespan/internal/unit"
)

// obstacle returns a reason, exact in the user's numbers, why there can be no
// valid placement, or "" if none is plain to see.
func (in *instance) obstacle() string {
	return firstReason(in.shortage, in.misfit, in.crowding, in.fragmentation)
}

// shortage looks for a resource of which the modules need more than there is.
func (in *instance) shortage() string {
	if short := in.shortOn(indexes(len(in.Modules)), in.everyProcessor()); short != "" {
		return "the modules " + short
	}
	return ""
}

// shortOn tells of a resource of which some modules need more than some processors hold.
func (in *instance) shortOn(modules, processors []int) string {
	for _, r := range in.resources {
		if slices.ContainsFunc(processors, func(k int) bool { return math.IsInf(r.limit[k], 1) }) {
			continue
		}
		var needed, offered decimal.Sum
		for _, i := range modules {
			least := r.demand[i].On(processors[0])
			for n := 1; len(r.demand[i]) > 1 && n < len(processors); n++ {
				least = min(least, r.demand[i][processors[n]])
			}
			needed.AddTimes(least, int64(in.count(i)))
		}
		for _, k := range processors {
			offered.Add(r.limit[k])
		}
		if short := needed.Rat(); short.Sub(short, offered.Rat()).Sign() > 0 {
			shortfall, _ := short.Float64()
			return fmt.Sprintf("need %s of %q and the processors hold %s%s, which is %s short",
				unit.FormatAmount(needed.Float64()), r.name, unit.FormatAmount(offered.Float64()), r.cause(), unit.FormatAmount(shortfall))
		}
	}
	return ""
}

func (r *resource) cause() string {
	if r.balanced {
		return " under the balance"
	}
	return ""
}

// misfit looks for a module that fits on no processor, even alone.
func (in *instance) misfit() string {
	// The processors that have held a module are likely to hold the next, so they come first.
	likely, looks := indexes(in.processors()), 0
	for i := 0; i < len(in.Modules) && looks < maxObstacleLooks; i++ {
		candidates := in.Modules[i].Allowed
		if candidates == nil {
			candidates = likely
		}
		at := slices.IndexFunc(candidates, func(k int) bool { return in.lacking(i, k) == nil })
		if at < 0 {
			return in.describeMisfit(i)
		}
		if in.Modules[i].Allowed == nil {
			k := likely[at]
			copy(likely[1:], likely[:at])
			likely[0], looks = k, looks+at
		}
	}
	return ""
}

// lacking returns the resource of which processor k is shortest for the module, if of any.
func (in *instance) lacking(module, k int) (shortest *resource) {
	for r := range in.resources {
		if r := &in.resources[r]; r.demand[module].On(k) > r.limit[k] && (shortest == nil || r.cover(module, k) < shortest.cover(module, k)) {
			shortest = r
		}
	}
	return shortest
}

// cover returns the share of a module's demand that processor k can meet.
func (r *resource) cover(module, k int) float64 { return r.limit[k] / r.demand[module].On(k) }

func (in *instance) describeMisfit(i int) string {
	module, candidates := &in.Modules[i], in.Modules[i].Allowed
	if candidates == nil {
		candidates = in.everyProcessor()
	} else if len(candidates) == 0 {
		return fmt.Sprintf("module %q is allowed on no processor", module.Name)
	}
	nearest := candidates[0]
	for _, k := range candidates {
		if in.lacking(i, k).cover(i, k) > in.lacking(i, nearest).cover(i, nearest) {
			nearest = k
		}
	}
	r := in.lacking(i, nearest)
	needs, has := r.demand[i].On(nearest), r.limit[nearest]
	return fmt.Sprintf("module %q fits nowhere: it needs %s of %q, and the best processor open to it, %q, holds %s%s, which is %s short",
		module.Name, unit.FormatAmount(needs), r.name, in.Platform.Processors[nearest].Name,
		unit.FormatAmount(has), r.cause(), unit.FormatAmount(decimal.Difference(needs, has)))
}

// crowding looks for a rule that keeps more replicas apart than there are groups.
func (in *instance) crowding() string {
	for i, rule := range in.Rules {
		if replicas, groups := in.replicasOf(rule.Apart), in.groupings[rule.Label].Count; replicas > groups {
			return fmt.Sprintf("%s needs a %s for each of %d replicas, and there are %d", in.ruleName(i), groupName(rule.Label), replicas, groups)
		}
	}
	return ""
}

// fragmentation looks for more replicas of some size, or above it, than the processors have whole places for.
func (in *instance) fragmentation() string {
	for r := range in.resources {
		r := &in.resources[r]
		bySize, replicas := in.countBySize(r), 0
		for _, size := range slices.Backward(slices.Sorted(maps.Keys(bySize))) {
			replicas += bySize[size]
			places := 0.0
			for _, limit := range r.limit {
				places += math.Floor(limit / size * generous)
			}
			if places < float64(replicas) {
				return fmt.Sprintf("%d modules, replicas counted, need %s or more of %q each, and the processors hold at most %s of that size%s",
					replicas, unit.FormatAmount(size), r.name, unit.Format(places), r.cause())
			}
		}
	}
	return ""
}

// maxSizes keeps the look for fragmentation linear. To leave further sizes out only loses a proof.
const maxSizes = 64

// countBySize counts replicas by their least demand for a resource, if that is above 0.
func (in *instance) countBySize(r *resource) map[float64]int {
	counts := map[float64]int{}
	for i, demand := range r.demand {
		if len(demand) == 0 {
			continue
		}
		if size := slices.Min(demand); size > 0 && (len(counts) < maxSizes || counts[size] > 0) {
			counts[size] += in.count(i)
		}
	}
	return counts
}

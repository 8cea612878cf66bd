package place

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

const (
	// maxObstacleLooks bounds the pairs of a module and a processor that are looked at.
	maxObstacleLooks = 20_000_000
	// generous keeps a float quotient or sum on the side where a proof holds.
	generous = 1 + 1e-9
)

// hiddenObstacle is [instance.obstacle] for what takes longer to see. It is for
// problems whose first answer is not valid.
func (in *instance) hiddenObstacle() string {
	members := 0
	for i := range in.Rules {
		members += len(in.Rules[i].members())
	}
	if max(len(in.Modules), members)*in.processors() > maxObstacleLooks {
		return ""
	}
	return firstReason(in.localShortage, in.tooManyReplicas, in.apartObstacle, in.togetherObstacle, in.forcedMoves)
}

func firstReason(finders ...func() string) string {
	for _, find := range finders {
		if reason := find(); reason != "" {
			return reason
		}
	}
	return ""
}

// localShortage looks for a set of allowed processors that is too small for the modules confined to it.
func (in *instance) localShortage() string {
	type confined struct{ processors, modules []int }
	var sets []confined
	index := map[string]int{}
	for i := range in.Modules {
		if in.Modules[i].Allowed == nil {
			continue
		}
		open := in.open(i)
		key := listKey(open)
		if _, known := index[key]; !known {
			index[key], sets = len(sets), append(sets, confined{processors: open})
		}
		sets[index[key]].modules = append(sets[index[key]].modules, i)
	}
	slices.SortStableFunc(sets, func(a, b confined) int { return len(a.processors) - len(b.processors) })
	looks := 0
	for n := 0; n < len(sets) && looks < maxObstacleLooks; n++ {
		inside := make([]bool, in.processors())
		for _, k := range sets[n].processors {
			inside[k] = true
		}
		var modules []int
		for _, set := range sets[:n+1] {
			if looks += len(set.processors); !slices.ContainsFunc(set.processors, func(k int) bool { return !inside[k] }) {
				modules = append(modules, set.modules...)
			}
		}
		looks += len(modules)
		if short := in.shortOn(modules, sets[n].processors); short != "" {
			return fmt.Sprintf("the modules that are allowed only on %s (%s) %s", in.processorNames(sets[n].processors), in.moduleNames(modules), short)
		}
	}
	return ""
}

// listKey returns a text that is the same for equal lists of processors.
func listKey(processors []int) string {
	var key []byte
	for _, k := range processors {
		key = binary.AppendUvarint(key, uint64(k))
	}
	return string(key)
}

// holds returns the most replicas of a module that can fit on processor k, or one more.
func (in *instance) holds(module, k int) int {
	most := float64(in.count(module))
	for r := range in.resources {
		if r := &in.resources[r]; r.demand[module].On(k) > 0 {
			most = min(most, math.Floor(r.cover(module, k)*generous))
		}
	}
	return int(most)
}

// tooManyReplicas looks for a module whose replicas do not fit even with no
// others about, or not as evenly as it must be spread.
func (in *instance) tooManyReplicas() string {
	alone := make([]int, len(in.Modules)) // 1 + a rule that allows one replica a processor
	for index, rule := range in.Rules {
		for _, member := range rule.Apart {
			alone[member] = index + 1
		}
	}
	for i := range in.Modules {
		if in.count(i) == 1 && in.Modules[i].Spread == nil {
			continue
		}
		open, total, under := in.open(i), 0, ""
		room := make([]int, len(open))
		for n, k := range open {
			if room[n] = in.holds(i, k); alone[i] > 0 && room[n] > 1 {
				room[n], under = 1, " under "+in.ruleName(alone[i]-1)
			}
			total += room[n]
		}
		if total < in.count(i) {
			return fmt.Sprintf("module %q has %d replicas, and the processors open to it hold at most %d%s", in.Modules[i].Name, in.count(i), total, under)
		}
		for _, spread := range in.Modules[i].Spread {
			if reason := in.spreadObstacle(i, spread, open, room, under); reason != "" {
				return reason
			}
		}
	}
	return ""
}

// spreadObstacle is given the processors open to a module, and how many of its replicas each can hold.
func (in *instance) spreadObstacle(module int, spread Spread, open, room []int, under string) string {
	name, replicas, of := in.Modules[module].Name, in.count(module), in.groupings[spread.Label].Of
	groups := make([]int, in.groupings[spread.Label].Count)
	for n, k := range open {
		groups[of[k]] += room[n]
	}
	tightest := slices.MinFunc(open, func(a, b int) int { return cmp.Compare(groups[of[a]], groups[of[b]]) })
	least, total := groups[of[tightest]], 0
	for _, held := range groups {
		total += min(held, least+min(spread.Skew, replicas))
	}
	switch count := in.spreadGroups(&in.Modules[module], spread.Label); {
	case spread.Skew == 0 && replicas%count != 0:
		return fmt.Sprintf("module %q has a spread with skew 0, and its %d replicas do not divide evenly over %d %ss", name, replicas, count, groupName(spread.Label))
	case total < replicas:
		return fmt.Sprintf("module %q cannot spread %d replicas with skew %d: the %s of %q holds at most %d of them%s, which allows %d in all",
			name, replicas, spread.Skew, groupName(spread.Label), in.Platform.Processors[tightest].Name, least, under, total)
	}
	return ""
}

// apartObstacle looks for a rule whose modules are open to too few groups.
func (in *instance) apartObstacle() string {
	for index, rule := range in.Rules {
		members := slices.Clone(rule.Apart)
		choices := func(i int) int { return cmp.Or(len(in.Modules[i].Allowed), in.processors()) }
		slices.SortStableFunc(members, func(a, b int) int { return choices(a) - choices(b) })
		groups, replicas := map[int]bool{}, 0
		for n, member := range members {
			for _, k := range in.open(member) {
				if in.lacking(member, k) == nil {
					groups[in.groupings[rule.Label].Of[k]] = true
				}
			}
			if replicas += in.count(member); replicas > len(groups) {
				return fmt.Sprintf("%s needs a %s for each of the %d replicas of %s, and they are allowed and fit in only %d",
					in.ruleName(index), groupName(rule.Label), replicas, in.moduleNames(members[:n+1]), len(groups))
			}
		}
	}
	return ""
}

// togetherObstacle looks for a rule that no group has room for, or that another rule or a spread contradicts.
func (in *instance) togetherObstacle() string {
	apartOf := make([][]int, len(in.Modules))
	for index, rule := range in.Rules {
		for _, member := range rule.Apart {
			apartOf[member] = append(apartOf[member], index)
		}
	}
	for index, rule := range in.Rules {
		if len(rule.Together) == 0 {
			continue
		}
		within := func(label string) bool { return rule.Label == "" || rule.Label == label }
		shared := map[int]int{}
		for _, member := range rule.Together {
			for _, other := range apartOf[member] {
				if shared[other] += in.count(member); shared[other] > 1 && within(in.Rules[other].Label) {
					return in.ruleName(index) + " contradicts " + in.ruleName(other)
				}
			}
			for _, spread := range in.Modules[member].Spread {
				if within(spread.Label) && in.count(member) > spread.Skew && in.spreadGroups(&in.Modules[member], spread.Label) > 1 {
					return fmt.Sprintf("%s contradicts the spread of %q", in.ruleName(index), in.Modules[member].Name)
				}
			}
		}
		if reason := in.noGroupFor(&rule); reason != "" {
			return in.ruleName(index) + " cannot hold: " + reason
		}
	}
	return ""
}

func (in *instance) noGroupFor(rule *Rule) string {
	grouping := in.groupings[rule.Label]
	admitted := make([]int, grouping.Count) // how many of the members, taken in order
	for n, member := range rule.Together {
		for _, k := range in.open(member) {
			if admitted[grouping.Of[k]] == n {
				admitted[grouping.Of[k]]++
			}
		}
	}
	groups := make([][]int, grouping.Count)
	for k, group := range grouping.Of {
		groups[group] = append(groups[group], k)
	}
	reason := fmt.Sprintf("no %s is open to all its modules", groupName(rule.Label))
	for group, processors := range groups {
		if admitted[group] < len(rule.Together) {
			continue
		}
		short := in.shortOn(rule.Together, processors)
		if short == "" {
			return ""
		}
		reason = fmt.Sprintf("no %s has room for its modules; on %s, they %s", groupName(rule.Label), in.processorNames(processors), short)
	}
	return reason
}

package model

import (
	"cmp"
	"slices"
)

// TwinModules groups the modules whose units can trade places in any placement
// without changing its cost or what it breaks.
func (m *Model) TwinModules() (groups [][]int32) {
	order, marked := make([]int32, m.Modules()), m.markedModules()
	for i := range order {
		order[i] = int32(i)
	}
	compare := func(i, j int32) int {
		if marked[i] || marked[j] {
			return cmp.Compare(rank(marked, i), rank(marked, j))
		}
		return m.compareModules(int(i), int(j))
	}
	slices.SortStableFunc(order, compare)
	for first, next := 0, 1; next <= len(order); next++ {
		if next == len(order) || compare(order[first], order[next]) != 0 {
			groups, first = append(groups, order[first:next]), next
		}
	}
	slices.SortFunc(groups, func(a, b []int32) int { return cmp.Compare(a[0], b[0]) })
	return groups
}

// rank sets each marked module apart, and puts the others first.
func rank(marked []bool, module int32) int32 {
	if marked[module] {
		return module
	}
	return -1
}

// markedModules finds those that something counts by module, and which therefore have no twin.
func (m *Model) markedModules() []bool {
	marked := make([]bool, m.Modules())
	for i := range marked {
		marked[i] = m.Blurred || m.local != nil || m.tableArcs(i) != nil || m.Current != nil && m.Current[i] != nil || m.selfPaired != nil && m.selfPaired[i]
	}
	for _, set := range m.sets() {
		for _, i := range set.Modules {
			marked[i] = true
		}
	}
	return marked
}

func (m *Model) sets() []Set {
	sets := slices.Concat(m.Apart, m.Together)
	for _, spread := range m.Spreads {
		sets = append(sets, spread.Set)
	}
	return sets
}

func (m *Model) compareModules(i, j int) int {
	order := cmp.Or(slices.Compare(m.Neighbours(i), m.Neighbours(j)), slices.Compare(m.Choices(i), m.Choices(j)))
	for _, values := range [][]int64{m.out, m.in, m.sent, m.got} {
		if order == 0 {
			order = slices.Compare(m.arcValues(values, i), m.arcValues(values, j))
		}
	}
	processors := m.Processors
	if m.uniform(i) && m.uniform(j) {
		processors = 1
	}
	for k := 0; k < processors && order == 0; k++ {
		order = cmp.Or(cmp.Compare(m.OwnCost(i, k), m.OwnCost(j, k)), slices.Compare(m.Demand(i, k), m.Demand(j, k)))
	}
	return order
}

// uniform reports whether a module's own cost and its demands are sure to be the same everywhere.
func (m *Model) uniform(i int) bool {
	return m.DemandOf[i].Step == 0 && (m.Costs == nil || m.Costs[i] == nil) && (m.loops == nil || m.loops[i] == 0)
}

// maxComparedProcessors keeps the search for twins short. Missing some is safe.
const maxComparedProcessors = 512

// TwinProcessors gives, for each processor, the first that can trade its whole
// contents with it in any placement without changing anything.
func (m *Model) TwinProcessors() []int32 {
	first, marked := make([]int32, m.Processors), slices.Repeat([]bool{m.Blurred || m.HasTables() || m.Arcs() > 0 && m.Processors > maxComparedProcessors}, m.Processors)
	for _, processors := range m.Current {
		for _, k := range processors {
			marked[k] = true
		}
	}
	var groupings []Grouping
	for _, set := range m.sets() {
		groupings = append(groupings, set.Grouping)
	}
	for _, tier := range m.Tiers {
		groupings = append(groupings, tier.Grouping)
	}
	// Groups of one processor each tell none apart.
	groupings = slices.DeleteFunc(groupings, func(g Grouping) bool { return g.Count == m.Processors })
	for k := range first {
		first[k] = int32(k)
		for l := max(k-maxComparedProcessors, 0); l < k && int(first[k]) == k && !marked[k]; l++ {
			parts := func(g Grouping) bool { return g.Of[k] != g.Of[l] }
			if (int(first[l]) == l || l == k-maxComparedProcessors) && !marked[l] && !slices.ContainsFunc(groupings, parts) &&
				(m.out == nil || m.lieAlike(k, l, m.Distance)) && (!m.limitsLinks() || m.lieAlike(k, l, m.LinkCapacity)) && m.hostAlike(k, l) {
				first[k] = first[l]
			}
		}
	}
	return first
}

func (m *Model) hostAlike(k, l int) bool {
	if !slices.Equal(m.Room(k), m.Room(l)) || m.Prices != nil && m.Prices[k] != m.Prices[l] {
		return false
	}
	for i := range m.Modules() {
		if m.OwnCost(i, k) != m.OwnCost(i, l) || m.Allows(i, k) != m.Allows(i, l) || !slices.Equal(m.Demand(i, k), m.Demand(i, l)) {
			return false
		}
	}
	return true
}

// lieAlike reports whether exchanging two processors leaves a matrix as it is.
func (m *Model) lieAlike(k, l int, value func(from, to int) int64) bool {
	for other := range m.Processors {
		if other != k && other != l && (value(k, other) != value(l, other) || value(other, k) != value(other, l)) {
			return false
		}
	}
	return value(k, l) == value(l, k) && value(k, k) == value(l, l)
}

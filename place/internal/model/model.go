// Package model is a placement problem compiled to flat arrays of integer
// ticks, and [State], the one incremental evaluator that every search shares.
//
// A unit is one replica of a module. Units of one module share its data, and
// are numbered side by side. No cost is negative, and no sum can overflow.
package model

import "slices"

// Unplaced is the processor of a unit that has none yet.
const Unplaced = -1

// Unlimited is a capacity that no load reaches.
const Unlimited = 1 << 61

// Model is a compiled problem. Fill in the exported fields and call
// [Model.Connect]; after that it is read-only, and safe for concurrent use.
type Model struct {
	Processors, Resources int
	// First[i] is module i's first unit. One more entry holds the number of units.
	First []int32
	// Capacity is indexed by processor x Resources + resource.
	Capacity []int64
	// Demands holds runs of Resources amounts, which DemandOf points into by module.
	Demands  []int64
	DemandOf []Run
	// Offset is the cost that every placement pays.
	Offset int64
	// Blurred says that rounding may have made different numbers alike, so nothing counts as a twin.
	Blurred bool
	Network

	// The fields from here on are nil in a problem that does not use them.

	// Costs holds, by module, nil or one unit's cost on each processor.
	Costs [][]int64
	// Allowed holds, by module, nil or the allowed processors in order.
	Allowed [][]int32
	Prices  []int64
	Rules

	moduleOf []int32
	graph
	layout
}

// Run locates a module's demands on processor k at Start + k x Step.
type Run struct{ Start, Step int }

// Network is what lies between the processors.
type Network struct {
	// Between returns a distance of at most MaxDistance. It is 0 without a route.
	Between     func(from, to int) int64
	MaxDistance int64
	// MinDistance is one that no route between two different processors is under.
	MinDistance int64
	Symmetric   bool
	// Tabulate says that the distances are few enough to keep in a matrix.
	Tabulate bool
	// LinkCapacity is nil if no link is limited. A missing route has capacity 0.
	LinkCapacity func(from, to int) int64
	// Tiers runs from the widest groups to the processors, if the network is such a hierarchy.
	Tiers []Tier
}

// Grouping divides the processors into numbered groups.
type Grouping struct {
	Of    []int // by processor
	Count int
}

// Tier is a level of a hierarchy. Traffic that leaves its groups, and stays
// inside those of the tier above, goes this distance.
type Tier struct {
	Grouping
	Distance int64
}

// Units returns the number of units.
func (m *Model) Units() int { return len(m.moduleOf) }

// Modules returns the number of modules.
func (m *Model) Modules() int { return len(m.First) - 1 }

// ModuleOf returns the module of which a unit is a replica.
func (m *Model) ModuleOf(unit int) int { return int(m.moduleOf[unit]) }

// Replicas returns how many units a module has.
func (m *Model) Replicas(module int) int { return int(m.First[module+1] - m.First[module]) }

// Demand returns what a unit of the module holds of each resource on processor k.
func (m *Model) Demand(module, k int) []int64 {
	run := m.DemandOf[module]
	return m.Demands[run.Start+k*run.Step:][:m.Resources]
}

// LeastDemand returns the smallest demand of a module on any processor.
func (m *Model) LeastDemand(module, resource int) int64 {
	least := m.Demand(module, 0)[resource]
	for k := 1; m.DemandOf[module].Step > 0 && k < m.Processors; k++ {
		least = min(least, m.Demand(module, k)[resource])
	}
	return least
}

// Room returns processor k's capacity of each resource.
func (m *Model) Room(k int) []int64 { return m.Capacity[k*m.Resources:][:m.Resources] }

// Choices returns the processors that a module is allowed on, or nil for all.
func (m *Model) Choices(module int) []int32 {
	if m.Allowed == nil {
		return nil
	}
	return m.Allowed[module]
}

// Allows reports whether a module is allowed on processor k.
func (m *Model) Allows(module, k int) bool { return m.Allowed == nil || m.listed(module, k) }

func (m *Model) listed(module, k int) bool {
	_, found := slices.BinarySearch(m.Allowed[module], int32(k))
	return found || m.Allowed[module] == nil
}

// Admits reports whether a unit of the module may run on processor k if it is alone there.
func (m *Model) Admits(module, k int) bool {
	for r, amount := range m.Demand(module, k) {
		if amount > m.Room(k)[r] {
			return false
		}
	}
	return m.Allows(module, k)
}

// OwnCost returns what a unit of the module costs on processor k, wherever the others are.
func (m *Model) OwnCost(module, k int) (cost int64) {
	if m.Costs != nil && m.Costs[module] != nil {
		cost = m.Costs[module][k]
	}
	if m.loops != nil {
		cost += m.loops[module] * m.Distance(k, k)
	}
	return cost
}

// Exclusive reports whether every processor has room for exactly one unit, whichever it is.
func (m *Model) Exclusive() bool {
	if m.Resources == 0 || m.Units() > m.Processors {
		return false
	}
	demand := m.Demand(0, 0)
	for i, run := range m.DemandOf {
		if run.Step != 0 || !slices.Equal(m.Demand(i, 0), demand) {
			return false
		}
	}
	for k := range m.Processors {
		one, two := true, true
		for r, room := range m.Room(k) {
			one, two = one && demand[r] <= room, two && 2*demand[r] <= room
		}
		if !one || two {
			return false
		}
	}
	return true
}

// Loosened returns the model with the limits of resources and links raised by
// some ticks, to undo a rounding that was to the safe side.
func (m *Model) Loosened(resourceTicks []int64, linkTicks int64) *Model {
	loose := *m
	loose.Capacity = slices.Clone(m.Capacity)
	for i := range loose.Capacity {
		loose.Capacity[i] += resourceTicks[i%m.Resources]
	}
	if m.LinkCapacity != nil {
		loose.LinkCapacity = func(from, to int) int64 { return m.LinkCapacity(from, to) + linkTicks }
	}
	return &loose
}

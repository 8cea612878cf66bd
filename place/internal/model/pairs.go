package model

import "slices"

// Barred is the cost of a pair of processors that two units cannot take together.
const Barred = MaxCost

// PairCosts sets, by the processor of a unit of module j, its cost with a unit of
// its neighbour i on processor k. That is Barred where the two alone overload a
// link or a processor.
func (m *Model) PairCosts(i, j, k int, costs []int64) {
	costs = costs[:m.Processors]
	clear(costs)
	if out, in := m.pairWeights(i, j); out|in != 0 {
		for l := range costs {
			costs[l] = out*m.Distance(k, l) + in*m.Distance(l, k)
		}
	}
	for _, arc := range m.tableArcs(i) {
		for l, first := 0, m.cell(k, 0); arc.neighbour == j && l < len(costs); l++ {
			costs[l] += arc.cost.at(first + l)
		}
	}
	if m.limitsLinks() {
		arc, _ := slices.BinarySearch(m.Neighbours(i), int32(j))
		sent, got := m.arcValues(m.sent, i)[arc], m.arcValues(m.got, i)[arc]
		for l := range costs {
			if l != k && (sent > 0 && sent > m.LinkCapacity(k, l) || got > 0 && got > m.LinkCapacity(l, k)) {
				costs[l] = Barred
			}
		}
	}
	for r, room := range m.Room(k) {
		if m.Demand(i, k)[r]+m.Demand(j, k)[r] > room {
			costs[k] = Barred
		}
	}
}

// MoveCostOn returns what a module without replicas pays for running on processor
// k rather than where it runs today. For any other module it is 0.
func (m *Model) MoveCostOn(module, k int) int64 {
	if m.Current == nil || m.Replicas(module) > 1 || len(m.Current[module]) == 0 || slices.Contains(m.Current[module], k) {
		return 0
	}
	return m.MoveCost[module]
}

// Viable reports whether an unplaced unit can go to processor k without breaking
// what placing more units cannot mend.
func (s *State) Viable(unit, k int) bool {
	if fits := s.Fits(s.ModuleOf(unit), k); !fits || s.active == nil {
		return fits
	}
	s.recount(unit, k)
	_, viable := s.Committed()
	s.recount(unit, Unplaced)
	return viable
}

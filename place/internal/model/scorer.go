package model

// Scorer is a [State] for methods that make whole placements and predict no
// moves. It keeps a table of costs only in a crowded model: its upkeep would be most of their work.
type Scorer struct{ *State }

// Weights is the penalty, in ticks of cost, on each tick of excess. All are above 0.
type Weights struct {
	Resources  []float64
	Link, Rule float64
}

// NewScorer returns a scorer with every unit unplaced.
func NewScorer(m *Model) Scorer {
	own := *m
	own.tabled = m.tabled && m.Crowded()
	return Scorer{NewState(&own)}
}

// ScoringWork returns about the most work that a scorer spends on the pairs of one placement.
func (m *Model) ScoringWork() int {
	arcs, pairs := m.countPairs()
	if m.Crowded() {
		return 2 * termWork * arcs
	}
	return 2 * partnerWork * pairs
}

// Weigh sets the penalties.
func (s Scorer) Weigh(w Weights) {
	for i := range s.weight {
		s.weight[i] = w.Resources[i%s.Resources]
	}
	for kind := range s.ruleWeight {
		s.ruleWeight[kind] = w.Rule
	}
	s.ruleWeight[linkRule] = w.Link
	s.ScalePenalties(1, 1)
}

// Score returns cost plus penalty.
func (s Scorer) Score() float64 { return float64(s.Cost()) + s.Penalty() }

// Clear unplaces every unit, without costing each step. The best placement is kept.
func (s Scorer) Clear() {
	for unit := range s.At {
		s.recount(unit, Unplaced)
		s.touch(unit)
	}
	for i, capacity := range s.Capacity {
		s.over[i] = -capacity
	}
	if clear(s.pressure); s.tabled {
		s.table.clear()
		s.addOwnCosts()
		s.work += s.Modules() * s.stride
	}
	s.cost, s.unplaced, s.overloaded, s.termsTotal = s.Offset, len(s.At), 0, s.sumTerms()
	s.work += len(s.At) + len(s.over)
}

// Keeps reports whether an unplaced unit can go to processor k without adding
// to the excess over any link or rule.
func (s Scorer) Keeps(unit, k int) bool {
	if s.active == nil {
		return true
	}
	before := s.excess
	s.recount(unit, k)
	after := s.excess
	s.recount(unit, Unplaced)
	for kind, excess := range &after {
		if excess > before[kind] {
			return false
		}
	}
	return true
}

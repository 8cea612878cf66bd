package model

// A term is one optional part of the model: prices, links, a kind of rule. It
// only knows how to count a unit in and out, so it holds under every search.
type term interface {
	// count adds a unit of the module on processor k (by 1) or takes one away
	// (by -1), and updates the state's totals. That unit is Unplaced meanwhile.
	count(s *State, module, k int, by int64)
}

// ruleKind is something that a state can break, beside a processor's capacity.
type ruleKind int

const (
	linkRule ruleKind = iota
	apartRule
	togetherRule
	spreadRule // the only kind that placing more units can mend
	movesRule
	ruleKinds
)

// termWork is the work of one step of a term's count.
const termWork = 4

// terms holds the terms that a problem uses, and their totals.
type terms struct {
	active []term
	// The active terms that [State.Weigh] and [State.Obeys] consult.
	charges, setRules []term
	traffic           *tierTraffic
	// As units are placed, the rising cost only grows and the falling one may shrink.
	rising, falling int64
	moves           int64
	excess          [ruleKinds]int64
	ruleWeight      [ruleKinds]float64
	// termsTotal is the terms' cost plus penalty, and so the most that a move can save on them.
	termsTotal float64
}

// HasTerms reports whether anything counts beside own costs, pairs and processors' capacities.
func (m *Model) HasTerms() bool {
	return m.Prices != nil || m.limitsLinks() || m.local != nil || m.even != nil ||
		m.Apart != nil || m.Together != nil || m.Spreads != nil || m.Current != nil
}

func (m *Model) limitsLinks() bool { return m.LinkCapacity != nil && m.sent != nil }

func (s *State) initTerms() {
	if s.Prices != nil {
		s.charges = append(s.charges, make(occupancy, s.Processors))
	}
	if s.Current != nil {
		s.charges = append(s.charges, newMoveCounts(s.Model))
	}
	if s.Apart != nil {
		s.setRules = append(s.setRules, &apartCounts{newSetCounts(s.Model, s.Apart)})
	}
	if s.Together != nil {
		s.setRules = append(s.setRules, &togetherCounts{newSetCounts(s.Model, s.Together), make([]int64, len(s.Together))})
	}
	if s.Spreads != nil {
		s.setRules = append(s.setRules, newSpreadCounts(s.Model))
	}
	s.active = append(append(s.active, s.charges...), s.setRules...)
	if s.limitsLinks() {
		s.active = append(s.active, &linkLoads{newCounter[int64](s.Processors, s.Processors)})
	}
	if s.local != nil || s.even != nil {
		s.traffic = newTierTraffic(s)
		s.active = append(s.active, s.traffic)
	}
	for kind := range s.ruleWeight {
		s.ruleWeight[kind] = 1
	}
	s.termsTotal = s.sumTerms()
}

// shiftInTerms moves a unit in the terms, and in At.
func (s *State) shiftInTerms(unit, k int) {
	if s.active != nil {
		s.recount(unit, k)
		s.termsTotal = s.sumTerms()
	}
	s.At[unit] = int32(k)
}

func (s *State) recount(unit, k int) {
	module, from := s.ModuleOf(unit), int(s.At[unit])
	s.At[unit] = Unplaced
	for _, term := range s.active {
		if from != Unplaced {
			term.count(s, module, from, -1)
		}
		if k != Unplaced {
			term.count(s, module, k, 1)
		}
	}
	s.At[unit] = int32(k)
	s.work += 4 * termWork * len(s.active)
}

// tryInTerms returns the terms' change if u went to processor k and v, which may
// be u again, to l. It makes the moves and takes them back.
func (s *State) tryInTerms(u, k, v, l int) float64 {
	a, b := int(s.At[u]), int(s.At[v])
	cost, penalty := s.rising+s.falling, s.rulePenalty()
	s.recount(u, k)
	if v != u {
		s.recount(v, l)
	}
	change := float64(s.rising+s.falling-cost) + (s.rulePenalty() - penalty)
	if v != u {
		s.recount(v, b)
	}
	s.recount(u, a)
	return change
}

// Relief returns the most that any move can save on the terms.
func (s *State) Relief() float64 { return s.termsTotal }

func (s *State) sumTerms() float64 { return float64(s.rising+s.falling) + s.rulePenalty() }

func (s *State) rulePenalty() (sum float64) {
	for kind, excess := range &s.excess {
		sum += float64(s.ruleWeight[kind] * float64(excess))
	}
	return sum
}

// occupancy counts units by processor, to charge the price of those in use.
type occupancy []int64

func (o occupancy) count(s *State, _, k int, by int64) {
	before := o[k]
	o[k] += by
	s.rising += s.Prices[k] * (min(o[k], 1) - min(before, 1))
}

package model

// Transfer sends Count replicas from one processor to another: Unit, and others
// of its module beside it. The methods on transfers do not serve limited links.
type Transfer struct{ Unit, To, Count int32 }

// Transferable reports whether [State.Weigh] and [State.Obeys] serve the model.
func (m *Model) Transferable() bool { return !m.limitsLinks() }

// Traffic returns the cost of a tick of distance on all the traffic along one of a module's arcs.
func (m *Model) Traffic(module, arc int) (weight int64) {
	at := int(m.arcStart[module]) + arc
	for _, weights := range [...][]int64{m.out, m.in, m.local, m.even} {
		if weights != nil {
			weight += weights[at]
		}
	}
	return weight * int64(m.Replicas(module)*m.Replicas(int(m.neighbour[at])))
}

// Weigh returns by how much transfers of different units would change the cost
// of a whole placement, and the number of moves.
func (s *State) Weigh(transfers []Transfer) (cost, moves int64) {
	for t, transfer := range transfers {
		unit := int(transfer.Unit)
		cost += int64(transfer.Count) * (s.CostOn(unit, int(transfer.To)) - s.CostOn(unit, int(s.At[unit])))
		if s.out == nil && s.tables == nil {
			continue
		}
		if s.selfPaired != nil {
			cost += int64(transfer.Count) * int64(transfer.Count-1) / 2 * s.bothMove(transfer, transfer)
		}
		for _, other := range transfers[:t] {
			cost += int64(transfer.Count) * int64(other.Count) * s.bothMove(transfer, other)
		}
		s.work += termWork * (t + 2)
	}
	if s.traffic != nil {
		cost += s.traffic.weigh(s, transfers)
	}
	if s.charges != nil {
		s.countTransfers(s.charges, transfers, 1)
		cost, moves = cost+s.rising, s.moves
		s.countTransfers(s.charges, transfers, -1)
		cost, moves = cost-s.rising, moves-s.moves
	}
	return cost, moves
}

// Obeys reports whether a valid state would keep apart, together and spread after the transfers.
func (s *State) Obeys(transfers []Transfer) bool {
	s.countTransfers(s.setRules, transfers, 1)
	obeys := s.excess == [ruleKinds]int64{}
	s.countTransfers(s.setRules, transfers, -1)
	return obeys
}

// bothMove returns what two separate shifts miss for one pair of units: each takes the other to stay.
func (s *State) bothMove(t, u Transfer) int64 {
	i, j := s.ModuleOf(int(t.Unit)), s.ModuleOf(int(u.Unit))
	if out, in := s.pairWeights(i, j); out|in == 0 && s.tables == nil {
		return 0
	}
	a, b, k, l := int(s.At[t.Unit]), int(s.At[u.Unit]), int(t.To), int(u.To)
	return s.Pair(i, j, k, l) - s.Pair(i, j, k, b) - s.Pair(i, j, a, l) + s.Pair(i, j, a, b)
}

// countTransfers makes the transfers in some terms (direction 1), or takes them back (-1).
func (s *State) countTransfers(terms []term, transfers []Transfer, direction int) {
	for _, transfer := range transfers {
		module, from, to := s.ModuleOf(int(transfer.Unit)), int(s.At[transfer.Unit]), int(transfer.To)
		if direction < 0 {
			from, to = to, from
		}
		for _, term := range terms {
			for range transfer.Count {
				term.count(s, module, from, -1)
				term.count(s, module, to, 1)
			}
		}
		s.work += 3 * termWork * len(terms) * int(transfer.Count)
	}
}

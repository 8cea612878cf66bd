package place

import "math"

// voidRule restricts nothing. It stands in for a rule that is left out, so that
// the others keep their numbers, and the default balance stays off.
var voidRule = Rule{MaxMoves: new(math.MaxInt32)}

func (r *Rule) void() bool { return r.MaxMoves == voidRule.MaxMoves }

// only returns a copy of the problem with some of its modules, and the edges and rules among those.
func (p *Problem) only(modules []int) *Problem {
	part := &Problem{Platform: p.Platform, Balance: p.Balance}
	place := make([]int, len(p.Modules)) // 1 + the index in the part
	for n, i := range modules {
		place[i], part.Modules = n+1, append(part.Modules, p.Modules[i])
	}
	for _, edge := range p.Edges {
		if edge.From, edge.To = place[edge.From]-1, place[edge.To]-1; min(edge.From, edge.To) >= 0 {
			part.Edges = append(part.Edges, edge)
		}
	}
	among := func(members []int) (kept []int) {
		for _, i := range members {
			if place[i] > 0 {
				kept = append(kept, place[i]-1)
			}
		}
		return kept
	}
	for _, rule := range p.Rules {
		if rule.Apart, rule.Together = among(rule.Apart), among(rule.Together); rule.MaxMoves == nil && rule.members() == nil {
			rule = voidRule
		}
		part.Rules = append(part.Rules, rule)
	}
	if _, balanced := p.EffectiveBalance(); !balanced && part.Rules == nil {
		part.Rules = []Rule{voidRule}
	}
	return part
}

// indexes returns the numbers from 0 up to count.
func indexes(count int) []int {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	return all
}

package model

// Weights stay positive, so that a penalty of 0 means nothing broken, and finite.
const (
	minWeight = 1e-30
	maxWeight = 1e60
)

const (
	// MaxCost is above the cost of every placement.
	MaxCost = 1 << 60
	// Prohibitive is a penalty at which one tick too many outweighs any cost.
	Prohibitive = 1e40
)

// Penalty returns the weighted sum of everything that the state breaks.
func (s *State) Penalty() float64 {
	sum := s.rulePenalty()
	if s.overloaded > 0 {
		for _, pressure := range s.pressure {
			sum += pressure
		}
		s.work += len(s.pressure)
	}
	return sum
}

// SetPenalties charges the given cost for each typical breach: an average unit
// too many on a processor or a link, or one unit against a rule.
func (s *State) SetPenalties(cost float64) {
	for r := range s.Resources {
		total, demanding := 0.0, 0.0
		for i := range s.Modules() {
			if amount := s.Demand(i, i%s.Processors)[r]; amount > 0 {
				total, demanding = total+float64(amount), demanding+1
			}
		}
		for k := range s.Processors {
			s.weight[k*s.Resources+r] = cost * max(demanding, 1) / max(total, 1)
		}
	}
	for kind := range s.ruleWeight {
		s.ruleWeight[kind] = cost
	}
	total := 0.0
	for _, volume := range s.sent {
		total += float64(volume)
	}
	s.ruleWeight[linkRule] = cost * float64(s.Arcs()+1) / (total + 1)
	s.ScalePenalties(1, 1)
}

// ScalePenalties multiplies the weights of what is now broken by one factor, and
// the other weights by another.
func (s *State) ScalePenalties(broken, kept float64) {
	scale := func(weight *float64, excess int64) {
		factor := kept
		if excess > 0 {
			factor = broken
		}
		if *weight *= factor; *weight < minWeight {
			*weight = minWeight
		} else if *weight > maxWeight {
			*weight = maxWeight
		}
	}
	for i, over := range s.over {
		scale(&s.weight[i], over)
	}
	for k, pressure := range s.pressure {
		if pressure > 0 {
			s.updatePressure(k)
		}
	}
	for kind, excess := range s.excess {
		scale(&s.ruleWeight[kind], excess)
	}
	s.termsTotal = s.sumTerms()
	s.work += 2 * len(s.over)
}

// CopyPenalties takes the weights of another state of the same model.
func (s *State) CopyPenalties(other *State) {
	copy(s.weight, other.weight)
	s.ruleWeight = other.ruleWeight
	s.ScalePenalties(1, 1)
}

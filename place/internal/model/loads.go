package model

// loads holds what the processors carry, and the penalty on carrying too much.
type loads struct {
	// over is load less capacity, and weight the penalty on each tick of it above 0.
	// Both are indexed like Capacity.
	over   []int64
	weight []float64
	// pressure is each processor's penalty, and overloaded counts those that have one.
	pressure   []float64
	overloaded int

	nothing []int64 // a demand of 0
}

func (s *State) initLoads() {
	s.over, s.weight = make([]int64, len(s.Capacity)), make([]float64, len(s.Capacity))
	s.pressure, s.nothing = make([]float64, s.Processors), make([]int64, s.Resources)
	for i, capacity := range s.Capacity {
		s.over[i], s.weight[i] = -capacity, 1
	}
}

// Fits reports whether processor k has room for one more unit of the module.
func (s *State) Fits(module, k int) bool {
	for r, amount := range s.Demand(module, k) {
		if s.over[k*s.Resources+r]+amount > 0 {
			return false
		}
	}
	return true
}

// Overloaded reports whether processor k holds more than it may.
func (s *State) Overloaded(k int) bool { return s.pressure[k] > 0 }

// Excess returns processor k's load of a resource less its capacity.
func (s *State) Excess(k, resource int) int64 { return s.over[k*s.Resources+resource] }

// AddedPenalty returns the penalty that one more unit of the module would add on processor k.
func (s *State) AddedPenalty(module, k int) float64 {
	return s.pressureAfter(k, s.Demand(module, k), s.nothing) - s.pressure[k]
}

// Pretend adds the load of a unit of the module to processor k (by 1) or takes
// it off (by -1), and returns the change in penalty. It lets a search plan a
// large move; all pretence must be taken back before the state is used otherwise.
func (s *State) Pretend(module, k int, by int64) float64 {
	before := s.pressure[k]
	s.addLoad(module, k, by)
	return s.pressure[k] - before
}

func (s *State) addLoad(module, k int, sign int64) {
	if k == Unplaced {
		return
	}
	for r, amount := range s.Demand(module, k) {
		s.over[k*s.Resources+r] += sign * amount
	}
	s.updatePressure(k)
}

func (s *State) updatePressure(k int) {
	if s.pressure[k] > 0 {
		s.overloaded--
	}
	if s.pressure[k] = s.pressureAfter(k, s.nothing, s.nothing); s.pressure[k] > 0 {
		s.overloaded++
	}
}

// pressureAfter returns processor k's penalty once one demand has come and another gone.
func (s *State) pressureAfter(k int, coming, going []int64) (pressure float64) {
	first := k * len(coming)
	for r, amount := range coming {
		pressure += float64(s.weight[first+r] * float64(max(s.over[first+r]+amount-going[r], 0)))
	}
	return pressure
}

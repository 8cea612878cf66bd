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

package place

const (
	// leastSharpening is how much finer new ticks must be for still finer ones to be tried.
	leastSharpening = 16
	// leastRestart is the share of the budget that makes a new start worth its while.
	leastRestart = 0.05
)

// sharpen runs a method so that it sees small costs beside enormous ones, such as
// volumes of 1 and 1e15, that no grid of ticks holds at once. An answer that avoids
// the enormous ones ends the method. It then goes on from there on a finer grid,
// where they are cut down to what is enough to rule them out.
func (s *search) sharpen(method func(*search)) {
	ceiling := 0.0
	// A far cheaper answer may allow finer ticks where the last one did not.
	mayGain := func() bool { return s.blind > 0 || !s.cost.Exact && leastSharpening*s.objective < ceiling }
	for method(s); mayGain() && s.best != nil && !s.settled() && s.run.Left() > leastRestart; method(s) {
		ceiling = s.objective
		finer := s.compileUnder(ceiling)
		if leastSharpening*finer.extent.cost > s.extent.cost {
			finer.blind = 0
		}
		s.compiled, s.hint = finer, convert[int32](s.best)
	}
}

// blinded reports whether the ticks are too coarse to improve the best answer by.
func (s *search) blinded() bool { return s.blind > 0 && s.cutoff() <= s.blind }

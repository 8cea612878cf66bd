package model

// Rules restricts where units go, and charges for moving them.
type Rules struct {
	// Apart and Together hold sets whose units are all in different groups, or all in one.
	Apart, Together []Set
	// Spreads holds sets of one module each.
	Spreads []Spread
	// Current holds, by module, the processors of the replicas that run today.
	Current  [][]int
	MoveCost []int64 // by module
	MaxMoves int64
}

// Set is some modules, and the groups of processors that a rule on them counts in.
type Set struct {
	Modules []int
	Grouping
}

// Spread limits the difference between a module's counts in its eligible groups.
type Spread struct {
	Set
	Skew, Eligible int
}

// setCounts counts the units of each set by group.
type setCounts struct {
	sets   []Set
	setsOf [][]int32 // by module
	held   counter[int32]
}

func newSetCounts(m *Model, sets []Set) setCounts {
	c, groups := setCounts{sets: sets, setsOf: make([][]int32, m.Modules())}, 0
	for index, set := range sets {
		groups = max(groups, set.Count)
		for _, module := range set.Modules {
			c.setsOf[module] = append(c.setsOf[module], int32(index))
		}
	}
	c.held = newCounter[int32](len(sets), groups)
	return c
}

// others changes a set's count in the group of processor k, and returns how
// many units are there beside the one that comes or goes.
func (c *setCounts) others(set int32, k int, by int64) int64 {
	return c.held.add(int(set), c.sets[set].Of[k], by) + min(by, 0)
}

// apartCounts has an excess of the pairs of a set's units that share a group.
type apartCounts struct{ setCounts }

func (t *apartCounts) count(s *State, module, k int, by int64) {
	for _, set := range t.setsOf[module] {
		s.excess[apartRule] += by * t.others(set, k, by)
	}
}

// togetherCounts has an excess of the pairs of a set's units in different groups.
type togetherCounts struct {
	setCounts
	placed []int64 // by set
}

func (t *togetherCounts) count(s *State, module, k int, by int64) {
	for _, set := range t.setsOf[module] {
		s.excess[togetherRule] += by * (t.placed[set] + min(by, 0) - t.others(set, k, by))
		t.placed[set] += by
	}
}

// spreadCounts has an excess of how far each pair of groups differs beyond the skew.
type spreadCounts struct {
	setCounts
	// above[set][c] is the number of groups that hold more than c units.
	above [][]int64
}

func newSpreadCounts(m *Model) *spreadCounts {
	t, sets := &spreadCounts{}, make([]Set, len(m.Spreads))
	for index, spread := range m.Spreads {
		sets[index] = spread.Set
		t.above = append(t.above, make([]int64, m.Replicas(spread.Modules[0])))
	}
	t.setCounts = newSetCounts(m, sets)
	return t
}

func (t *spreadCounts) count(s *State, module, k int, by int64) {
	for _, set := range t.setsOf[module] {
		spread, above, others := &s.Spreads[set], t.above[set], int(t.others(set, k, by))
		// Count as if the unit were arriving: it widens the gap to the groups far
		// below, and narrows that to those far above.
		above[others] += min(by, 0)
		var change int64
		if low := others - spread.Skew; low >= 0 {
			change = int64(spread.Eligible) - above[low]
			if spread.Skew == 0 {
				change-- // its own group
			}
		}
		if high := others + spread.Skew; high < len(above) {
			change -= above[high]
		}
		above[others] += max(by, 0)
		s.excess[spreadRule] += by * change
	}
}

// moveCounts counts the running replicas that must leave their processors.
// Replicas are alike, so only a module's count on each processor matters.
type moveCounts struct {
	surplus counter[int32] // by module and processor: units less running replicas
	// strays counts, by module, the units where no replica runs, less the replicas that are new.
	strays []int64
}

// Moved returns how many running replicas must leave their processors.
func (s *State) Moved() int64 { return s.moves }

func newMoveCounts(m *Model) *moveCounts {
	t := &moveCounts{surplus: newCounter[int32](m.Modules(), m.Processors), strays: make([]int64, m.Modules())}
	for module, processors := range m.Current {
		t.strays[module] = -int64(max(m.Replicas(module)-len(processors), 0))
		for _, k := range processors {
			t.surplus.add(module, k, -1)
		}
	}
	return t
}

func (t *moveCounts) count(s *State, module, k int, by int64) {
	if len(s.Current[module]) == 0 || t.surplus.add(module, k, by)+min(by, 0) < 0 {
		return
	}
	moved := max(t.strays[module]+by, 0) - max(t.strays[module], 0)
	t.strays[module] += by
	s.moves += moved
	s.rising += moved * s.MoveCost[module]
	s.excess[movesRule] = max(s.moves-s.MaxMoves, 0)
}

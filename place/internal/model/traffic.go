package model

// linkLoads sums the volume from each processor to each other one.
type linkLoads struct{ load counter[int64] }

func (t *linkLoads) count(s *State, module, k int, by int64) {
	sent, got := s.arcValues(s.sent, module), s.arcValues(s.got, module)
	for a, j := range s.Neighbours(module) {
		for _, l := range s.At[s.First[j]:s.First[j+1]] {
			if l != Unplaced && int(l) != k {
				t.add(s, k, int(l), by*sent[a])
				t.add(s, int(l), k, by*got[a])
			}
		}
		s.work += 3 * termWork * s.Replicas(int(j))
	}
}

func (t *linkLoads) add(s *State, from, to int, volume int64) {
	if volume != 0 {
		over := t.load.add(from, to, volume) - s.LinkCapacity(from, to)
		s.excess[linkRule] += max(over+volume, 0) - max(over, 0)
	}
}

// ByTiers returns a model with the same costs that, on a hierarchy, finds them
// from the counts of replicas in each group. A move then takes no update of a
// table, but [State.CostOn] no longer sees the edges, so it is of no use for bounds.
func (m *Model) ByTiers() *Model {
	if m.Tiers == nil || m.tables != nil || m.even != nil {
		return m
	}
	counted := *m
	counted.even, counted.out = m.out, nil
	counted.tabled, counted.denseOut, counted.selfPaired = false, nil, nil
	return &counted
}

// tierTraffic charges the edges that are counted by tiers. Each starts with all its
// pairs at the widest distance. A tier saves, on the pairs that stay inside its
// groups, the step from its distance down to that of the next tier.
type tierTraffic struct {
	held   []counter[int32] // by tier: units by group and module
	saving []int64          // by tier
}

func newTierTraffic(s *State) *tierTraffic {
	t := &tierTraffic{}
	for level, tier := range s.Tiers {
		t.held, t.saving = append(t.held, newCounter[int32](tier.Count, s.Modules())), append(t.saving, tier.Distance)
		if level > 0 {
			t.saving[level-1] -= tier.Distance
		}
	}
	for i := range s.Modules() {
		for a, j := range s.Neighbours(i) {
			pairs := int64(s.Replicas(i)) * int64(s.Partners(i, int(j)))
			if int(j) == i {
				pairs /= 2
			}
			for _, weights := range [2][]int64{s.local, s.even} {
				if weights != nil && i <= int(j) {
					s.falling += s.arcValues(weights, i)[a] * pairs * s.Tiers[0].Distance
				}
			}
		}
	}
	return t
}

func (t *tierTraffic) count(s *State, module, k int, by int64) {
	for level := range t.held {
		s.falling -= t.gain(s, level, module, s.Tiers[level].Of[k], by)
	}
}

// gain changes a module's count in one group of a tier, and returns the cost that this saves.
func (t *tierTraffic) gain(s *State, level, module, group int, by int64) (gained int64) {
	local, even, neighbours := s.arcValues(s.local, module), s.arcValues(s.even, module), s.Neighbours(module)
	replicas, held := int64(s.Replicas(module)), &t.held[level]
	before := held.add(group, module, by)
	for a, j := range neighbours {
		theirs := held.at(group, int(j))
		switch {
		case even != nil && int(j) == module:
			gained += even[a] * (by * (before + theirs - 1) / 2)
		case theirs == 0:
			continue
		case even != nil:
			gained += even[a] * by * theirs
		}
		if local != nil {
			partners := int64(s.Replicas(int(j)))
			gained += local[a] * (min((before+by)*partners, theirs*replicas) - min(before*partners, theirs*replicas))
		}
	}
	s.work += termWork * (2 + len(neighbours)/2)
	return gained * t.saving[level]
}

// weigh returns the change in cost that the transfers would make.
func (t *tierTraffic) weigh(s *State, transfers []Transfer) (change int64) {
	for level, tier := range s.Tiers {
		for _, transfer := range transfers {
			if module, from, to := s.ModuleOf(int(transfer.Unit)), tier.Of[s.At[transfer.Unit]], tier.Of[transfer.To]; from != to {
				change -= t.gain(s, level, module, from, -int64(transfer.Count)) + t.gain(s, level, module, to, int64(transfer.Count))
			}
		}
		for _, transfer := range transfers {
			module := s.ModuleOf(int(transfer.Unit))
			t.held[level].add(tier.Of[s.At[transfer.Unit]], module, int64(transfer.Count))
			t.held[level].add(tier.Of[transfer.To], module, -int64(transfer.Count))
		}
	}
	return change
}

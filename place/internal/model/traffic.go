package model

// linkLoads sums the volume from each processor to each other one.
type linkLoads struct{ load counter }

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

// localTraffic charges locally routed edges. Each starts with all its pairs at
// the widest distance. A tier saves, on the pairs that can stay inside its
// groups, the step from its distance down to that of the next tier.
type localTraffic struct {
	held   []counter // by tier: units by group and module
	saving []int64   // by tier
}

func newLocalTraffic(s *State) *localTraffic {
	t := &localTraffic{}
	for level, tier := range s.Tiers {
		t.held, t.saving = append(t.held, newCounter(tier.Count, s.Modules())), append(t.saving, tier.Distance)
		if level > 0 {
			t.saving[level-1] -= tier.Distance
		}
	}
	for i := range s.Modules() {
		for a, weight := range s.arcValues(s.local, i) {
			if j := int(s.Neighbours(i)[a]); i < j {
				s.falling += weight * int64(s.Replicas(i)*s.Replicas(j)) * s.Tiers[0].Distance
			}
		}
	}
	return t
}

func (t *localTraffic) count(s *State, module, k int, by int64) {
	weights, replicas := s.arcValues(s.local, module), int64(s.Replicas(module))
	for level := range t.held {
		held, group := &t.held[level], s.Tiers[level].Of[k]
		before, gained := held.add(group, module, by), int64(0)
		for a, j := range s.Neighbours(module) {
			if theirs := held.at(group, int(j)) * replicas; theirs > 0 {
				partners := int64(s.Replicas(int(j)))
				gained += weights[a] * (min((before+by)*partners, theirs) - min(before*partners, theirs))
			}
		}
		s.falling -= gained * t.saving[level]
		s.work += termWork * len(weights)
	}
}

package model

import "github.com/placespan/placespan/internal/rng"

// RandomProcessor returns one of the processors that can run task v, each as likely as the others.
func (m *Model) RandomProcessor(v int32, r *rng.Rand) int32 {
	if pins := m.pinsOf(v); len(pins) > 0 {
		return pins[r.IntN(len(pins))]
	}
	if q := int32(r.IntN(m.Processors)); m.Duration(v, q) < Never {
		return q
	}
	chosen, seen := int32(0), 0
	for class, duration := range m.Durations(v) {
		if members := m.Members.Of(int32(class)); duration < Never {
			seen += len(members)
			if k := r.IntN(seen); k < len(members) {
				chosen = members[k]
			}
		}
	}
	return chosen
}

// Allocate gives each task its processor in wanted, which may be nil, or a
// random one where that is [Anywhere] or cannot run it.
func (m *Model) Allocate(where, wanted []int32, r *rng.Rand) {
	for v := range int32(m.Tasks) {
		if wanted != nil && wanted[v] != Anywhere && m.CanRun(v, wanted[v]) {
			where[v] = wanted[v]
		} else {
			where[v] = m.RandomProcessor(v, r)
		}
	}
}

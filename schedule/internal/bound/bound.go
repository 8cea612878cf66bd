// Package bound proves makespans that no schedule can beat.
//
// Every task has a head, which must pass before it starts, and a tail, which
// must follow its finish. Chains of tasks and the transfers that they cannot
// avoid give those; the work that the processors must get through between
// heads and tails gives the rest.
package bound

import (
	"slices"

	"github.com/placespan/placespan/schedule/internal/model"
)

// Quick returns the longest chain of least durations, or the total work over
// the capacity for it, whichever is more. It takes linear time.
func Quick(m *model.Model) model.Time {
	bound := model.Time(0)
	for v, remaining := range m.Forward.Remaining() {
		bound = max(bound, m.Forward.Release[v]+m.Shortest[v]+remaining)
	}
	for _, p := range pools(m, 0) {
		bound = max(bound, p.total())
	}
	return bound
}

// Windows is what the full bound found out.
type Windows struct {
	Bound      model.Time
	Head, Tail []model.Time
}

// fullWork is about the most work that each refinement of Full may take. A
// problem too large for one goes without it.
const fullWork = 20_000_000

// Work estimates what Full takes on a model, in a meter's units.
func Work(m *model.Model) int { return (600*m.Tasks + 60*m.Edges()) * m.Classes }

// Full returns the best bound that takes no search.
func Full(m *model.Model) Windows {
	pools := pools(m, min(pricingRounds, fullWork/(4*m.Tasks*m.Classes*max(1, len(m.Resources)))))
	heads, tails := earliest(m, m.Forward, pools), earliest(m, m.Backward, pools)
	w := Windows{Bound: packing(m), Head: make([]model.Time, m.Tasks), Tail: make([]model.Time, m.Tasks)}
	for v := range int32(m.Tasks) {
		through := model.Never
		for site, q := range heads.sites {
			through = min(through, heads.of(v)[site]+m.Duration(v, q)+tails.of(v)[site])
		}
		w.Bound, w.Head[v], w.Tail[v] = max(w.Bound, through), slices.Min(heads.of(v)), slices.Min(tails.of(v))
	}
	for _, p := range append(pools, specialPools(m)...) {
		w.Bound = max(w.Bound, p.total(), p.between(w.Head, w.Tail), p.between(w.Tail, w.Head))
	}
	return w
}

// packing uses that, of the k x processors + 1 longest tasks, some processor runs k + 1.
func packing(m *model.Model) model.Time {
	if m.Shared() {
		return 0
	}
	durations := slices.Clone(m.Shortest)
	slices.Sort(durations)
	for v := 1; v < len(durations); v++ {
		durations[v] += durations[v-1]
	}
	bound := model.Time(0)
	for k := 1; k*m.Processors+1 < m.Tasks; k++ {
		shortest := m.Tasks - (k*m.Processors + 1)
		bound = max(bound, durations[shortest+k]-durations[shortest-1])
	}
	return bound
}

package exact

import (
	"slices"

	"github.com/placespan/placespan/schedule/internal/model"
)

// twins holds, for each task and each processor, those that can trade places with it, itself included.
type twins struct{ ofTask, ofProcessor []set }

func findTwins(m *model.Model) twins {
	return twins{
		ofTask:      alike(m.Tasks, func(u, v int32) bool { return sameTask(m, u, v) }),
		ofProcessor: alike(m.Processors, func(p, q int32) bool { return sameProcessor(m, p, q) }),
	}
}

func alike(count int, same func(a, b int32) bool) []set {
	sets := make([]set, count)
	for a := range int32(count) {
		if sets[a] != 0 {
			continue
		}
		group := only(a)
		for b := a + 1; int(b) < count; b++ {
			if sets[b] == 0 && same(a, b) {
				group |= only(b)
			}
		}
		for s := group; s != 0; s = s.rest() {
			sets[s.first()] = group
		}
	}
	return sets
}

func sameTask(m *model.Model, u, v int32) bool {
	d := m.Forward
	return slices.Equal(m.Durations(u), m.Durations(v)) && d.Release[u] == d.Release[v] &&
		sameArcs(d.In.Of(u), d.In.Of(v)) && sameArcs(d.Out.Of(u), d.Out.Of(v)) &&
		!slices.ContainsFunc(m.Resources, func(r model.Resource) bool { return r.Demand[u] != r.Demand[v] })
}

func sameArcs(a, b []model.Arc) bool {
	return len(a) == len(b) && !slices.ContainsFunc(a, func(arc model.Arc) bool { return !slices.Contains(b, arc) })
}

func sameProcessor(m *model.Model, p, q int32) bool {
	d := m.Forward
	for other := range int32(m.Processors) {
		if other != p && other != q && (d.Link(p, other) != d.Link(q, other) || d.Link(other, p) != d.Link(other, q)) {
			return false
		}
	}
	return m.Class[p] == m.Class[q] && d.Link(p, q) == d.Link(q, p)
}

package model

import "github.com/placespan/placespan/internal/graph"

// Reduced returns the model without the edges whose worst delay another path
// always covers. Both have the same schedules. It takes tasks x edges steps.
func (m *Model) Reduced() *Model {
	d := m.Forward
	// between[u] is the longest run of tasks strictly between u and the task in
	// hand, or -1 if u does not lead to it; detour[u] is that over two edges or more.
	between, detour := make([]Time, m.Tasks), make([]Time, m.Tasks)
	inputs := graph.NewLists[Arc](m.Tasks, m.Edges())
	position := make([]int, m.Tasks)
	for i, v := range m.Backward.Order {
		position[v] = i
	}
	for v := range int32(m.Tasks) {
		if len(d.In.Of(v)) > 1 {
			m.detoursTo(v, m.Backward.Order[position[v]+1:], between, detour)
		}
		for _, arc := range d.In.Of(v) {
			if len(d.In.Of(v)) == 1 || arc.Delay(m.Network.Farthest) > detour[arc.Task] {
				inputs.Append(arc)
			}
		}
		inputs.Close()
	}
	reduced := *m
	reduced.connect(inputs, d.Order, d.Release, m.Backward.Release, d.table, m.Backward.table)
	return &reduced
}

func (m *Model) detoursTo(v int32, earlier []int32, between, detour []Time) {
	for _, u := range earlier {
		between[u], detour[u] = -1, -1
	}
	for _, arc := range m.Forward.In.Of(v) {
		between[arc.Task] = 0
	}
	for _, u := range earlier {
		if length := max(between[u], detour[u]); length >= 0 {
			for _, arc := range m.Forward.In.Of(u) {
				detour[arc.Task] = max(detour[arc.Task], length+m.Shortest[u])
			}
		}
	}
}

package qlearning

import "math"

// table holds Q. State 0 is the start, and 1 + u x actions + k follows placing
// unit u on processor k.
type table struct {
	actions int
	values  []float64
	tops    []top
}

// top caches the maximum of a state's values, so that most steps scan nothing.
type top struct {
	value float64
	// action is the first that has the value, and ties counts all that do. It is
	// 0 in a state that was never visited, whose values are not yet written.
	action, ties int32
}

// Cells returns the size of the table for a problem.
func Cells(units, processors int) float64 {
	return (1 + float64(float64(units-1)*float64(processors))) * float64(processors)
}

func newTable(units, actions int, initial float64) table {
	states := 1 + (units-1)*actions
	t := table{actions: actions, values: make([]float64, states*actions), tops: make([]top, states)}
	for state := range t.tops {
		t.tops[state].value = initial
	}
	return t
}

func (t *table) after(unit, k int) int { return 1 + unit*t.actions + k }

func (t *table) row(state int) []float64 { return t.values[state*t.actions:][:t.actions] }

// open writes the initial values of a state: -Inf for the actions that are not
// among the choices, unless those are nil.
func (t *table) open(state int, choices []int32) {
	row, initial := t.row(state), t.tops[state].value
	rest := initial
	if choices != nil {
		rest = math.Inf(-1)
	}
	for action := range row {
		row[action] = rest
	}
	for _, action := range choices {
		row[action] = initial
	}
	t.tops[state] = topOf(row)
}

// set overwrites a value, keeps the top true, and returns how many values it read.
func (t *table) set(state, action int, value float64) (scanned int) {
	row, best := t.row(state), &t.tops[state]
	old := row[action]
	row[action] = value
	switch {
	case value > best.value:
		*best = top{value, int32(action), 1}
	case value == old || value < best.value && old < best.value:
	default:
		*best = topOf(row)
		return len(row)
	}
	return 0
}

func topOf(row []float64) top {
	best := top{value: math.Inf(-1)}
	for action, value := range row {
		switch {
		case value < best.value:
		case value > best.value:
			best = top{value, int32(action), 1}
		default:
			best.ties++
		}
	}
	return best
}

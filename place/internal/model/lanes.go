package model

import "github.com/placespan/placespan/internal/simd"

// lanes is an array of costs or distances, of int32 where the data proves that
// enough and otherwise of int64. Exactly one of its slices is set.
type lanes struct {
	narrow []int32
	wide   []int64
}

func (m *Model) newLanes(size int) lanes {
	if m.wide {
		return lanes{wide: make([]int64, size)}
	}
	return lanes{narrow: make([]int32, size)}
}

func (l *lanes) exists() bool { return l.narrow != nil || l.wide != nil }

func (l *lanes) at(i int) int64 {
	if l.wide == nil {
		return int64(l.narrow[i])
	}
	return l.wide[i]
}

func (l *lanes) set(i int, value int64) {
	if l.wide == nil {
		l.narrow[i] = int32(value)
	} else {
		l.wide[i] = value
	}
}

// addDifference adds, to the n lanes from at, those of source from plus less those from minus.
func (l *lanes) addDifference(at, n int, source *lanes, plus, minus int) {
	if l.wide == nil {
		simd.AddDifference32(l.narrow[at:at+n], source.narrow[plus:], source.narrow[minus:])
	} else {
		simd.AddDifference64(l.wide[at:at+n], source.wide[plus:], source.wide[minus:])
	}
}

func (l *lanes) addScaledRows(change *lanes, rows []int32, weights []int64) {
	if l.wide == nil {
		simd.AddScaledRows32(l.narrow, change.narrow, rows, weights)
	} else {
		simd.AddScaledRows64(l.wide, change.wide, rows, weights)
	}
}

func (l *lanes) clear() {
	clear(l.narrow)
	clear(l.wide)
}

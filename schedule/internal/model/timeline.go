package model

import "slices"

// timeline is the idle time of a processor that runs one task at a time.
type timeline struct {
	// end is when the last task finishes.
	end Time
	// No gap is longer than longest.
	longest Time
	// gaps are the idle spans before end, in order.
	gaps []span
}

type span struct{ from, to Time }

// maxGaps bounds the cost of a look at one processor. Past it, the shorter gaps
// are given up as lost.
const maxGaps = 1024

func (t *timeline) reset() { t.end, t.longest, t.gaps = 0, 0, t.gaps[:0] }

// earliest returns the first start from ready on with room for the duration,
// and its gap, which is len(t.gaps) after the last task.
func (t *timeline) earliest(ready, duration Time) (start Time, gap int) {
	gaps := t.gaps
	if duration > t.longest || gaps[len(gaps)-1].to < ready+duration {
		return max(ready, t.end), len(gaps)
	}
	first, longest := t.firstEndingFrom(ready+duration), Time(0)
	for i := first; i < len(gaps); i++ {
		if start := max(ready, gaps[i].from); start+duration <= gaps[i].to {
			return start, i
		}
		longest = max(longest, gaps[i].to-gaps[i].from)
	}
	if first == 0 {
		t.longest = longest
	}
	return t.end, len(gaps)
}

// firstEndingFrom gallops from the back, where the answer usually is. The last gap must qualify.
func (t *timeline) firstEndingFrom(moment Time) int {
	high, stride := len(t.gaps)-1, 1
	for ; high >= stride && t.gaps[high-stride].to >= moment; stride *= 2 {
		high -= stride
	}
	for stride /= 2; stride > 0; stride /= 2 {
		if high >= stride && t.gaps[high-stride].to >= moment {
			high -= stride
		}
	}
	return high
}

// occupy takes the room that earliest found. It keeps no gap shorter than useful.
func (t *timeline) occupy(start, finish Time, gap int, useful Time) {
	if gap == len(t.gaps) {
		if idle := start - t.end; idle >= useful {
			t.gaps, t.longest = append(t.gaps, span{t.end, start}), max(t.longest, idle)
		}
		t.end = finish
	} else {
		t.split(gap, start, finish, useful)
	}
	if len(t.gaps) > maxGaps {
		t.forgetShortGaps()
	}
}

func (t *timeline) split(gap int, start, finish, useful Time) {
	before, after := span{t.gaps[gap].from, start}, span{finish, t.gaps[gap].to}
	switch keepBefore, keepAfter := start-before.from >= useful, after.to-finish >= useful; {
	case keepBefore && keepAfter:
		t.gaps[gap] = after
		t.gaps = slices.Insert(t.gaps, gap, before)
	case keepBefore:
		t.gaps[gap] = before
	case keepAfter:
		t.gaps[gap] = after
	default:
		if t.gaps = append(t.gaps[:gap], t.gaps[gap+1:]...); len(t.gaps) == 0 {
			t.longest = 0
		}
	}
}

// forgetShortGaps keeps the newest quarter of the gaps, and the longer of each pair of the rest.
func (t *timeline) forgetShortGaps() {
	const old = maxGaps * 3 / 4
	for i := 0; i < old; i += 2 {
		longer := t.gaps[i]
		if other := t.gaps[i+1]; other.to-other.from > longer.to-longer.from {
			longer = other
		}
		t.gaps[i/2] = longer
	}
	t.gaps = slices.Delete(t.gaps, old/2, old)
}

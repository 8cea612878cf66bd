package schedule

import (
	"cmp"
	"slices"
)

// Explanation says what limits a schedule, and what would shorten it.
type Explanation struct {
	Makespan float64
	// Chain leads from time 0 to the task that ends last, each task through the
	// input that reached it last. Its links add up to the makespan.
	Chain []Link
	// Packed is the makespan if every task keeps its processor and its turn,
	// and starts as early as it can. Only needless idle time makes it the shorter.
	Packed float64
	// Speedups lists the tasks that could shorten Packed alone, the most first.
	Speedups []Speedup
}

// LinkKind says how a stretch of a chain is spent.
type LinkKind string

// The kinds of link, in the order in which a task meets them.
const (
	Release  LinkKind = "release"  // the task may not start yet
	Transfer LinkKind = "transfer" // its data is on the way
	Wait     LinkKind = "wait"     // it is ready, and other tasks have their turn on its processor
	Idle     LinkKind = "idle"     // nothing keeps it from starting
	Work     LinkKind = "work"     // it runs
)

// Link is a stretch of time that a task spends running, or not yet running.
// Only Work may have no length.
type Link struct {
	Kind LinkKind
	Task int
	// Other sent the data of a Transfer, or was the last to hold the processor
	// in a Wait. Otherwise it is [NoTask].
	Other      int
	Start, End float64
}

// Length returns how long the link lasts.
func (l Link) Length() float64 { return l.End - l.Start }

// Total returns the time that the chain spends in links of one kind.
func (e *Explanation) Total(kind LinkKind) float64 {
	total := 0.0
	for _, link := range e.Chain {
		if link.Kind == kind {
			total += link.Length()
		}
	}
	return total
}

// Speedup says that each unit cut from a task's Time comes off the makespan, up
// to Gain. If that is less than Time, another chain then takes over.
type Speedup struct {
	Task       int
	Time, Gain float64
}

// Explain says what limits a schedule, which any tool may have made. Its errors are those of [Check].
func Explain(p *Problem, slots []Slot) (*Explanation, error) {
	r, makespan, err := replayValid(p, slots)
	if err != nil {
		return nil, err
	}
	e := &Explanation{Makespan: makespan, Packed: r.packed(makespan), Speedups: r.speedups()}
	holders := r.holders()
	for v := slices.IndexFunc(slots, func(s Slot) bool { return s.End == makespan }); v != NoTask; {
		links, source := r.account(v, holders[v])
		slices.Reverse(links)
		e.Chain, v = append(e.Chain, links...), source
	}
	slices.Reverse(e.Chain)
	return e, nil
}

func replayValid(p *Problem, slots []Slot) (r *replay, makespan float64, err error) {
	in, err := prepare(p)
	if err != nil {
		return nil, 0, err
	}
	if makespan, err = in.check(slots); err != nil {
		return nil, 0, err
	}
	return in.replay(slots, NoTask), makespan, nil
}

// packed returns the replay's makespan, or the schedule's if only rounding parts them.
func (r *replay) packed(makespan float64) float64 {
	if notAfter(makespan, r.makespan) {
		return makespan
	}
	return r.makespan
}

// gap returns how much later b is than a, and 0 if only rounding parts them.
func gap(a, b float64) float64 {
	if notAfter(a, b) && notAfter(b, a) {
		return 0
	}
	return b - a
}

// holders returns, for each task, the last to end of those whose room it takes.
func (r *replay) holders() []int {
	holders := slices.Repeat([]int{NoTask}, len(r.slots))
	for _, rooms := range r.rooms {
		for _, of := range rooms {
			for _, h := range of.handovers {
				if h.from != NoTask && h.to != NoTask && (holders[h.to] == NoTask || r.slots[h.from].End > r.slots[holders[h.to]].End) {
					holders[h.to] = int(h.from)
				}
			}
		}
	}
	return holders
}

// account splits the time up to a task's end into links. They begin at the end
// of source, whose data came last, or at 0 if source is NoTask.
func (r *replay) account(v, holder int) (links []Link, source int) {
	slot, source := r.slots[v], NoTask
	now, ready, kind := 0.0, r.Tasks[v].Release, Release
	for _, input := range r.inputs.Of(int32(v)) {
		if arrival := r.arrival(input, r.slots, slot.Processor); arrival > ready || arrival == ready && source == NoTask {
			now, ready, kind, source = r.slots[input.from].End, arrival, Transfer, int(input.from)
		}
	}
	spend := func(kind LinkKind, other int, until float64) {
		if notAfter(slot.Start, until) {
			until = slot.Start
		}
		if gap(now, until) > 0 {
			links, now = append(links, Link{kind, v, other, now, until}), until
		}
	}
	spend(kind, source, ready)
	if holder != NoTask {
		spend(Wait, holder, r.slots[holder].End)
	}
	spend(Idle, NoTask, slot.Start)
	return append(links, Link{Work, v, NoTask, min(now, slot.End), slot.End}), source
}

// speedups looks along one longest path, since no other task can help alone.
// A task there gains until the longest path around it takes over.
func (r *replay) speedups() []Speedup {
	var path []int32
	for v := int32(slices.Index(r.finish, r.makespan)); v != NoTask; _, v = r.start(v) {
		path = append(path, v)
	}
	slices.Reverse(path)
	// before[i] counts the path's tasks whose turn is before i.
	before := make([]int, len(r.turns)+1)
	for i, v := range r.turns {
		if before[i+1] = before[i]; before[i] < len(path) && path[before[i]] == v {
			before[i+1]++
		}
	}
	around := make(rangeMaxima, 2*len(path))
	for i, v := range r.turns {
		around.raise(0, before[i], r.Tasks[v].Release+r.tail[v])
		around.raise(before[i+1], len(path), r.finish[v])
		for _, a := range r.arcs.Of(v) {
			around.raise(before[r.turn[a.from]+1], before[i], r.finish[a.from]+a.delay+r.tail[v])
		}
	}
	var speedups []Speedup
	for i, v := range path {
		gain := gap(around.at(i), r.makespan)
		if notAfter(r.times[v], gain) {
			gain = r.times[v]
		}
		if gain > 0 {
			speedups = append(speedups, Speedup{int(v), r.times[v], gain})
		}
	}
	slices.SortStableFunc(speedups, func(a, b Speedup) int { return cmp.Compare(b.Gain, a.Gain) })
	return speedups
}

// rangeMaxima is a segment tree, with its leaves in the second half.
type rangeMaxima []float64

// raise lifts the values from low up to, but not including, high.
func (t rangeMaxima) raise(low, high int, value float64) {
	for low, high = low+len(t)/2, high+len(t)/2; low < high; low, high = (low+1)/2, high/2 {
		if low%2 == 1 {
			t[low] = max(t[low], value)
		}
		if high%2 == 1 {
			t[high-1] = max(t[high-1], value)
		}
	}
}

func (t rangeMaxima) at(i int) (value float64) {
	for i += len(t) / 2; i > 0; i /= 2 {
		value = max(value, t[i])
	}
	return value
}

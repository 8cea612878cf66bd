package schedule

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/decimal"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/solve"
)

// maxScanned keeps the search for a turn to about a second. Up to 11,000 tasks, every turn is tried.
const maxScanned = 1 << 27

// sumRounding lets amounts such as 0.1 and 0.3 cover 0.4, without exact sums in the search for a turn.
const sumRounding = 1e-14

// mover puts the absent task of a replay back in, on any processor.
type mover struct {
	*replay
	outputs []output
	// The task may go in before any turn from firstTurn to lastTurn.
	firstTurn, lastTurn int32
}

type output struct {
	to     int32
	volume float64
}

func (in *instance) mover(slots []Slot, task int32) *mover {
	m := &mover{replay: in.replay(slots, task), lastTurn: int32(len(slots))}
	for v := range in.inputs.Vertices() {
		for _, input := range in.inputs.Of(v) {
			if input.from == task {
				m.outputs, m.lastTurn = append(m.outputs, output{v, input.volume}), min(m.lastTurn, m.turn[v])
			} else if v == task {
				m.firstTurn = max(m.firstTurn, m.turn[input.from]+1)
			}
		}
	}
	return m
}

func (m *mover) obstacles(q int) (found []solve.Obstacle) {
	task, processors := &m.Tasks[m.absent], m.Platform.Processors
	if m.forbids(task, q) {
		return []solve.Obstacle{{Rule: "allowed", Message: fmt.Sprintf("task %q is not allowed on %q", task.Name, processors[q].Name)}}
	}
	for i := range m.rooms[q] {
		of := &m.rooms[q][i]
		if need := m.need(m.absent, q, of); need > of.capacity && m.time(task, q) > 0 {
			found = append(found, solve.Obstacle{Rule: "capacity", Resource: of.resource, Excess: decimal.Difference(need, of.capacity),
				Message: fmt.Sprintf("task %q needs %s of %q, and %q has %s", task.Name, unit.FormatAmount(need), of.resource, processors[q].Name, unit.FormatAmount(of.capacity))})
		}
	}
	if _, _, cutOff := m.reach(q); cutOff != NoTask {
		found = append(found, solve.Obstacle{Rule: "route", Message: fmt.Sprintf("no route joins %q to task %q on %q",
			processors[q].Name, m.Tasks[cutOff].Name, processors[m.slots[cutOff].Processor].Name)})
	}
	return found
}

// reach returns when the task's data would be on q, and how long the work that
// needs its own would take after it. cutOff is a neighbour without a route, or NoTask.
func (m *mover) reach(q int) (ready, after float64, cutOff int32) {
	ready = m.Tasks[m.absent].Release
	for _, input := range m.inputs.Of(m.absent) {
		if ready = max(ready, m.finish[input.from]+m.delay(input.volume, m.slots[input.from].Processor, q)); math.IsInf(ready, 1) {
			return 0, 0, input.from
		}
	}
	for _, out := range m.outputs {
		if after = max(after, m.delay(out.volume, q, m.slots[out.to].Processor)+m.tail[out.to]); math.IsInf(after, 1) {
			return 0, 0, out.to
		}
	}
	return ready, after, NoTask
}

// opening is a handover that the task could come in the middle of.
type opening struct {
	handover
	// It is open before the turns from first to last.
	first, last  int32
	ready, after float64
}

// insertion is a way to fit the task in, by borrowing the room of some handovers.
type insertion struct {
	makespan float64
	borrowed []handover
}

// insert finds the task a turn on q. No path that avoids the task changes, so
// the makespan is the replay's or that of the longest path through the task.
func (m *mover) insert(q int) insertion {
	ready, after, _ := m.reach(q)
	time := m.time(&m.Tasks[m.absent], q)
	if time == 0 {
		return insertion{makespan: max(m.makespan, ready+after)}
	}
	openings := make([][]opening, len(m.rooms[q]))
	for i, of := range m.rooms[q] {
		openings[i] = m.openings(of.handovers, ready, after)
	}
	best := insertion{makespan: math.Inf(1)}
	var borrowed []handover
	for _, turn := range m.turnsToTry(q) {
		start, rest := ready, after
		borrowed = borrowed[:0]
		for i := range openings {
			wanted := float64(m.need(m.absent, q, &m.rooms[q][i]) * (1 - sumRounding))
			for j := 0; j < len(openings[i]) && wanted > 0; j++ {
				if o := &openings[i][j]; o.first <= turn && turn <= o.last {
					wanted, start, rest = wanted-o.amount, max(start, o.ready), max(rest, o.after)
					borrowed = append(borrowed, o.handover)
				}
			}
		}
		if makespan := max(m.makespan, start+time+rest); makespan < best.makespan {
			best = insertion{makespan, append(best.borrowed[:0], borrowed...)}
		}
	}
	return best
}

// openings puts first the handovers that would delay the task least, and then those that it would delay least.
func (m *mover) openings(handovers []handover, ready, after float64) []opening {
	var openings []opening
	for _, h := range handovers {
		o := opening{handover: h, last: int32(len(m.turns)), ready: ready, after: after}
		if h.from != NoTask {
			o.first, o.ready = m.turn[h.from]+1, max(ready, m.finish[h.from])
		}
		if h.to != NoTask {
			o.last, o.after = m.turn[h.to], max(after, m.tail[h.to])
		}
		if o.first <= m.lastTurn && m.firstTurn <= o.last {
			openings = append(openings, o)
		}
	}
	slices.SortStableFunc(openings, func(a, b opening) int {
		return cmp.Or(cmp.Compare(a.ready, b.ready), cmp.Compare(a.after, b.after))
	})
	return openings
}

func (m *mover) turnsToTry(q int) []int32 {
	lane := m.lanes.Of(int32(q))
	byTurn := func(v, turn int32) int { return int(m.turn[v] - turn) }
	first, _ := slices.BinarySearchFunc(lane, m.firstTurn, byTurn)
	last, _ := slices.BinarySearchFunc(lane, m.lastTurn, byTurn)
	turns := []int32{m.lastTurn}
	for i := first; i < last; i += 1 + (last-first)/(maxScanned/len(m.turns)) {
		turns = append(turns, m.turn[lane[i]])
	}
	return turns
}

package schedule

import (
	"cmp"
	"slices"

	"github.com/placespan/placespan/solve"
)

// TaskExplanation says why one task runs when and where it does.
type TaskExplanation struct {
	// Makespan and Packed are those of the [Explanation].
	Makespan, Packed float64
	// Slack is how much later the task could end, delaying those behind it, within the makespan.
	Slack float64
	// Gain is the most that speeding up this task alone takes off Packed.
	Gain float64
	// Links lead to the task's end, from the end of its last input or from 0.
	Links []Link
	// Inputs lists the tasks that it waits for, the last to arrive first.
	Inputs []Arrival
	// Alternatives lists the other processors: the best first, and those that a rule forbids last.
	Alternatives []Alternative
	// Untried counts the processors that Alternatives leaves out. It is 0 unless
	// the task's edges times the processors run to tens of millions.
	Untried int
}

// Arrival says when a task's output is there for the one that waits for it.
type Arrival struct {
	Task int
	At   float64
}

// Alternative is what becomes of a schedule if one task alone changes processor.
// The task takes the best turn found there, and all others keep theirs.
type Alternative struct {
	Processor int
	// Change is the new makespan less the packed one. It is 0 if there are Obstacles.
	Change    float64
	Obstacles []solve.Obstacle
}

// maxRoutes keeps a task with very many edges from taking more than about a second.
const maxRoutes = 1 << 25

// ExplainTask says why a task runs when and where it does. Its errors are those of [Check].
func ExplainTask(p *Problem, slots []Slot, task int) (*TaskExplanation, error) {
	if task < 0 || task >= len(p.Tasks) {
		return nil, solve.Inputf("there is no task %d; give one from 0 to %d", task, len(p.Tasks)-1)
	}
	r, makespan, err := replayValid(p, slots)
	if err != nil {
		return nil, err
	}
	slot := slots[task]
	e := &TaskExplanation{Makespan: makespan, Packed: r.packed(makespan), Slack: max(0, gap(slot.Start+r.tail[task], makespan))}
	e.Links, _ = r.account(task, r.holders()[task])
	for _, speedup := range r.speedups() {
		if speedup.Task == task {
			e.Gain = speedup.Gain
		}
	}
	for _, input := range r.inputs.Of(int32(task)) {
		e.Inputs = append(e.Inputs, Arrival{int(input.from), r.arrival(input, slots, slot.Processor)})
	}
	slices.SortStableFunc(e.Inputs, func(a, b Arrival) int { return cmp.Compare(b.At, a.At) })

	m := r.mover(slots, int32(task))
	routes := 0
	for q := range p.Platform.Processors {
		switch {
		case q == slot.Processor:
		case routes > maxRoutes:
			e.Untried++
		default:
			routes += len(e.Inputs) + len(m.outputs)
			alternative := Alternative{Processor: q, Obstacles: m.obstacles(q)}
			if alternative.Obstacles == nil {
				alternative.Change = gap(e.Packed, m.insert(q).makespan)
			}
			e.Alternatives = append(e.Alternatives, alternative)
		}
	}
	slices.SortStableFunc(e.Alternatives, func(a, b Alternative) int {
		return cmp.Or(len(a.Obstacles)-len(b.Obstacles), cmp.Compare(a.Change, b.Change))
	})
	return e, nil
}

package schedule

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/decimal"
	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/internal/keysort"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/solve"
)

// Check returns the makespan of a schedule with one slot for each task. If the
// schedule breaks a rule of the problem, the error is a [*solve.InvalidAnswer].
//
// Times are compared to within [solve.Tolerance], and demands exactly.
func Check(p *Problem, slots []Slot) (makespan float64, err error) {
	in, err := prepare(p)
	if err != nil {
		return 0, err
	}
	return in.check(slots)
}

type checker struct {
	*instance
	slots  []Slot
	faults solve.InvalidAnswer
	// activity limits the tolerance, or with Unix times as releases it would hide whole tasks.
	activity float64
}

func (in *instance) check(slots []Slot) (makespan float64, err error) {
	c := checker{instance: in, slots: slots}
	if len(slots) != len(in.Tasks) {
		c.faults.Addf("the schedule has %d slots for %d tasks", len(slots), len(in.Tasks))
		return 0, c.faults.Err()
	}
	for v, slot := range slots {
		if slot.Processor < 0 || slot.Processor >= len(in.Platform.Processors) {
			c.faults.Addf("task %q is on processor %d, which does not exist", in.Tasks[v].Name, slot.Processor)
		} else if !(slot.Start >= 0 && slot.End >= slot.Start) || math.IsInf(slot.End, 0) {
			c.faults.Addf("task %q runs from %s to %s, which is no span of time", in.Tasks[v].Name, unit.Format(slot.Start), unit.Format(slot.End))
		}
		makespan = max(makespan, slot.End)
	}
	if c.faults.Count > 0 {
		return 0, c.faults.Err()
	}
	c.activity = c.totalActivity()
	for v := range slots {
		c.checkSlot(v)
		c.checkInputs(v)
	}
	c.checkProcessors()
	return makespan, c.faults.Err()
}

// lastDigits is the relative error of a few roundings of a float64.
const lastDigits = 0x1p-48

func notAfter(a, b float64) bool { return a <= b*(1+solve.Tolerance) }

// notAfter is stricter than the function where a schedule is mostly waiting.
func (c *checker) notAfter(a, b float64) bool {
	return a <= b+max(solve.Tolerance*min(b, c.activity), lastDigits*b)
}

// totalActivity sums the lengths of all slots and transfers.
func (c *checker) totalActivity() (total float64) {
	for v, slot := range c.slots {
		total += slot.End - slot.Start
		for _, input := range c.inputs.Of(int32(v)) {
			total += c.delay(input.volume, c.slots[input.from].Processor, slot.Processor)
		}
	}
	return total
}

func (s Slot) occupies() bool { return !notAfter(s.End, s.Start) }

// arrival returns when an input reaches processor q, which is +Inf without a route.
func (in *instance) arrival(i input, slots []Slot, q int) float64 {
	return slots[i.from].End + in.delay(i.volume, slots[i.from].Processor, q)
}

func (in *instance) forbids(task *Task, q int) bool {
	return in.time(task, q) == Forbidden || task.Allowed != nil && !slices.Contains(task.Allowed, q)
}

func (c *checker) checkSlot(v int) {
	task, slot := &c.Tasks[v], c.slots[v]
	time, processor := c.time(task, slot.Processor), c.Platform.Processors[slot.Processor].Name
	switch {
	case c.forbids(task, slot.Processor):
		c.faults.Addf("task %q is not allowed on %q", task.Name, processor)
	case !c.notAfter(slot.Start+time, slot.End) || !c.notAfter(slot.End, slot.Start+time):
		c.faults.Addf("task %q runs from %s to %s, but takes %s on %q", task.Name, unit.Format(slot.Start), unit.Format(slot.End), unit.Format(time), processor)
	case !c.notAfter(task.Release, slot.Start):
		c.faults.Addf("task %q starts at %s, before its release at %s", task.Name, unit.Format(slot.Start), unit.Format(task.Release))
	}
}

func (c *checker) checkInputs(v int) {
	slot, processors := c.slots[v], c.Platform.Processors
	for _, input := range c.inputs.Of(int32(v)) {
		source := c.slots[input.from]
		switch arrival := c.arrival(input, c.slots, slot.Processor); {
		case math.IsInf(arrival, 1):
			c.faults.Addf("task %q on %q needs data from %q on %q, and no route joins them",
				c.Tasks[v].Name, processors[slot.Processor].Name, c.Tasks[input.from].Name, processors[source.Processor].Name)
		case !c.notAfter(arrival, slot.Start):
			c.faults.Addf("task %q starts at %s, but must wait for %q until %s",
				c.Tasks[v].Name, unit.Format(slot.Start), c.Tasks[input.from].Name, unit.Format(arrival))
		}
	}
}

func (c *checker) checkProcessors() {
	starts, ends := make([]int64, len(c.slots)), make([]int64, len(c.slots))
	for v, slot := range c.slots {
		starts[v], ends[v] = keysort.FloatKey(slot.Start), keysort.FloatKey(slot.End)
	}
	occupants := graph.Group(len(c.Platform.Processors), func(yield func(int32, int32) bool) {
		for v, slot := range c.slots {
			if !c.notAfter(slot.End, slot.Start) {
				yield(int32(slot.Processor), int32(v))
			}
		}
	})
	var sorter keysort.Sorter
	for q, processor := range c.Platform.Processors {
		byStart := occupants.Of(int32(q))
		sorter.Sort(byStart, starts)
		if len(processor.Capacity) == 0 {
			c.checkOneAtATime(q, byStart)
			continue
		}
		byEnd := slices.Clone(byStart)
		sorter.Sort(byEnd, ends)
		for _, resource := range c.resources {
			c.checkCapacity(q, resource, byStart, byEnd)
		}
	}
}

func (c *checker) checkOneAtATime(q int, byStart []int32) {
	running := int32(-1)
	for _, v := range byStart {
		if running >= 0 && !c.notAfter(c.slots[running].End, c.slots[v].Start) {
			c.faults.Addf("tasks %q and %q both run on %q at %s",
				c.Tasks[running].Name, c.Tasks[v].Name, c.Platform.Processors[q].Name, unit.Format(c.slots[v].Start))
		}
		if running < 0 || c.slots[v].End > c.slots[running].End {
			running = v
		}
	}
}

func (c *checker) checkCapacity(q int, resource string, byStart, byEnd []int32) {
	processor := &c.Platform.Processors[q]
	capacity := processor.Capacity[resource]
	var held decimal.Sum
	for _, v := range byStart {
		for ; c.notAfter(c.slots[byEnd[0]].End, c.slots[v].Start); byEnd = byEnd[1:] {
			held.Add(-c.Tasks[byEnd[0]].Holds(resource, processor.Capacity))
		}
		demand := c.Tasks[v].Holds(resource, processor.Capacity)
		if held.Add(demand); demand > 0 && held.Exceeds(capacity) {
			c.faults.Addf("when task %q starts at %s, %q holds %s of %q, over its capacity of %s",
				c.Tasks[v].Name, unit.Format(c.slots[v].Start), processor.Name, unit.FormatAmount(held.Float64()), resource, unit.FormatAmount(capacity))
		}
	}
}

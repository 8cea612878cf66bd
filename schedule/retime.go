package schedule

import (
	"slices"

	"github.com/placespan/placespan/internal/keysort"
	"github.com/placespan/placespan/schedule/internal/model"
)

// retime turns a schedule in ticks into one in the user's numbers. Two tasks
// that did not overlap on a processor still do not, so its capacities hold
// however the times were rounded.
func (in *instance) retime(m *model.Model, s *model.Schedule) []Slot {
	slots := make([]Slot, len(in.Tasks))
	ends := make([]model.Time, len(slots))
	for v, q := range s.Where {
		ends[v] = s.Start[v] + m.Duration(int32(v), q)
	}
	if m.Grid.Exact {
		for v, q := range s.Where {
			slots[v] = Slot{Processor: int(q), Start: m.Grid.Value(s.Start[v]), End: m.Grid.Value(ends[v])}
		}
		return slots
	}
	var sorter keysort.Sorter
	byStart := slices.Clone(in.order)
	sorter.Sort(byStart, s.Start)
	byEnd := slices.DeleteFunc(slices.Clone(byStart), func(v int32) bool { return ends[v] == s.Start[v] })
	sorter.Sort(byEnd, ends)

	// vacated is, for each processor, when the tasks that have ended in ticks end in real time.
	vacated := make([]float64, len(in.Platform.Processors))
	for _, v := range byStart {
		for ; len(byEnd) > 0 && ends[byEnd[0]] <= s.Start[v]; byEnd = byEnd[1:] {
			ended := slots[byEnd[0]]
			vacated[ended.Processor] = max(vacated[ended.Processor], ended.End)
		}
		task, q := &in.Tasks[v], int(s.Where[v])
		start := task.Release
		for _, input := range in.inputs.Of(v) {
			start = max(start, in.arrival(input, slots, q))
		}
		time := in.time(task, q)
		if time > 0 {
			start = max(start, vacated[q])
		}
		slots[v] = Slot{Processor: q, Start: start, End: start + time}
	}
	return slots
}

// adopt turns slots, valid or not, into a valid schedule in ticks that keeps
// their processors and their order wherever it can.
func adopt(m *model.Model, slots []Slot) *model.Schedule {
	where := make([]int32, len(slots))
	for v, slot := range slots {
		where[v] = model.Anywhere
		if slot.Processor >= 0 && slot.Processor < m.Processors {
			where[v] = int32(slot.Processor)
		}
	}
	b := model.NewBuilder(m)
	b.Build(m.Forward, b.Prioritize(m.Forward, startKeys(slots)), where)
	return b.Schedule()
}

func startKeys(slots []Slot) []int64 {
	keys := make([]int64, len(slots))
	for v, slot := range slots {
		keys[v] = keysort.FloatKey(slot.Start)
	}
	return keys
}

// packed returns the schedule with each task as early as its turn on its processor allows.
func packed(m *model.Model, s *model.Schedule) *model.Schedule {
	if !s.Late {
		return s
	}
	b := model.NewBuilder(m)
	if b.Build(m.Forward, b.Prioritize(m.Forward, slices.Clone(s.Start)), s.Where) > s.Makespan {
		return s // only a very large one, on which the builder cuts corners
	}
	return b.Schedule()
}

package format

import (
	"cmp"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// maxHints limits the searches for a nearest name, each of which reads all names.
const maxHints = 3

// Bind matches the entries to p by name, in any order. Missing, repeated and
// unknown ones give a [*solve.InvalidAnswer]; whether the rest keep the rules is
// for Check to say. The outcome is what the file claims: an objective that it
// does not state is +Inf, and a bound 0. A sweep has its points, but no Problem or Result.
func (s *StoredResult) Bind(p *Problem) (*Result, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	b := binder{processors: names.Of("processor", p.Platform().Processors, func(p *platform.Processor) string { return p.Name })}
	r := &Result{Outcome: s.outcome, ProblemHash: s.ProblemHash, Sweep: s.sweep.answer(), Jitter: s.jitter}
	if s.stats != nil {
		r.Curve = s.stats.Curve
	}
	r.Status = cmp.Or(r.Status, solve.Feasible)
	switch _, list := p.kind(); {
	case len(s.entries) == 0 && p.Entries() > 0:
		b.faults.Addf("the result holds no answer")
	case s.list == solve.Modules && list == solve.Tasks:
		return nil, &solve.InputError{File: s.file, Message: "the result has no starts, as if it placed modules, and the problem has tasks; give each task a start"}
	case s.list != list && len(s.entries) > 0:
		return nil, &solve.InputError{File: s.file, Message: "the result lists " + string(s.list) + ", and the problem has " + string(list) + "; give the result of this problem"}
	case p.Schedule != nil:
		r.Slots = b.slots(p.Schedule, s.entries)
	default:
		r.Processors = b.placement(p.Place, s.entries)
	}
	if err := b.faults.Err(); err != nil {
		return nil, err
	}
	return r, nil
}

type binder struct {
	processors *names.Index
	faults     solve.InvalidAnswer
}

// find reports a name that is not in the index.
func (b *binder) find(index *names.Index, name string) (int, bool) {
	number, found := index.Find(name)
	switch {
	case found:
	case b.faults.Count < maxHints:
		b.faults.Addf("%s", index.Unknown(name))
	default:
		b.faults.Addf("unknown name %q", name)
	}
	return number, found
}

func (b *binder) slots(p *schedule.Problem, entries []storedEntry) []schedule.Slot {
	tasks := names.Of("task", p.Tasks, func(t *schedule.Task) string { return t.Name })
	slots, bound := make([]schedule.Slot, len(p.Tasks)), make([]bool, len(p.Tasks))
	for _, e := range entries {
		i, found := b.find(tasks, e.name)
		if !found {
			continue
		}
		if bound[i] {
			b.faults.Addf("task %q is listed twice", e.name)
		}
		k, found := b.find(b.processors, e.processor)
		if found && !e.hasEnd {
			e.end = e.start
			// Where the task cannot run, that is for Check to report.
			if time := p.Tasks[i].TimeOn(&p.Platform, k); time != schedule.Forbidden {
				e.end += time
			}
		}
		slots[i], bound[i] = schedule.Slot{Processor: k, Start: e.start, End: e.end}, true
	}
	for i := range p.Tasks {
		if !bound[i] {
			b.faults.Addf("task %q is missing", p.Tasks[i].Name)
		}
	}
	return slots
}

// placement lets entries without a replica's number fill the places that the others leave.
func (b *binder) placement(p *place.Problem, entries []storedEntry) []int {
	modules := names.Of("module", p.Modules, func(m *place.Module) string { return m.Name })
	first := make([]int, len(p.Modules)+1)
	for i := range p.Modules {
		first[i+1] = first[i] + p.Modules[i].Count()
	}
	processors, bound := make([]int, first[len(p.Modules)]), make([]bool, first[len(p.Modules)])
	free := make([]int, len(p.Modules))
	bind := func(e storedEntry) {
		i, found := b.find(modules, e.name)
		if !found {
			return
		}
		own := bound[first[i]:first[i+1]]
		if !e.hasReplica {
			for free[i] < len(own)-1 && own[free[i]] {
				free[i]++
			}
			e.replica = free[i]
		}
		switch {
		case e.replica >= len(own):
			b.faults.Addf("module %q has no replica %d; its last is %d", e.name, e.replica, len(own)-1)
		case own[e.replica]:
			b.faults.Addf("replica %d of module %q is listed twice", e.replica, e.name)
		default:
			processors[first[i]+e.replica], _ = b.find(b.processors, e.processor)
			own[e.replica] = true
		}
	}
	for _, numbered := range []bool{true, false} {
		for _, e := range entries {
			if e.hasReplica == numbered {
				bind(e)
			}
		}
	}
	for i, replica := range (&Problem{Place: p}).replicas() {
		if !bound[i] {
			b.faults.Addf("replica %d of module %q is missing", replica.number, replica.module)
		}
	}
	return processors
}

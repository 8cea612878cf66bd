package schedule

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// eachExplained visits random valid schedules. Every other one has needless idle time.
func eachExplained(t *testing.T, visit func(t *testing.T, r *replay, e *Explanation, padded bool)) {
	for seed := range uint64(500) {
		random := rng.New(seed, 20)
		p := randomProblem(&random, 1+random.IntN(14), 1+random.IntN(4))
		slots, _ := Naive(p)
		if slots == nil {
			continue
		}
		padded := seed%2 == 1
		for v, slot := range slots {
			if padded {
				slots[v].Start = 1.5*slot.Start + slot.End/2
				slots[v].End = slots[v].Start + (slot.End - slot.Start)
			}
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			e, err := Explain(p, slots)
			if err != nil {
				t.Fatal(err)
			}
			r, _, _ := replayValid(p, slots)
			visit(t, r, e, padded)
		})
	}
}

// relaxed times a problem's tasks on the given processors, by its edges and some
// handovers alone, and returns the makespan that Check gives that schedule.
func relaxed(t *testing.T, p *Problem, slots []Slot, handovers []handover) float64 {
	t.Helper()
	in, err := prepare(p)
	if err != nil {
		t.Fatal(err)
	}
	timed := make([]Slot, len(slots))
	for range len(slots) + 1 {
		for v, slot := range slots {
			start := p.Tasks[v].Release
			for _, input := range in.inputs.Of(int32(v)) {
				start = max(start, timed[input.from].End+in.delay(input.volume, slots[input.from].Processor, slot.Processor))
			}
			for _, h := range handovers {
				if int(h.to) == v && h.from != NoTask {
					start = max(start, timed[h.from].End)
				}
			}
			timed[v] = Slot{slot.Processor, start, start + in.time(&p.Tasks[v], slot.Processor)}
		}
	}
	makespan, err := Check(p, timed)
	if err != nil {
		t.Fatal(err)
	}
	return makespan
}

func (r *replay) allHandovers() (all []handover) {
	for _, of := range slices.Concat(r.rooms...) {
		all = append(all, of.handovers...)
	}
	return all
}

func withTask(p *Problem, v int, change func(*Task)) *Problem {
	changed := *p
	changed.Tasks = slices.Clone(p.Tasks)
	change(&changed.Tasks[v])
	return &changed
}

func wantNear(t *testing.T, what string, got, want, scale float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-8*scale) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestChainAddsUpToTheMakespan(t *testing.T) {
	eachExplained(t, func(t *testing.T, r *replay, e *Explanation, padded bool) {
		now := 0.0
		for _, link := range e.Chain {
			wantNear(t, "a link's start", link.Start, now, e.Makespan)
			now += link.Length()
			switch slot := r.slots[link.Task]; link.Kind {
			case Wait:
				if holder := r.slots[link.Other]; holder.Processor != slot.Processor || gap(holder.End, link.End) != 0 {
					t.Errorf("%+v did not hold up %+v", holder, link)
				}
			case Work:
				wantNear(t, "work", link.Length(), slot.End-slot.Start, e.Makespan)
			case Idle:
				if !padded {
					t.Errorf("a packed schedule has %+v", link)
				}
			}
		}
		wantNear(t, "the chain", now, e.Makespan, e.Makespan)
		wantNear(t, "packed", e.Packed, relaxed(t, r.Problem, r.slots, r.allHandovers()), e.Makespan)
	})
}

func TestGainAndSlackHoldUnderCheck(t *testing.T) {
	eachExplained(t, func(t *testing.T, r *replay, e *Explanation, _ bool) {
		for v, slot := range r.slots {
			found, err := ExplainTask(r.Problem, r.slots, v)
			if err != nil {
				t.Fatal(err)
			}
			instant := withTask(r.Problem, v, func(task *Task) { task.Work, task.Time = 0, nil })
			wantNear(t, "gain", found.Gain, e.Packed-relaxed(t, instant, r.slots, r.allHandovers()), e.Makespan)
			// Once its slack is spent, the task decides the makespan.
			late := withTask(r.Problem, v, func(task *Task) { task.Release = slot.Start + found.Slack })
			wantNear(t, "the makespan without slack", relaxed(t, late, r.slots, r.allHandovers()), e.Makespan, e.Makespan)
		}
	})
}

func TestAlternativesHoldUnderCheck(t *testing.T) {
	eachExplained(t, func(t *testing.T, r *replay, e *Explanation, _ bool) {
		for v := range r.slots {
			found, _ := ExplainTask(r.Problem, r.slots, v)
			if len(found.Alternatives) != len(r.rooms)-1 {
				t.Fatalf("%d alternatives on %d processors", len(found.Alternatives), len(r.rooms))
			}
			m := r.mover(r.slots, int32(v))
			for _, a := range found.Alternatives {
				moved := slices.Clone(r.slots)
				moved[v].Processor = a.Processor
				if a.Obstacles != nil {
					if _, err := Check(r.Problem, serial(r.instance, moved)); err == nil {
						t.Errorf("task %d can run despite %+v", v, a)
					}
					continue
				}
				handovers := m.allHandovers()
				for _, h := range m.insert(a.Processor).borrowed {
					handovers = append(handovers, handover{from: h.from, to: int32(v)}, handover{from: int32(v), to: h.to})
				}
				wantNear(t, "the change", a.Change, relaxed(t, r.Problem, moved, handovers)-e.Packed, e.Makespan)
			}
		}
	})
}

// serial runs one task after another, which is valid if any timing on these processors is.
func serial(in *instance, slots []Slot) []Slot {
	now := 0.0
	for _, v := range in.order {
		q := slots[v].Processor
		now = max(now, in.Tasks[v].Release)
		for _, input := range in.inputs.Of(v) {
			now = max(now, in.arrival(input, slots, q))
		}
		slots[v] = Slot{q, now, now + in.time(&in.Tasks[v], q)}
		now = slots[v].End
	}
	return slots
}

func TestExplainRefusesWhatCheckRefuses(t *testing.T) {
	p := &Problem{Platform: platform.Platform{Processors: platform.Numbered(1)}, Tasks: []Task{{Name: "a", Work: 2}}}
	if _, err := Explain(p, []Slot{{0, 0, 1}}); !errors.As(err, new(*solve.InvalidAnswer)) {
		t.Errorf("a short slot gave %v", err)
	}
	if _, err := ExplainTask(p, []Slot{{0, 0, 2}}, 1); !errors.As(err, new(*solve.InputError)) {
		t.Errorf("an unknown task gave %v", err)
	}
}

// BenchmarkExplain explains a million tasks, each of which needs two of the layer before.
func BenchmarkExplain(b *testing.B) {
	const tasks, width = 1_000_000, 1000
	for name, capacity := range map[string]platform.Resources{"one at a time": nil, "capacities": {Cores: 16, "memory": 2.5}} {
		random := rng.New(1, 21)
		p := &Problem{Platform: platform.Platform{Processors: platform.Numbered(64)}}
		for q := range p.Platform.Processors {
			p.Platform.Processors[q].Capacity = capacity
		}
		demands := []platform.Resources{{"memory": 0.1}, {"memory": 0.3}}
		for v := range tasks {
			p.Tasks = append(p.Tasks, Task{Name: fmt.Sprint(v), Work: float64(1 + random.IntN(99)), Demand: demands[v%2]})
			for edge := 0; edge < 2 && v >= width; edge++ {
				p.Edges = append(p.Edges, Edge{From: v - v%width - 1 - random.IntN(width), To: v, Volume: 5})
			}
		}
		slots, _ := Naive(p)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Explain(p, slots); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(name+" by name", func(b *testing.B) {
			for b.Loop() {
				if _, err := ExplainTask(p, slots, tasks/2); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

package schedule

import (
	"fmt"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/platform"
)

// randomProblem mixes every feature of the model, in whole numbers or in awkward fractions.
func randomProblem(r *rng.Rand, tasks, processors int) *Problem {
	scale := []float64{1, 1, 0.1, 1.0 / 3, 1e12}[r.IntN(5)]
	amount := func(limit int) float64 { return float64(r.IntN(limit+1)) * scale }
	p := &Problem{Platform: randomPlatform(r, processors, amount)}
	unrelated, restricted, released, density := r.Chance(0.3), r.Chance(0.2), r.Chance(0.2), r.Float64()*4/float64(tasks)
	for v := range tasks {
		task := Task{Name: fmt.Sprint("t", v), Work: amount(6)}
		if unrelated {
			task.Work = 0
			for range processors {
				task.Time = append(task.Time, amount(6))
			}
		}
		if restricted && r.Chance(0.5) {
			task.Allowed = []int{r.IntN(processors), r.IntN(processors)}
		}
		if released && r.Chance(0.5) {
			task.Release = amount(8)
		}
		if slices.Contains(p.Platform.ResourceNames(), "memory") && r.Chance(0.7) {
			task.Demand = platform.Resources{"memory": float64(r.IntN(4)) / 10}
		}
		p.Tasks = append(p.Tasks, task)
	}
	number := make([]int, tasks)
	for v := range number {
		number[v] = v
	}
	rng.Shuffle(r, number)
	for to := range tasks {
		for from := range to {
			for r.Chance(min(density, 0.5)) {
				p.Edges = append(p.Edges, Edge{From: number[from], To: number[to], Volume: amount(4)})
			}
		}
	}
	return p
}

func randomPlatform(r *rng.Rand, count int, amount func(int) float64) platform.Platform {
	p := platform.Platform{Processors: platform.Numbered(count)}
	unequal, shared := r.Chance(0.3), r.Chance(0.3)
	for q := range p.Processors {
		if unequal {
			p.Processors[q].Speed = float64(1 + r.IntN(3))
		}
		if shared && (q == 0 || r.Chance(0.6)) {
			p.Processors[q].Capacity = platform.Resources{"memory": float64(2+r.IntN(4)) / 10}
			if q == 0 || r.Chance(0.8) {
				p.Processors[q].Capacity[Cores] = float64(1 + r.IntN(3))
			}
		}
	}
	switch r.IntN(6) {
	case 0:
		p.Network.Topology = []string{"ring", "star"}[r.IntN(2)]
	case 1:
		for range count {
			row := make([]float64, count)
			for to := range row {
				row[to] = float64(r.IntN(4))
			}
			p.Network.Distance = append(p.Network.Distance, row)
		}
	case 2:
		p.Network.Links = []platform.Link{}
		for q := 1; q < count; q++ {
			if r.Chance(0.5) {
				p.Network.Links = append(p.Network.Links, platform.Link{Between: [2]int{r.IntN(q), q}, Bandwidth: 2})
			}
		}
	}
	if r.Chance(0.2) {
		p.Network.Latency = amount(2)
	}
	return p
}

// bruteForce tries every order of starts and every processor, in the user's
// numbers. It returns +Inf if there is no schedule.
func bruteForce(in *instance) float64 {
	b := brute{instance: in, slots: make([]Slot, len(in.Tasks)), placed: make([]bool, len(in.Tasks)), best: math.Inf(1)}
	b.extend(len(in.Tasks), 0, 0)
	return b.best
}

type brute struct {
	*instance
	slots  []Slot
	placed []bool
	best   float64
}

func (b *brute) extend(left int, lastStart, makespan float64) {
	if makespan >= b.best {
		return
	}
	if left == 0 {
		b.best = makespan
	}
	for v := range b.Tasks {
		if b.placed[v] || slices.ContainsFunc(b.inputs.Of(int32(v)), func(i input) bool { return !b.placed[i.from] }) {
			continue
		}
		for q := range b.Platform.Processors {
			if start := b.earliest(v, q, lastStart); !math.IsInf(start, 1) {
				b.slots[v], b.placed[v] = Slot{q, start, start + b.time(&b.Tasks[v], q)}, true
				b.extend(left-1, start, max(makespan, b.slots[v].End))
				b.placed[v] = false
			}
		}
	}
}

// earliest looks only at the moment of the start, since no placed task starts later.
func (b *brute) earliest(v, q int, lastStart float64) float64 {
	task := &b.Tasks[v]
	if task.Allowed != nil && !slices.Contains(task.Allowed, q) {
		return math.Inf(1)
	}
	start := max(lastStart, task.Release)
	for _, input := range b.inputs.Of(int32(v)) {
		start = max(start, b.slots[input.from].End+b.delay(input.volume, b.slots[input.from].Processor, q))
	}
	for b.time(task, q) > 0 && !math.IsInf(start, 1) {
		running, nextEnd := []int{v}, math.Inf(1)
		for u, slot := range b.slots {
			if b.placed[u] && slot.Processor == q && slot.End > start {
				running, nextEnd = append(running, u), min(nextEnd, slot.End)
			}
		}
		if b.fitTogether(running, b.Platform.Processors[q].Capacity) {
			break
		}
		start = nextEnd
	}
	return start
}

func (b *brute) fitTogether(tasks []int, capacity platform.Resources) bool {
	if capacity == nil {
		return len(tasks) == 1
	}
	for _, resource := range b.resources {
		held := 0.0
		for _, v := range tasks {
			held += b.Tasks[v].Holds(resource, capacity)
		}
		if held > capacity[resource]+1e-9 {
			return false
		}
	}
	return true
}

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
	switch r.IntN(7) {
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
	case 3:
		p.Network.Levels = []platform.Level{{Label: "rack", Distance: float64(r.IntN(4))}}
		for q := range p.Processors {
			p.Processors[q].Labels = map[string]string{"rack": fmt.Sprint(r.IntN(2))}
		}
	}
	if p.Network.Distance == nil && p.Network.Levels == nil && r.Chance(0.2) {
		p.Network.Bandwidth = float64(2 + r.IntN(2))
	}
	if r.Chance(0.2) {
		p.Network.Latency = amount(2)
	}
	return p
}

// distort scales each time and volume by one of a few factors that lie far apart.
func distort(r *rng.Rand, p *Problem) {
	families := [][]float64{{1, 1e-6, 86400}, {1, 1e9, 1e-3}, {1e80, 1e70}, {1, math.Pi, 1e-17}, {1, 1e15}, {1, 1e30}, {1, 0}}
	factors := families[r.IntN(len(families))]
	scale := func(value *float64) { *value *= factors[r.IntN(len(factors))] }
	for v := range p.Tasks {
		task := &p.Tasks[v]
		scale(&task.Work)
		scale(&task.Release)
		for q := range task.Time {
			scale(&task.Time[q])
		}
		if task.Demand != nil && r.Chance(0.5) {
			task.Demand[Cores] = []float64{0, 0.5, 1.0 / 3, math.Sqrt2 / 2, 2}[r.IntN(5)]
		}
	}
	for e := range p.Edges {
		scale(&p.Edges[e].Volume)
	}
}

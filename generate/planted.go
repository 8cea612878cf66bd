package generate

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// recentRounds is how far back a task looks for predecessors, in tasks for each
// processor. Nearer ones leave no time for transfers, and farther ones do not bind.
const recentRounds = 4

// Optimum is a schedule that none can beat.
type Optimum struct {
	Makespan float64
	Slots    []schedule.Slot
}

// Planted returns a graph on the given platform, built around a schedule that
// keeps every processor busy from start to finish, and that schedule. Volumes
// are drawn with a mean of ratio times a task's mean time, then cut to what the
// schedule has time to send. The tasks are shuffled.
//
// The processors must run one task at a time, and so have no capacities.
func Planted(tasks int, on platform.Platform, ratio float64, seed uint64) (*schedule.Problem, Optimum, error) {
	routes, err := on.Routes()
	processors := len(on.Processors)
	if err == nil && len(on.ResourceNames()) > 0 {
		err = solve.Inputf("an optimum is planted on processors that run one task at a time; give a platform without capacities")
	}
	g, err := newTaskGraph(float64(tasks), maxPredecessors*float64(tasks), err, atLeast("tasks", tasks, processors), checkRatio(ratio))
	if err != nil {
		return nil, Optimum{}, err
	}
	g.Platform = on
	r := newRand(seed)
	makespan := meanWeight * tasks / processors
	byEnd := fillProcessors(r, tasks, processors, makespan)
	order, taskOf := permutation(r, tasks)
	optimum := Optimum{Makespan: float64(makespan), Slots: make([]schedule.Slot, tasks)}
	var picks [maxPredecessors]int
	for v, rank := range order {
		slot := byEnd[rank]
		optimum.Slots[v] = slot
		g.task(shortProduct(slot.End-slot.Start, cmp.Or(on.Processors[slot.Processor].Speed, 1)))
		// Times are whole, so this counts the tasks that have ended by the start.
		ended, _ := slices.BinarySearchFunc(byEnd, slot.Start+1, func(s schedule.Slot, time float64) int { return cmp.Compare(s.End, time) })
		recent := min(ended, recentRounds*processors)
		for _, back := range drawDistinct(r, picks[:min(recent, maxPredecessors)], recent) {
			u := ended - 1 - back
			volume := min(shortProduct(drawWeight(r), ratio), sendable(routes, byEnd[u], slot))
			g.edge(taskOf[u], v, volume)
		}
	}
	return g.Problem, optimum, nil
}

// fillProcessors cuts each processor's time into slots of whole lengths, and
// returns them in order of their ends.
func fillProcessors(r *rng.Rand, tasks, processors, makespan int) []schedule.Slot {
	slots := make([]schedule.Slot, 0, tasks)
	for k := range processors {
		cuts, start := (tasks+k)/processors-1, 0
		for time := 1; time <= makespan; time++ {
			// Each remaining instant is equally likely to take one of the remaining cuts.
			if time == makespan || r.IntN(makespan-time) < cuts {
				slots = append(slots, schedule.Slot{Processor: k, Start: float64(start), End: float64(time)})
				cuts, start = cuts-1, time
			}
		}
	}
	slices.SortFunc(slots, func(a, b schedule.Slot) int { return cmp.Or(cmp.Compare(a.End, b.End), a.Processor-b.Processor) })
	return slots
}

// sendable returns the largest whole volume that gets from one slot to a later one in time.
func sendable(routes *platform.Routes, from, to schedule.Slot) float64 {
	if from.Processor == to.Processor {
		return math.Inf(1)
	}
	route := routes.Between(from.Processor, to.Processor)
	spare := to.Start - from.End - route.Latency
	if !route.Exists() || spare <= 0 {
		return 0
	}
	return math.Floor(spare / route.Distance)
}

// shortProduct multiplies a whole number by a decimal, so that 3 x 0.1 is 0.3.
func shortProduct(whole, decimal float64) float64 {
	product := whole * decimal
	if product != math.Trunc(product) {
		product, _ = strconv.ParseFloat(strconv.FormatFloat(product, 'e', 14, 64), 64)
	}
	return product
}

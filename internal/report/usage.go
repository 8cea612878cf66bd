package report

import (
	"slices"

	"github.com/placespan/placespan/schedule"
)

// maxPeriods limits a chart of use. Past it, use is averaged over equal periods.
const maxPeriods = 240

// usage returns the share in use over time of each resource, and of the processors that run one task at a time.
func usage(p *schedule.Problem, slots []schedule.Slot, makespan float64) []series {
	if makespan == 0 {
		return nil
	}
	processors, times := p.Platform.Processors, periods(slots, makespan)
	var all []series
	measure := func(name string, capacity func(k int) float64, demand func(task int) float64) {
		total := 0.0
		for k := range processors {
			total += capacity(k)
		}
		if total == 0 {
			return
		}
		held := make([]float64, len(times)-1)
		for task, slot := range slots {
			if capacity(slot.Processor) > 0 {
				hold(held, times, slot.Start, slot.End, demand(task)/total)
			}
		}
		line := series{Name: name}
		for i := range times {
			line.add(times[i], held[min(i, len(held)-1)])
		}
		all = append(all, line)
	}
	measure("processors", func(k int) float64 { return float64(1 - min(len(processors[k].Capacity), 1)) }, func(int) float64 { return 1 })
	for _, resource := range p.Platform.ResourceNames() {
		measure(resource, func(k int) float64 { return processors[k].Capacity[resource] }, func(task int) float64 {
			return p.Tasks[task].Holds(resource, processors[slots[task].Processor].Capacity)
		})
	}
	return all
}

// periods returns the times at which use changes, or equally spaced ones if those are too many.
func periods(slots []schedule.Slot, makespan float64) []float64 {
	times := []float64{0}
	for _, slot := range slots {
		times = append(times, slot.Start, slot.End)
	}
	slices.Sort(times)
	if times = slices.Compact(times); len(times) > maxPeriods+1 {
		return evenTimes(makespan, maxPeriods)
	}
	return times
}

func evenTimes(makespan float64, periods int) []float64 {
	times := make([]float64, periods+1)
	for i := range times {
		times[i] = makespan * float64(i) / float64(periods)
	}
	return times
}

// hold adds a task's share to the mean of each period that it overlaps.
func hold(held, times []float64, start, end, share float64) {
	after, _ := slices.BinarySearch(times, start)
	for i := max(after-1, 0); i < len(held) && times[i] < end; i++ {
		held[i] += share * (min(end, times[i+1]) - max(start, times[i])) / (times[i+1] - times[i])
	}
}

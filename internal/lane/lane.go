// Package lane sorts the tasks of a schedule into lanes, in which none overlap.
package lane

import (
	"cmp"
	"slices"

	"github.com/placespan/placespan/internal/keyheap"
	"github.com/placespan/placespan/internal/keysort"
	"github.com/placespan/placespan/schedule"
)

// Lane is tasks that follow one another on one processor.
type Lane []int

// Assign returns the lanes of each processor: as many as it runs tasks at once,
// and at least one. A task takes the first lane that is free. Tasks of no time take none.
func Assign(slots []schedule.Slot, processors int) [][]Lane {
	byProcessor := make([][]int, processors)
	for task, slot := range slots {
		if slot.End > slot.Start {
			byProcessor[slot.Processor] = append(byProcessor[slot.Processor], task)
		}
	}
	lanes := make([][]Lane, processors)
	for k, tasks := range byProcessor {
		slices.SortFunc(tasks, func(a, b int) int { return cmp.Or(cmp.Compare(slots[a].Start, slots[b].Start), a-b) })
		lanes[k] = spread(slots, tasks)
	}
	return lanes
}

// spread deals out tasks that come in order of start.
func spread(slots []schedule.Slot, tasks []int) []Lane {
	lanes := []Lane{nil}
	var busy, free keyheap.Heap
	free.Push(0, 0)
	for _, task := range tasks {
		for len(busy) > 0 && busy[0].Key <= keysort.FloatKey(slots[task].Start) {
			ended := busy.Pop().Index
			free.Push(int64(ended), ended)
		}
		taken := int32(len(lanes))
		if len(free) > 0 {
			taken = free.Pop().Index
		} else {
			lanes = append(lanes, nil)
		}
		lanes[taken] = append(lanes[taken], task)
		busy.Push(keysort.FloatKey(slots[task].End), taken)
	}
	return lanes
}

package schedule

import (
	"slices"

	"github.com/placespan/placespan/internal/decimal"
	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/internal/keysort"
)

// NoTask stands where a task's index would, if there is none.
const NoTask = -1

// handover is an amount of a resource that passes from one task to another on
// their processor. Room that is new, or never used again, has NoTask at one end.
type handover struct {
	from, to int32
	amount   float64
}

// room is a resource of one processor. Without capacities, a processor has one
// unnamed room, which any task fills.
type room struct {
	resource  string
	capacity  float64
	handovers []handover
}

// arc makes a task wait until so long after another has ended.
type arc struct {
	from  int32
	delay float64
}

// replay is a valid schedule as a graph of who waits for whom, for data or for
// room. Any times that respect the graph are a valid schedule too.
type replay struct {
	*instance
	slots []Slot
	// absent is a task that is left out with its edges, or NoTask.
	absent int32
	// turns lists the tasks by start, each after those that it waits for; turn is its inverse.
	turns, turn []int32
	// lanes lists, in turn, the tasks that occupy each processor.
	lanes graph.Lists[int32]
	rooms [][]room
	arcs  graph.Lists[arc]
	// finish is each task's earliest end, and tail the least time from its start to the end of all.
	times, finish, tail []float64
	makespan            float64
}

func (in *instance) replay(slots []Slot, absent int32) *replay {
	r := &replay{instance: in, slots: slots, absent: absent}
	r.takeTurns()
	r.shareRooms()
	r.arcs = graph.Group(len(slots), r.eachArc)
	r.run()
	return r
}

func (r *replay) takeTurns() {
	starts := startKeys(r.slots)
	for _, v := range r.order {
		for _, input := range r.inputs.Of(v) {
			starts[v] = max(starts[v], starts[input.from]) // Check lets a start be early by its tolerance
		}
	}
	r.turns, r.turn = slices.Clone(r.order), make([]int32, len(r.slots))
	new(keysort.Sorter).Sort(r.turns, starts)
	for i, v := range r.turns {
		r.turn[v] = int32(i)
	}
	r.lanes = graph.Group(len(r.Platform.Processors), func(yield func(int32, int32) bool) {
		for _, v := range r.turns {
			if v != r.absent && r.slots[v].occupies() {
				yield(int32(r.slots[v].Processor), v)
			}
		}
	})
}

func (r *replay) shareRooms() {
	ends := make([]int64, len(r.slots))
	for v, slot := range r.slots {
		ends[v] = keysort.FloatKey(slot.End)
	}
	var sorter keysort.Sorter
	r.rooms = make([][]room, len(r.Platform.Processors))
	for q, processor := range r.Platform.Processors {
		if len(processor.Capacity) == 0 {
			r.rooms[q] = []room{{capacity: 1}}
		} else {
			for _, resource := range r.resources {
				r.rooms[q] = append(r.rooms[q], room{resource: resource, capacity: processor.Capacity[resource]})
			}
		}
		byEnd := slices.Clone(r.lanes.Of(int32(q)))
		sorter.Sort(byEnd, ends)
		for i := range r.rooms[q] {
			r.handOver(q, &r.rooms[q][i], byEnd)
		}
	}
}

// need returns how much of a room of processor q a task holds.
func (r *replay) need(v int32, q int, of *room) float64 {
	if capacity := r.Platform.Processors[q].Capacity; len(capacity) > 0 {
		return r.Tasks[v].Holds(of.resource, capacity)
	}
	return 1
}

// handOver gives each task the room that has been free the longest, so that it
// waits for no task that it need not.
func (r *replay) handOver(q int, of *room, byEnd []int32) {
	giver, left := int32(NoTask), of.capacity
	pass := func(to int32, amount float64) {
		if amount > 0 {
			of.handovers = append(of.handovers, handover{giver, to, amount})
		}
	}
	for _, v := range r.lanes.Of(int32(q)) {
		wanted := r.need(v, q, of)
		for ; wanted > left && len(byEnd) > 0; byEnd = byEnd[1:] {
			pass(v, left)
			wanted, giver, left = decimal.Difference(wanted, left), byEnd[0], r.need(byEnd[0], q, of)
		}
		pass(v, wanted)
		left = decimal.Difference(left, wanted)
	}
	pass(NoTask, left)
	for _, giver = range byEnd {
		pass(NoTask, r.need(giver, q, of))
	}
}

func (r *replay) eachArc(yield func(int32, arc) bool) {
	for v := range r.inputs.Vertices() {
		for _, input := range r.inputs.Of(v) {
			if v != r.absent && input.from != r.absent {
				yield(v, arc{input.from, r.delay(input.volume, r.slots[input.from].Processor, r.slots[v].Processor)})
			}
		}
	}
	for _, rooms := range r.rooms {
		for _, of := range rooms {
			for _, h := range of.handovers {
				if h.from != NoTask && h.to != NoTask && r.turn[h.from] < r.turn[h.to] {
					yield(h.to, arc{from: h.from})
				}
			}
		}
	}
}

// run starts every task as early as the graph allows.
func (r *replay) run() {
	r.times, r.finish, r.tail = make([]float64, len(r.slots)), make([]float64, len(r.slots)), make([]float64, len(r.slots))
	for _, v := range r.turns {
		if v != r.absent {
			start, _ := r.start(v)
			r.times[v] = r.time(&r.Tasks[v], r.slots[v].Processor)
			r.finish[v] = start + r.times[v]
		}
	}
	r.makespan = slices.Max(r.finish)
	for _, v := range slices.Backward(r.turns) {
		r.tail[v] += r.times[v]
		for _, a := range r.arcs.Of(v) {
			r.tail[a.from] = max(r.tail[a.from], a.delay+r.tail[v])
		}
	}
}

// start returns a task's earliest start, and the task that sets it, if one does.
func (r *replay) start(v int32) (at float64, cause int32) {
	at, cause = r.Tasks[v].Release, NoTask
	for _, a := range r.arcs.Of(v) {
		if ready := r.finish[a.from] + a.delay; ready > at {
			at, cause = ready, a.from
		}
	}
	return at, cause
}

package model

import (
	"github.com/placespan/placespan/internal/keysort"
)

// Builder makes a schedule task by task, each after its predecessors, in either
// direction. It honours every rule of the model, and allocates nothing once warm.
// Each goroutine needs its own.
type Builder struct {
	// Where and Finish hold for the tasks committed since the last Reset.
	Where    []int32
	Finish   []Time
	Makespan Time
	// Work counts effort for a meter. The caller may clear it.
	Work int

	model     *Model
	direction *Direction
	timelines []timeline
	// profiles is nil unless the model is shared, and has no blocks for a processor that is not.
	profiles []profile
	need     []uint64
	// home is the island of each group of tasks, once one of them is committed.
	home []int32
	shortlist

	order  []int32
	sorter keysort.Sorter
}

// Offer is room for a task on a processor. It is good until the next Commit there.
type Offer struct {
	// Finish is Never or more if the task cannot go there.
	Start, Finish Time
	Processor     int32
	// at is a step of a profile or, in its offset, a gap of a timeline.
	at cursor
}

var noOffer = Offer{Start: Never, Finish: Never}

// NewBuilder returns a builder. Call Reset or Build first.
func NewBuilder(m *Model) *Builder {
	b := &Builder{
		Where: make([]int32, m.Tasks), Finish: make([]Time, m.Tasks), order: make([]int32, m.Tasks),
		model: m, timelines: make([]timeline, m.Processors), shortlist: newShortlist(m),
	}
	if m.Shared() {
		b.profiles, b.need = make([]profile, m.Processors), make([]uint64, m.packing.words)
	}
	if m.Islands != nil {
		b.home = make([]int32, m.Islands.Groups)
	}
	return b
}

// Reset empties the schedule.
func (b *Builder) Reset(d *Direction) {
	b.direction, b.Makespan, b.opened = d, 0, 0
	for q := range b.timelines {
		b.timelines[q].reset()
	}
	for q := range b.profiles {
		if p := b.model.packing; !b.model.OneAtATime(int32(q)) {
			b.profiles[q].guards = p.guards
			b.profiles[q].reset(p.capacity[q*p.words:][:p.words])
		}
	}
	for group := range b.home {
		b.home[group] = Anywhere
	}
	b.Work += 2 * len(b.timelines)
}

// Fit says where on a processor a task may go.
type Fit bool

const (
	// InGaps is wherever there is room.
	InGaps Fit = false
	// AtEnd is no earlier than the tasks that are there already. One that takes no time waits for none of them.
	AtEnd Fit = true
)

// Offer returns the earliest room for task v on processor q.
func (b *Builder) Offer(v, q int32) Offer { return b.offer(v, q, InGaps) }

// Append returns the earliest room for task v at the end of processor q.
func (b *Builder) Append(v, q int32) Offer { return b.offer(v, q, AtEnd) }

func (b *Builder) offer(v, q int32, fit Fit) Offer {
	if b.Work += 8 + 2*len(b.direction.In.Of(v)); b.model.pins != nil && !b.model.CanRun(v, q) {
		return noOffer
	}
	return b.room(v, q, max(b.opening(v, q, fit), b.direction.Arrival(v, q, b.Where, b.Finish)), Never)
}

func (b *Builder) opening(v, q int32, fit Fit) Time {
	if fit == InGaps || b.model.Duration(v, q) == 0 {
		return 0
	}
	return b.timelines[q].end
}

// room returns the earliest room from ready on, or no offer unless it ends before limit.
func (b *Builder) room(v, q int32, ready, limit Time) Offer {
	duration := b.model.Duration(v, q)
	if ready+duration >= limit || b.home != nil && b.cutOff(v, q) {
		return noOffer
	}
	offer := Offer{Start: ready, Processor: q}
	switch {
	case duration == 0:
	case b.shares(q):
		var looks int
		b.model.packing.need(v, q, b.need)
		if p := &b.profiles[q]; len(p.blocks) == 1 {
			offer.Start, offer.at, looks = p.earliest(ready, duration, limit-duration, b.need)
		} else {
			offer.Start, offer.at, looks = p.earliestSkipping(ready, duration, limit-duration, b.need, b.model.packing.kind[v])
		}
		b.Work += 25 + 2*looks
	default:
		start, gap := b.timelines[q].earliest(ready, duration)
		offer.Start, offer.at.offset = start, int32(gap)
	}
	offer.Finish = offer.Start + duration
	return offer
}

func (b *Builder) shares(q int32) bool { return b.profiles != nil && b.profiles[q].blocks != nil }

func (b *Builder) cutOff(v, q int32) bool {
	islands := b.model.Islands
	home := b.home[islands.GroupOfTask[v]]
	return home != Anywhere && home != islands.OfProcessor[q]
}

// Commit takes the room offered to task v.
func (b *Builder) Commit(v int32, offer Offer) {
	q := offer.Processor
	b.Where[v], b.Finish[v] = q, offer.Finish
	b.Makespan = max(b.Makespan, offer.Finish+b.direction.Opposite.Release[v])
	if b.home != nil {
		b.home[b.model.Islands.GroupOfTask[v]] = b.model.Islands.OfProcessor[q]
	}
	if b.rank != nil {
		b.opened = max(b.opened, int(b.rank[q])+1)
	}
	b.Work += 12
	switch {
	case offer.Finish == offer.Start:
	case b.shares(q):
		b.model.packing.need(v, q, b.need)
		b.profiles[q].occupy(offer.Start, offer.Finish, offer.at, b.need)
		// The timeline of a shared processor only remembers its latest start, for Append.
		b.timelines[q].end = max(b.timelines[q].end, offer.Start)
		b.Work += 40
	default:
		b.timelines[q].occupy(offer.Start, offer.Finish, int(offer.at.offset), b.model.briefest)
	}
}

// Place commits task v to processor q, or to its best one if q is Anywhere or cannot take it.
func (b *Builder) Place(v, q int32) {
	offer := noOffer
	if q != Anywhere {
		offer = b.Offer(v, q)
	}
	if offer.Finish >= Never {
		offer = b.Best(v)
	}
	b.Commit(v, offer)
}

// Build places all tasks in a topological order, on the given processors or,
// if where is nil, on their best. It returns the makespan.
func (b *Builder) Build(d *Direction, order, where []int32) Time {
	b.Reset(d)
	for _, v := range order {
		if where == nil {
			b.Commit(v, b.Best(v))
		} else {
			b.Place(v, where[v])
		}
	}
	return b.Makespan
}

// Prioritize returns the tasks by rising key, except that none comes before a
// predecessor: it raises such keys. The order is good until the next call.
func (b *Builder) Prioritize(d *Direction, key []int64) []int32 {
	for _, v := range d.Order {
		own := key[v]
		for _, arc := range d.In.Of(v) {
			own = max(own, key[arc.Task])
		}
		key[v] = own
	}
	copy(b.order, d.Order)
	b.sorter.Sort(b.order, key)
	b.Work += 12*len(key) + b.model.Edges()
	return b.order
}

// ByFallingPriority is Prioritize for priorities of 0 or more, the highest first.
func (b *Builder) ByFallingPriority(d *Direction, priority []float64) []int32 {
	key := make([]int64, len(priority))
	for v, p := range priority {
		key[v] = -keysort.FloatKey(p)
	}
	return b.Prioritize(d, key)
}

// Export writes the finished schedule into s.
func (b *Builder) Export(s *Schedule) { b.direction.Export(s, b.Where, b.Finish, b.Makespan) }

// Schedule returns a copy of the finished schedule.
func (b *Builder) Schedule() *Schedule {
	s := b.model.NewSchedule()
	b.Export(s)
	return s
}

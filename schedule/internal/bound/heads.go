package bound

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/placespan/placespan/schedule/internal/model"
)

// heads holds the earliest start of each task at each site. A site is a
// processor where that is affordable and links differ, and otherwise a class.
type heads struct {
	model     *model.Model
	direction *model.Direction
	// sites has one processor of each site.
	sites       []int32
	byProcessor bool
	start       []model.Time
	// soonest is each task's earliest finish anywhere.
	soonest []model.Time
	inputs  []input
}

// input is what a predecessor means for a task on one processor.
type input struct {
	// remote is the earliest arrival of its data from another processor.
	remote model.Time
	// start and duration hold if it runs on the same one.
	start, duration model.Time
}

func (h *heads) of(v int32) []model.Time { return h.start[int(v)*len(h.sites):][:len(h.sites)] }

func earliest(m *model.Model, d *model.Direction, pools []*pool) *heads {
	h := &heads{model: m, direction: d, soonest: make([]model.Time, m.Tasks)}
	h.byProcessor = !m.Network.Uniform() && m.Tabulated() && 4*m.Edges()*m.Processors*m.Processors <= fullWork
	for class := range m.Members.Vertices() {
		members := m.Members.Of(class)
		if !h.byProcessor {
			members = members[:1]
		}
		h.sites = append(h.sites, members...)
	}
	h.start = make([]model.Time, m.Tasks*len(h.sites))
	crowd := newAncestry(m, d, pools)
	for _, v := range d.Order {
		floor, row := max(d.Release[v], crowd.drained(v)), h.of(v)
		h.soonest[v] = model.Never
		for site, q := range h.sites {
			row[site] = model.Never
			if duration := m.Duration(v, q); duration < model.Never {
				row[site] = max(floor, h.gathered(v, site))
				h.soonest[v] = min(h.soonest[v], row[site]+duration)
			}
		}
		crowd.record(v, slices.Min(row))
	}
	return h
}

// gathered returns the earliest that all of v's data can be at a site. Each
// predecessor either pays its transfer or queues with the others on v's processor.
func (h *heads) gathered(v int32, site int) model.Time {
	q, floor := h.sites[site], model.Time(0)
	h.inputs = h.inputs[:0]
	for _, arc := range h.direction.In.Of(v) {
		in := input{h.remote(arc, site), h.of(arc.Task)[site], h.model.Duration(arc.Task, q)}
		floor = max(floor, min(in.remote, in.start+in.duration))
		if in.remote > floor && in.duration > 0 {
			h.inputs = append(h.inputs, in)
		}
	}
	if !h.model.OneAtATime(q) {
		return floor
	}
	// It never pays to keep an input local while one that arrives later is not.
	slices.SortFunc(h.inputs, func(a, b input) int { return cmp.Compare(b.remote, a.remote) })
	first, busy := model.Never, model.Time(0)
	for _, in := range h.inputs {
		first, busy = min(first, in.start), busy+in.duration
		if in.remote <= max(floor, first+busy) {
			return max(floor, in.remote)
		}
		floor = max(floor, first+busy)
	}
	return floor
}

func (h *heads) remote(arc model.Arc, site int) model.Time {
	if !h.byProcessor {
		return min(model.Never, h.soonest[arc.Task]+arc.Delay(h.model.Network.Nearest))
	}
	arrival, links := model.Never, h.direction.Into(h.sites[site])
	for other, start := range h.of(arc.Task) {
		if q := h.sites[other]; other != site {
			arrival = min(arrival, start+h.model.Duration(arc.Task, q)+arc.Delay(links[q]))
		}
	}
	return arrival
}

// ancestry bounds a task's start by the time that the processors need for all its ancestors.
type ancestry struct {
	direction *model.Direction
	pools     []*pool
	// sets has words bits for each task. It is nil if the problem is too large.
	sets  []uint64
	words int
	head  []model.Time
}

func newAncestry(m *model.Model, d *model.Direction, pools []*pool) *ancestry {
	const workPerPair = 20
	if m.Tasks*m.Tasks*len(pools) > fullWork/workPerPair {
		return &ancestry{}
	}
	words := (m.Tasks + 63) / 64
	return &ancestry{direction: d, pools: pools, words: words, sets: make([]uint64, m.Tasks*words), head: make([]model.Time, m.Tasks)}
}

func (a *ancestry) record(v int32, head model.Time) {
	if a.sets != nil {
		a.head[v] = head
	}
}

func (a *ancestry) drained(v int32) model.Time {
	if a.sets == nil {
		return 0
	}
	set := a.sets[int(v)*a.words:][:a.words]
	for _, arc := range a.direction.In.Of(v) {
		set[arc.Task/64] |= 1 << (arc.Task % 64)
		for w := range set {
			set[w] |= a.sets[int(arc.Task)*a.words+w]
		}
	}
	drained := model.Time(0)
	for _, p := range a.pools {
		p.clear()
		for w, word := range set {
			for ; word != 0; word &= word - 1 {
				u := w*64 + bits.TrailingZeros64(word)
				p.pour(u, a.head[u], p.energy[u])
			}
		}
		end, _ := p.drain()
		drained = max(drained, p.ticks(end))
	}
	return drained
}

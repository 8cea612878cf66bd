package multilevel

import (
	"math/bits"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/cut"
	"github.com/placespan/placespan/place/internal/domain"
)

const (
	// usefulSlack is the share of a capacity beyond which spare room makes cuts little cheaper.
	usefulSlack = 0.04
	// ownSlack is how many times as much of the spare room a bisection takes as each one after it.
	ownSlack = 2.0
	// With less than tightShare of the room to spare, every part should stay at least half full.
	tightShare = 0.1
	// keptSlack is the share of the spare room that a tier leaves to those below, whose cuts cost less.
	keptSlack = 0.1
)

// task is a graph to divide over the parts of one group of processors.
type task struct {
	*cut.Graph
	layout *domain.Layout
	group  *domain.Group
	// modules gives each vertex's module.
	modules []int32
	// gates is nil unless the graph has kinds.
	gates *gates
	// room is indexed by part x Resources + resource.
	room []int64
	// spare is, by resource, the room that one part may leave unused.
	spare []int64
	// filled is about how many parts the load takes.
	filled float64
	// minor says that the task is below the top tier, so that its first answer may be rough.
	minor bool
	// solved says that no answer beats the first.
	solved bool
	// helpers is set for a task that has the threads to itself.
	helpers *portfolio.Run
}

// answer gives each vertex of a task a part.
type answer struct {
	part []int32
	cut.Score
}

// newTask gives each part the room of its processors, less a little of what is
// spare, which the tiers below need.
func (m *Mapper) newTask(g *cut.Graph, modules []int32, group *domain.Group) *task {
	t := &task{Graph: g, layout: group.Layout, group: group, modules: modules, room: make([]int64, len(group.Parts)*g.Resources)}
	t.gates, g.Kinds = m.confinement.within(group, modules)
	for r, load := range g.Totals() {
		var all int64
		for p, part := range group.Parts {
			room := &t.room[p*g.Resources+r]
			for _, k := range part.Processors {
				*room = min(*room+m.room[int(k)*g.Resources+r], maxLoad)
			}
			all = min(all+*room, maxLoad)
		}
		spare := spareShare(all, load)
		t.filled = max(t.filled, (1-spare)*float64(len(group.Parts)), 1)
		for p, part := range group.Parts {
			if room := &t.room[p*g.Resources+r]; part.Parts != nil {
				wanted := float64(keptSlack*min(spare, usefulSlack)*float64(*room)) + float64(float64(m.waste[r])*float64(len(part.Processors)))
				*room -= int64(min(wanted, spare*float64(*room)))
			}
		}
		if t.spare = append(t.spare, max(all-load, 0)); spare < tightShare {
			t.spare[r] = min(t.spare[r], all/int64(2*len(group.Parts)))
		}
	}
	return t
}

func (t *task) roomOf(part int32) []int64 { return t.room[int(part)*t.Resources:][:t.Resources] }

// perPart returns how many of the vertices of a level a full part holds.
func (t *task) perPart(g *cut.Graph) float64 { return float64(g.Vertices()) / t.filled }

// roomOfHalves returns what each half of a domain may take of a load. A half that
// is to be halved again keeps back some of the spare room for that.
func (t *task) roomOfHalves(whole *domain.Domain, load []int64) (room [2][]int64) {
	for side, half := range whole.Halves {
		room[side] = make([]int64, t.Resources)
		for part := half.Low; part < half.High; part++ {
			for r, amount := range t.roomOf(part) {
				room[side][r] = min(room[side][r]+amount, maxLoad)
			}
		}
	}
	for r := range load {
		spare := min(spareShare(room[0][r]+room[1][r], load[r]), usefulSlack)
		for side, half := range whole.Halves {
			splits := float64(bits.Len32(uint32(half.High - half.Low - 1)))
			room[side][r] -= int64(float64(room[side][r]) * spare * splits / (splits + ownSlack))
		}
	}
	return room
}

// spareShare returns the share of some room that a load leaves free.
func spareShare(room, load int64) float64 {
	return float64(max(room-load, 0)) / float64(max(room, 1))
}

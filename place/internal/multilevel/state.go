package multilevel

import (
	"github.com/placespan/placespan/place/internal/cut"
	"github.com/placespan/placespan/place/internal/domain"
)

// ties is the weight of a vertex's edges inside its part, and out of it.
type ties struct{ inside, outside int32 }

// state is a division of one level's graph, with what it takes to judge moves.
type state struct {
	*cut.Graph
	layout *domain.Layout
	gates  *gates
	part   []int32
	ties   []ties
	// border has a bit for each vertex, set at least for those with an edge out of their part.
	border []uint64
	// over is load less room, by part x Resources + resource, and excess each part's sum of those above 0.
	over, excess []int64
	score        cut.Score
}

func (t *task) newState(g *cut.Graph, part []int32) *state {
	s := &state{
		Graph: g, layout: t.layout, gates: t.gates, part: part, ties: make([]ties, len(part)), border: make([]uint64, (len(part)+63)/64),
		over: make([]int64, len(t.room)), excess: make([]int64, t.layout.Parts()),
	}
	for i, room := range t.room {
		s.over[i] = -room
	}
	for v := range g.Vertices() {
		own, tie := part[v], ties{}
		for _, arc := range g.Of(v) {
			if other := part[arc.To]; other == own {
				tie.inside += arc.Weight
			} else {
				tie.outside += arc.Weight
				s.score.Cost += int64(arc.Weight) * s.layout.Distance(own, other)
			}
		}
		if s.ties[v] = tie; tie.outside > 0 {
			s.border[v>>6] |= 1 << (v & 63)
		}
		for r, load := range g.Load(v) {
			s.over[int(own)*g.Resources+r] += load
		}
	}
	s.score.Cost /= 2
	for p := range s.excess {
		s.carry(int32(p), g.Load(0), 0)
	}
	return s
}

func (s *state) overOf(part int32) []int64 { return s.over[int(part)*s.Resources:][:s.Resources] }

// carry adds a load to a part so many times.
func (s *state) carry(part int32, load []int64, times int64) {
	over, excess := s.overOf(part), int64(0)
	for r, amount := range load {
		over[r] += times * amount
		excess += max(over[r], 0)
	}
	s.score.Excess += excess - s.excess[part]
	s.excess[part] = excess
}

// change returns what moving v to another part adds to the cost.
func (s *state) change(v, to int32) (change int64) {
	from, part := s.part[v], s.part
	if s.layout.IsEven() {
		var joined int32
		for _, arc := range s.Of(v) {
			joined += arc.Weight & same(part[arc.To], to)
		}
		return int64(s.ties[v].inside - joined)
	}
	if before, after := s.layout.Row(from), s.layout.Row(to); before != nil {
		for _, arc := range s.Of(v) {
			change += int64(arc.Weight) * int64(after[part[arc.To]]-before[part[arc.To]])
		}
		return change
	}
	for _, arc := range s.Of(v) {
		change += int64(arc.Weight) * (s.layout.Distance(to, part[arc.To]) - s.layout.Distance(from, part[arc.To]))
	}
	return change
}

// same returns all ones if two parts are the same and else 0, without a branch to mispredict.
func same(a, b int32) int32 { return ((a ^ b) - 1) >> 31 }

// move puts v in another part, at the given change in cost.
func (s *state) move(v, to int32, change int64) {
	from, joined := s.part[v], int32(0)
	for _, arc := range s.Of(v) {
		u := arc.To
		gained := arc.Weight & same(s.part[u], to)
		shift := gained - arc.Weight&same(s.part[u], from)
		joined += gained
		s.ties[u].inside += shift
		s.ties[u].outside -= shift
		s.border[u>>6] |= 1 << (u & 63)
	}
	s.part[v], s.ties[v] = to, ties{joined, s.ties[v].inside + s.ties[v].outside - joined}
	s.border[v>>6] |= 1 << (v & 63)
	s.score.Cost += change
	s.carry(from, s.Load(v), -1)
	s.carry(to, s.Load(v), 1)
}

package multilevel

import (
	"github.com/placespan/placespan/internal/keyheap"
	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/cut"
	"github.com/placespan/placespan/place/internal/domain"
)

// splitWork is the work of taking a piece out of the graph, for each vertex and arc.
const splitWork = 8

// The cuts of a piece with more than one in widePiece of the parts shape all others, and get more tries unless there is only one.
const (
	widePiece = 3
	wideTries = 2
)

// piece is the vertices that are to be divided over a domain.
type piece struct {
	*domain.Domain
	members []int32
	// pull is the weight of its edges to pieces that were halved in this round.
	pull int64
	done bool
}

// splitter halves a graph and a layout side by side. Each vertex is drawn toward
// the half that is nearer to where its neighbours in other pieces are so far.
type splitter struct {
	*task
	graph *cut.Graph
	meter *portfolio.Meter
	recipe
	bisector cut.Bisector

	pieces []piece
	// pieceOf and rank give each vertex's piece, and its place among the members.
	pieceOf, rank []int32
	queue         keyheap.Heap
}

// split returns a part for each vertex of g, which is the task's graph or a coarser one.
func (t *task) split(g *cut.Graph, r recipe, meter *portfolio.Meter) []int32 {
	n := g.Vertices()
	s := splitter{task: t, graph: g, meter: meter, recipe: r, pieceOf: make([]int32, n), rank: domain.Sequence(int(n))}
	s.pieces = []piece{{Domain: &t.layout.Root, members: domain.Sequence(int(n))}}
	for first := 0; first < len(s.pieces); {
		end := len(s.pieces)
		s.round(first, end)
		first = end
	}
	for v, p := range s.pieceOf {
		s.pieceOf[v] = s.pieces[p].Low
	}
	return s.pieceOf
}

// round halves the pieces of one depth. The one most tied to those already halved
// goes next, so that all of them turn the same way.
func (s *splitter) round(first, end int) {
	for p := first; p < end; p++ {
		for s.queue.Push(0, int32(p)); len(s.queue) > 0; {
			if next := s.queue.Pop().Index; !s.pieces[next].done && s.pieces[next].Halves != nil {
				s.halve(next, int32(end))
			}
		}
	}
}

// halve bisects a piece. Those from end on belong to the next round.
func (s *splitter) halve(p, end int32) {
	s.pieces[p].done = true
	whole := s.pieces[p]
	g := s.graph.Induced(whole.members, s.pieceOf, s.rank)
	s.meter.Spend(splitWork * g.Extent())
	request := cut.Request{Room: s.roomOfHalves(whole.Domain, g.Totals()), Distance: s.layout.Apart(&whole.Halves[0], &whole.Halves[1], s.open)}
	if !s.layout.IsEven() {
		request.Bias = s.bias(p, end)
	}
	if s.graph.Kinds != nil {
		request.Bias = s.draw(&whole, request.Bias, request.Distance)
	}
	tries := s.tries
	if tries > 1 && int(whole.High-whole.Low)*widePiece > s.layout.Parts() {
		tries *= wideTries
	}
	var members [2][]int32
	for i, side := range s.bisector.Bisect(g, request, tries, s.meter) {
		if only := s.onlyHalf(whole.Domain, whole.members[i]); only != none {
			side = only
		}
		members[side] = append(members[side], whole.members[i])
	}
	for side, half := range members {
		for i, v := range half {
			s.pieceOf[v], s.rank[v] = int32(len(s.pieces)), int32(i)
		}
		if len(half) > 0 {
			s.pieces = append(s.pieces, piece{Domain: &whole.Halves[side], members: half})
		}
	}
	s.pieces[p].members = nil
}

// bias returns how much more the second half costs each member of a piece than
// the first, and queues the neighbouring pieces.
func (s *splitter) bias(p, end int32) []int64 {
	whole := &s.pieces[p]
	bias := make([]int64, len(whole.members))
	last, farther := p, int64(0)
	for i, v := range whole.members {
		for _, arc := range s.graph.Of(v) {
			q := s.pieceOf[arc.To]
			if q == p {
				continue
			}
			other := &s.pieces[q]
			if q != last {
				last, farther = q, s.layout.Apart(&whole.Halves[1], other.Domain, s.open)-s.layout.Apart(&whole.Halves[0], other.Domain, s.open)
			}
			bias[i] += farther * int64(arc.Weight)
			if q < end && other.Halves != nil {
				other.pull += int64(arc.Weight)
				s.queue.Push(-other.pull, q)
			}
		}
	}
	return bias
}

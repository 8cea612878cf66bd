package multilevel

import (
	"encoding/binary"
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/domain"
	"github.com/placespan/placespan/place/internal/model"
)

// anywhere is the kind of a vertex that may go to every part.
const anywhere = 0

// confinement sorts the modules into kinds by the processors that they are allowed on.
// It knows a processor by its seat: its place in the root group, where each smaller group is a range.
type confinement struct {
	kindOf []int32   // by module
	seats  [][]int32 // by kind, in order
	seatOf []int32   // by processor
}

// readAllowed returns nil if all modules may go anywhere.
func readAllowed(m *model.Model, root *domain.Group) *confinement {
	if m.Allowed == nil {
		return nil
	}
	c := &confinement{make([]int32, m.Modules()), [][]int32{anywhere: nil}, make([]int32, m.Processors)}
	for seat, k := range root.Processors {
		c.seatOf[k] = int32(seat)
	}
	known := map[string]int32{"": anywhere}
	var key []byte
	for i, choices := range m.Allowed {
		key, _ = binary.Append(key[:0], binary.LittleEndian, choices) // any []int32 can be encoded
		kind, found := known[string(key)]
		if !found {
			seats := make([]int32, len(choices))
			for j, k := range choices {
				seats[j] = c.seatOf[k]
			}
			slices.Sort(seats)
			kind, c.seats = int32(len(c.seats)), append(c.seats, seats)
			known[string(key)] = kind
		}
		c.kindOf[i] = kind
	}
	return c
}

// gates tells which parts of one group are open to each kind.
type gates struct {
	seats [][]int32
	// firsts holds each part's first seat, and then the end of the last.
	firsts []int32
}

// within returns a group's gates, and the kinds of some modules there. Both are nil if nothing is barred.
func (c *confinement) within(group *domain.Group, modules []int32) (*gates, []int32) {
	if c == nil {
		return nil, nil
	}
	g := &gates{c.seats, []int32{c.seatOf[group.Processors[0]]}}
	for p, part := range group.Parts {
		g.firsts = append(g.firsts, g.firsts[p]+int32(len(part.Processors)))
	}
	kinds, binds := make([]int32, len(modules)), map[int32]bool{}
	for v, i := range modules {
		kind := c.kindOf[i]
		if _, known := binds[kind]; !known {
			binds[kind] = g.barsAny(kind)
		}
		if binds[kind] {
			kinds[v] = kind
		}
	}
	if slices.Max(kinds) == anywhere {
		return nil, nil
	}
	return g, kinds
}

func (g *gates) barsAny(kind int32) bool {
	for p := range int32(len(g.firsts) - 1) {
		if !g.open(kind, p, p+1) {
			return true
		}
	}
	return false
}

// open reports whether a kind may go to any of the parts from low up to high.
func (g *gates) open(kind, low, high int32) bool {
	seats := g.seats[kind]
	next, _ := slices.BinarySearch(seats, g.firsts[low])
	return kind == anywhere || next < len(seats) && seats[next] < g.firsts[high]
}

// firstOpen returns the first part that a confined kind may go to.
func (g *gates) firstOpen(kind int32) int32 {
	next, _ := slices.BinarySearch(g.seats[kind], g.firsts[0])
	after, _ := slices.BinarySearch(g.firsts, g.seats[kind][next]+1)
	return int32(after - 1)
}

// admits reports whether v may go to a part.
func (s *state) admits(part, v int32) bool {
	return s.Kinds == nil || s.gates.open(s.Kinds[v], part, part+1)
}

// confine returns the answer of a division that was made without regard to the gates.
func (t *task) confine(part []int32, meter *portfolio.Meter) answer {
	s := t.newState(t.Graph, part)
	for v, kind := range t.Kinds {
		if !s.admits(part[v], int32(v)) {
			s.send(int32(v), t.gates.firstOpen(kind))
		}
	}
	if t.Kinds != nil {
		s.balance(meter)
	}
	return answer{part, s.score}
}

// onlyHalf returns the half of a domain that a vertex must go to, or none if both are open.
func (s *splitter) onlyHalf(whole *domain.Domain, v int32) int32 {
	for side, half := range whole.Halves {
		if s.graph.Kinds != nil && !s.gates.open(s.graph.Kinds[v], half.Low, half.High) {
			return int32(1 - side)
		}
	}
	return none
}

// draw adds to the bias of each confined member of a piece more than its edges can outweigh.
func (s *splitter) draw(whole *piece, bias []int64, distance int64) []int64 {
	if bias == nil {
		bias = make([]int64, len(whole.members))
	}
	for i, v := range whole.members {
		if side := s.onlyHalf(whole.Domain, v); side != none {
			weight := int64(1)
			for _, arc := range s.graph.Of(v) {
				weight += 2 * int64(arc.Weight)
			}
			bias[i] = int64(1-2*side) * weight * max(distance, 1)
		}
	}
	return bias
}

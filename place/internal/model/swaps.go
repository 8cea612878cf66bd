package model

import (
	"slices"

	"github.com/placespan/placespan/internal/simd"
)

// maxSwapUnits keeps a table of swaps in the cache.
const maxSwapUnits = 512

// SwapTable holds the change in cost of every swap of a state (Taillard 1991),
// so that a cold search can pass over them a vector at a time. Cell u of row d is
// for units u and u+d+1, counted round a ring, so a few pairs appear twice.
type SwapTable struct {
	changes       []int32
	units, stride int
	at            []int32 // the placement that the changes are for
	f, g          []int32 // scratch, by unit round the ring
}

// TablesSwaps reports whether a [SwapTable] serves a model that is Scannable and
// Exclusive: not with spare processors, few or many units, or changes beyond an int32.
func (m *Model) TablesSwaps() bool {
	return m.Units() == m.Processors && m.Units() >= simd.WideBlock && m.Units() <= maxSwapUnits && !m.wide && m.largest < 1<<30
}

// NewSwapTable returns a table, or nil unless the model [Model.TablesSwaps].
func NewSwapTable(m *Model) *SwapTable {
	if !m.TablesSwaps() {
		return nil
	}
	units, stride := m.Units(), simd.PaddedWide(m.Units())
	cells := units / 2 * stride
	return &SwapTable{changes: make([]int32, cells, cells+simd.WideBlock), units: units, stride: stride, f: make([]int32, 3*units), g: make([]int32, 3*units)}
}

// Adopt brings the table up to date with a whole placement, and returns its cells.
func (t *SwapTable) Adopt(s *State) []int32 {
	if !slices.Equal(t.at, s.At) {
		t.at = append(t.at[:0], s.At...)
		for u := range t.units {
			t.refresh(s, u)
		}
	}
	return t.changes
}

// Units returns those that a cell would swap.
func (t *SwapTable) Units(cell int) (u, v int) {
	d := int(uint32(cell) / uint32(t.stride))
	u = t.wrap(cell - d*t.stride)
	return u, t.wrap(u + d + 1)
}

// Swap makes the swap of a cell in the state that was adopted.
func (t *SwapTable) Swap(s *State, cell int) {
	u, v := t.Units(cell)
	a, b := s.At[u], s.At[v]
	t.spread(s, s.denseOut, &s.away, u, v)
	if s.denseIn != nil && !s.mutual {
		t.spread(s, s.denseIn, &s.toward, u, v)
	}
	s.Swap(u, v)
	t.at[u], t.at[v] = b, a
	t.refresh(s, u)
	t.refresh(s, v)
}

func (t *SwapTable) wrap(unit int) int {
	if unit >= t.units {
		return unit - t.units
	}
	return unit
}

// spread updates the swaps of all other units for that of u and v, which is yet to be made.
func (t *SwapTable) spread(s *State, weights []int64, distances *lanes, u, v int) {
	s.distanceChange(distances, int(s.At[v]), int(s.At[u]))
	n := t.units
	f, g, ofU, ofV, change := t.f[:n], t.g[:n], weights[u*s.denseStride:][:n], weights[v*s.denseStride:][:n], s.change.narrow
	for w, k := range s.At[:n] {
		f[w], g[w] = int32(ofU[w]-ofV[w]), change[k]
	}
	for _, ring := range [2][]int32{t.f, t.g} {
		copy(ring[n:], ring[:n])
		copy(ring[2*n:], ring[:n])
	}
	simd.AddCrossProducts(t.changes, t.stride, t.f, t.g)
	s.work += n + len(t.changes)/lanesPerWork
}

// refresh works out all swaps of one unit from the table of costs.
func (t *SwapTable) refresh(s *State, u int) {
	n, stride, changes := t.units, t.stride, t.changes
	ring := t.f[:2*n]
	s.swapCosts(u, ring[:n])
	copy(ring[n:], ring[:n])
	for d, change := range ring[u+1:][:n/2] {
		changes[d*stride+u] = change
	}
	for d := 0; u+n < stride && d < n/2; d++ {
		changes[d*stride+u+n] = ring[u+1+d]
	}
	for row, v := 0, u; row < len(changes); row += stride {
		if v--; v < 0 {
			v = n - 1
		}
		if changes[row+v] = ring[v]; v+n < stride {
			changes[row+v+n] = ring[v]
		}
	}
	s.work += 3 * n / 2
}

// swapCosts sets the change in cost of a unit's swap with each other, in a Scannable model with narrow lanes.
func (s *State) swapCosts(u int, costs []int32) {
	table, stride, a := s.table.narrow, s.stride, int(s.At[u])
	row, detour := table[u*stride:][:stride], s.detours.narrow[s.cell(a, 0):][:stride]
	out, at, here, first := s.denseOut[u*s.denseStride:][:len(costs)], s.At[:len(costs)], row[a], 0
	for v, b := range at {
		costs[v] = row[b] - here + table[first+a] - table[first+int(b)] + int32(out[v])*detour[b]
		first += stride
	}
	if s.denseIn != nil {
		for v, in := range s.denseIn[u*s.denseStride:][:len(costs)] {
			costs[v] += int32(in) * detour[at[v]]
		}
	}
}

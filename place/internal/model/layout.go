package model

import (
	"slices"

	"github.com/placespan/placespan/internal/simd"
)

const (
	// A cost table of up to cachedCells stays in the cache, and always pays.
	cachedCells = 1 << 18
	// One of up to maxCells pays where units have at least tabledPartners partners.
	maxCells       = 1 << 23
	tabledPartners = 16
	// maxDenseModules limits the modules x modules matrix of weights to 8 MiB.
	maxDenseModules = 1024
	// From crowdReplicas at the far end of an arc, a table or counts by group beat a sum over them.
	crowdReplicas = 32
)

// layout is the part of a model that exists for speed alone.
type layout struct {
	stride  int   // the padded length of a row by processor
	largest int64 // see LargestCost
	wide    bool  // lanes are int64
	tabled  bool  // a State keeps every module's cost on every processor

	// Row k+1 of away holds the distances from k, and of toward those to k.
	// Row 0 is for Unplaced. They are empty unless the network is tabulated.
	away, toward, detours lanes

	// denseOut and denseIn are the weights as matrices, for few modules.
	denseOut, denseIn []int64
	denseStride       int
	everyModule       []int32
	// mutual says that the two are equal, so that one pass serves both directions.
	mutual bool

	selfPaired []bool // by module; nil if no module's replicas talk to one another
}

// cell returns the index of column l in the row of processor k.
func (m *Model) cell(k, l int) int { return (k+1)*m.stride + l }

// Distance returns the distance from one processor to another.
func (m *Model) Distance(from, to int) int64 {
	if m.away.exists() {
		return m.away.at(m.cell(from, to))
	}
	return m.Between(from, to)
}

// detour returns the way there and back, less the distances inside both ends.
func (m *Model) detour(a, b int) int64 {
	if m.detours.exists() {
		return m.detours.at(m.cell(a, b))
	}
	return m.roundTrip(a, b)
}

func (m *Model) roundTrip(a, b int) int64 {
	return m.Distance(a, b) + m.Distance(b, a) - m.Distance(a, a) - m.Distance(b, b)
}

// Tabled reports whether a State looks costs up, rather than summing them over neighbours.
func (m *Model) Tabled() bool { return m.tabled }

// Crowded reports whether a typical arc of a typical unit leads to many replicas.
func (m *Model) Crowded() bool {
	arcs, pairs := m.countPairs()
	return pairs > crowdReplicas*arcs
}

// countPairs sums, over the units, their neighbours and those neighbours' replicas.
func (m *Model) countPairs() (arcs, pairs int) {
	if m.Units() == m.Modules() {
		return m.Arcs(), m.Arcs()
	}
	for i := range m.Modules() {
		for _, j := range m.Neighbours(i) {
			arcs, pairs = arcs+m.Replicas(i), pairs+m.Replicas(i)*m.Replicas(int(j))
		}
	}
	return arcs, pairs
}

// LargestCost returns a value that no unit's own cost and pairs can add up to more than.
func (m *Model) LargestCost() int64 { return m.largest }

func (m *Model) largestCost(tables []Table) int64 {
	most := make([]int64, m.Modules())
	for _, table := range tables {
		most[table.From] += table.Largest * int64(m.Replicas(int(table.To)))
		most[table.To] += table.Largest * int64(m.Replicas(int(table.From)))
	}
	for i := range most {
		if m.Costs != nil && m.Costs[i] != nil {
			most[i] += slices.Max(m.Costs[i])
		}
		if m.loops != nil {
			most[i] += m.loops[i] * m.MaxDistance
		}
		for _, weights := range [2][]int64{m.out, m.in} {
			for a, weight := range m.arcValues(weights, i) {
				most[i] += weight * m.MaxDistance * int64(m.Replicas(int(m.Neighbours(i)[a])))
			}
		}
	}
	return slices.Max(most)
}

func (m *Model) chooseLayout() {
	partners := 0
	for i := range m.Modules() {
		for _, j := range m.Neighbours(i) {
			partners += m.Replicas(int(j))
			if int(j) == i {
				if m.selfPaired == nil {
					m.selfPaired = make([]bool, m.Modules())
				}
				m.selfPaired[i] = true
			}
		}
	}
	cells := m.Modules() * m.stride
	m.tabled = (m.out == nil || m.Tabulate) &&
		(cells <= cachedCells || cells <= maxCells && partners >= tabledPartners*m.Modules())
	if m.out == nil {
		return
	}
	if m.Tabulate {
		m.away = m.tabulate(m.Between)
		m.toward, m.detours = m.away, m.tabulate(m.roundTrip)
		if !m.Symmetric {
			m.toward = m.transpose(m.away)
		}
	}
	if m.Modules() <= maxDenseModules {
		m.denseStride = simd.Padded(m.Modules())
		m.denseOut, m.denseIn = m.densify(m.out), m.densify(m.in)
		m.mutual = slices.Equal(m.denseOut, m.denseIn)
		for i := range m.Modules() {
			m.everyModule = append(m.everyModule, int32(i))
		}
	}
}

func (m *Model) tabulate(value func(k, l int) int64) lanes {
	matrix := m.newLanes(m.cell(m.Processors, 0))
	for k := range m.Processors {
		for l := range m.Processors {
			matrix.set(m.cell(k, l), value(k, l))
		}
	}
	return matrix
}

func (m *Model) transpose(matrix lanes) lanes {
	return m.tabulate(func(k, l int) int64 { return matrix.at(m.cell(l, k)) })
}

func (m *Model) densify(weights []int64) []int64 {
	if weights == nil {
		return nil
	}
	matrix := make([]int64, m.Modules()*m.denseStride)
	for i := range m.Modules() {
		for a, weight := range m.arcValues(weights, i) {
			matrix[i*m.denseStride+int(m.Neighbours(i)[a])] = weight
		}
	}
	return matrix
}

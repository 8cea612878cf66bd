package model

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/simd"
)

// Edge is the traffic of one pair of units, for every pair of two modules.
type Edge struct {
	From, To int32
	// Weight is the cost of each tick of distance.
	Weight int64
	// Volume is the load on the link.
	Volume int64
	// Local says that the traffic stays as near as the tiers let it.
	Local bool
}

// Table is the cost of one pair of units, by the processors of From and To.
type Table struct {
	From, To int32
	Cost     func(from, to int) int64
	Largest  int64
}

// graph holds each pair of joined modules as an arc at both ends. A module
// whose replicas talk to one another has an arc to itself.
type graph struct {
	// Module i has the arcs from arcStart[i] to arcStart[i+1], ordered by neighbour.
	arcStart  []int32
	neighbour []int32
	// These run beside neighbour, and are nil where they would be all 0.
	// On a symmetric network, out holds the weight of both directions.
	out, in   []int64
	local     []int64
	even      []int64 // see [Model.ByTiers]
	sent, got []int64

	loops  []int64      // by module, the weight of a unit's traffic to itself
	tables [][]tableArc // by module
}

// tableArc is a cost table as one end sees it: row k+1 holds, by the
// neighbour's processor, the cost with this end on k. Row 0 is for Unplaced.
type tableArc struct {
	neighbour int
	cost      lanes
}

// Connect completes the model. A table's modules must also be joined by an edge.
func (m *Model) Connect(edges []Edge, tables []Table) {
	m.moduleOf = make([]int32, m.First[m.Modules()])
	for i := range m.Modules() {
		for unit := m.First[i]; unit < m.First[i+1]; unit++ {
			m.moduleOf[unit] = int32(i)
		}
	}
	m.mergeArcs(edges, m.sortEnds(edges))
	for _, table := range tables {
		if table.From == table.To {
			m.addDiagonal(table)
		}
	}
	if m.stride = simd.Padded(m.Processors); m.stride > 3*simd.Block {
		m.stride = simd.PaddedWide(m.stride)
	}
	m.largest = m.largestCost(tables)
	m.wide = max(m.largest, 2*m.MaxDistance) > math.MaxInt32
	m.addTables(tables)
	m.chooseLayout()
}

// sortEnds lists both ends of every edge by module, each as its neighbour in the
// high half and twice its edge, plus 1 at the receiving end, in the low half.
func (m *Model) sortEnds(edges []Edge) []uint64 {
	next := make([]int32, m.Modules()+2)
	for _, edge := range edges {
		next[edge.From+2]++
		next[edge.To+2]++
	}
	for i := 2; i < len(next); i++ {
		next[i] += next[i-1]
	}
	ends := make([]uint64, 2*len(edges))
	for e, edge := range edges {
		ends[next[edge.From+1]] = uint64(edge.To)<<32 | uint64(2*e)
		next[edge.From+1]++
		ends[next[edge.To+1]] = uint64(edge.From)<<32 | uint64(2*e+1)
		next[edge.To+1]++
	}
	m.arcStart = next[:m.Modules()+1]
	for i := range m.Modules() {
		slices.Sort(ends[m.arcStart[i]:m.arcStart[i+1]])
	}
	return ends
}

func (m *Model) mergeArcs(edges []Edge, ends []uint64) {
	m.neighbour = make([]int32, 0, len(ends))
	begin := int32(0)
	for i := range m.Modules() {
		own := ends[begin:m.arcStart[i+1]]
		begin = m.arcStart[i+1]
		for _, end := range own {
			j, edge, receiving := int32(end>>32), &edges[uint32(end)/2], end%2 == 1
			if int(j) == i && !receiving && !edge.Local {
				accumulate(&m.loops, m.Modules(), i, edge.Weight)
			}
			if int(j) == i && (m.Replicas(i) == 1 || edge.Local) {
				continue
			}
			if last := len(m.neighbour) - 1; last < int(m.arcStart[i]) || m.neighbour[last] != j {
				m.neighbour = append(m.neighbour, j)
			}
			m.addToLastArc(edge, receiving)
		}
		m.arcStart[i+1] = int32(len(m.neighbour))
	}
}

func (m *Model) addToLastArc(edge *Edge, receiving bool) {
	weights, volumes := &m.out, &m.sent
	if receiving {
		volumes = &m.got
	}
	if edge.Local {
		weights = &m.local
	} else if receiving && !m.Symmetric {
		weights = &m.in
	}
	accumulate(weights, cap(m.neighbour), len(m.neighbour)-1, edge.Weight)
	accumulate(volumes, cap(m.neighbour), len(m.neighbour)-1, edge.Volume)
}

// accumulate makes an array only once it has something to hold.
func accumulate(values *[]int64, size, index int, amount int64) {
	if amount == 0 {
		return
	}
	if *values == nil {
		*values = make([]int64, size)
	}
	(*values)[index] += amount
}

// addDiagonal charges each unit for the pair that it forms with itself.
func (m *Model) addDiagonal(table Table) {
	if m.Costs == nil {
		m.Costs = make([][]int64, m.Modules())
	}
	for k := range m.Processors {
		accumulate(&m.Costs[table.From], m.Processors, k, table.Cost(k, k))
	}
}

func (m *Model) addTables(tables []Table) {
	for _, table := range tables {
		if table.From == table.To && m.Replicas(int(table.From)) == 1 {
			continue
		}
		if m.tables == nil {
			m.tables = make([][]tableArc, m.Modules())
		}
		forward := m.tabulate(table.Cost)
		m.tables[table.From] = append(m.tables[table.From], tableArc{int(table.To), forward})
		m.tables[table.To] = append(m.tables[table.To], tableArc{int(table.From), m.transpose(forward)})
	}
}

// Neighbours returns, in order, the modules that a module is joined to.
func (m *Model) Neighbours(module int) []int32 {
	return m.neighbour[m.arcStart[module]:m.arcStart[module+1]]
}

// Arcs returns the summed number of all modules' neighbours.
func (m *Model) Arcs() int { return len(m.neighbour) }

// Weights returns, beside [Model.Neighbours], the cost of each tick of distance
// to a unit of theirs, or nil. On a symmetric network, both ends hold the
// weight of both directions.
func (m *Model) Weights(module int) []int64 { return m.arcValues(m.out, module) }

// LocalWeights is [Model.Weights] for locally routed traffic.
func (m *Model) LocalWeights(module int) []int64 { return m.arcValues(m.local, module) }

func (m *Model) arcValues(values []int64, module int) []int64 {
	if values == nil {
		return nil
	}
	return values[m.arcStart[module]:m.arcStart[module+1]]
}

// HasTables reports whether some pair of units is charged by a cost table.
func (m *Model) HasTables() bool { return m.tables != nil }

// CheapestTableCost sums, over the units that a unit of the module on processor
// k shares a cost table with, the least that the pair can cost. Only so many
// units of each module count as are left, this one among them.
func (m *Model) CheapestTableCost(module, k int, left []int) (sum int64) {
	for _, arc := range m.tableArcs(module) {
		cheapest := arc.cost.at(m.cell(k, 0))
		for l := range m.Processors {
			cheapest = min(cheapest, arc.cost.at(m.cell(k, l)))
		}
		if sum += cheapest * int64(left[arc.neighbour]); arc.neighbour == module {
			sum -= cheapest
		}
	}
	return sum
}

// Partners returns how many units of module j a unit of module i is paired with.
func (m *Model) Partners(i, j int) int {
	if i == j {
		return m.Replicas(j) - 1
	}
	return m.Replicas(j)
}

func (m *Model) tableArcs(module int) []tableArc {
	if m.tables == nil {
		return nil
	}
	return m.tables[module]
}

// pairWeights returns the weights of the arc from module i to module j.
func (m *Model) pairWeights(i, j int) (out, in int64) {
	if m.denseOut != nil {
		if m.denseIn != nil {
			in = m.denseIn[i*m.denseStride+j]
		}
		return m.denseOut[i*m.denseStride+j], in
	}
	at, found := slices.BinarySearch(m.Neighbours(i), int32(j))
	if !found || m.out == nil {
		return 0, 0
	}
	if m.in != nil {
		in = m.in[int(m.arcStart[i])+at]
	}
	return m.out[int(m.arcStart[i])+at], in
}

// Pair returns the cost between a unit of module i on processor k and another
// unit, of module j, on processor l. It leaves out locally routed traffic.
func (m *Model) Pair(i, j, k, l int) (cost int64) {
	if out, in := m.pairWeights(i, j); out|in != 0 {
		cost = out*m.Distance(k, l) + in*m.Distance(l, k)
	}
	for _, arc := range m.tableArcs(i) {
		if arc.neighbour == j {
			cost += arc.cost.at(m.cell(k, l))
		}
	}
	return cost
}

// crossing returns what two separate shifts miss of a swap between a unit of
// module i on processor a and one of module j on b: each takes the other to stay.
func (m *Model) crossing(i, j, a, b int) (cost int64) {
	if out, in := m.pairWeights(i, j); out|in != 0 {
		cost = (out + in) * m.detour(a, b)
	}
	arcs := m.tableArcs(i)
	for t := range arcs {
		if table := &arcs[t].cost; arcs[t].neighbour == j {
			cost += table.at(m.cell(a, b)) + table.at(m.cell(b, a)) - table.at(m.cell(a, a)) - table.at(m.cell(b, b))
		}
	}
	return cost
}

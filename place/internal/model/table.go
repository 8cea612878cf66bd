package model

import "github.com/placespan/placespan/internal/simd"

// Work is counted in about nanoseconds.
const (
	lanesPerWork = 24 // table cells updated
	rowWork      = 2
	partnerWork  = 3  // one pair's cost, summed without a table
	formulaWork  = 15 // the same without a matrix of distances
)

// costTable holds, for every module and processor, the own cost of a unit there
// plus its pairs with all placed units, itself among them.
type costTable struct {
	table lanes
	// direct says that a cell is a unit's cost as it stands.
	direct bool

	change  lanes   // scratch: a row of distances less another
	weights []int64 // scratch: a row of weights less another
}

func (s *State) initTable() {
	if !s.tabled {
		return
	}
	s.table, s.change, s.weights = s.newLanes(s.Modules()*s.stride), s.newLanes(s.stride), make([]int64, s.denseStride)
	s.direct = s.selfPaired == nil
	s.addOwnCosts()
}

func (s *State) addOwnCosts() {
	if s.Costs == nil && s.loops == nil {
		return
	}
	for i := range s.Modules() {
		for k := range s.Processors {
			s.table.set(i*s.stride+k, s.OwnCost(i, k))
		}
	}
}

// CostOn returns what a unit would cost on processor k: its own cost, and its
// pairs with the other placed units.
func (s *State) CostOn(unit, k int) int64 {
	module := s.ModuleOf(unit)
	if !s.tabled {
		return s.OwnCost(module, k) + s.sumPairs(unit, k)
	}
	cost := s.table.at(module*s.stride + k)
	if !s.direct && s.selfPaired[module] && s.At[unit] != Unplaced {
		cost -= s.Pair(module, module, k, int(s.At[unit]))
	}
	return cost
}

func (s *State) sumPairs(unit, k int) (cost int64) {
	module, pairs := s.ModuleOf(unit), 0
	neighbours, in := s.Neighbours(module), s.arcValues(s.in, module)
	for a, out := range s.Weights(module) {
		for other := s.First[neighbours[a]]; other < s.First[neighbours[a]+1]; other++ {
			if l := int(s.At[other]); l != Unplaced && int(other) != unit {
				cost += out * s.Distance(k, l)
				if in != nil {
					cost += in[a] * s.Distance(l, k)
				}
			}
			pairs++
		}
	}
	for _, arc := range s.tableArcs(module) {
		for other := s.First[arc.neighbour]; other < s.First[arc.neighbour+1]; other++ {
			if l := int(s.At[other]); l != Unplaced && int(other) != unit {
				cost += arc.cost.at(s.cell(k, l))
			}
			pairs++
		}
	}
	if s.Tabulate {
		s.work += pairs * partnerWork
	} else {
		s.work += pairs * formulaWork
	}
	return cost
}

func (s *State) shiftInTable(module, from, to int) {
	s.spreadDistances(&s.away, from, to, s.Neighbours(module), s.Weights(module))
	if !s.mutual {
		s.spreadDistances(&s.toward, from, to, s.Neighbours(module), s.arcValues(s.in, module))
	}
	s.spreadTables(module, from, to)
}

// swapInTable updates each row once for both units, where they share most neighbours.
func (s *State) swapInTable(i, j, a, b int) {
	if s.denseOut == nil || len(s.Neighbours(i))+len(s.Neighbours(j)) <= s.Modules() {
		s.shiftInTable(i, a, b)
		s.shiftInTable(j, b, a)
		return
	}
	s.spreadDistances(&s.away, a, b, s.everyModule, s.weightDifference(s.denseOut, i, j))
	if !s.mutual {
		s.spreadDistances(&s.toward, a, b, s.everyModule, s.weightDifference(s.denseIn, i, j))
	}
	s.spreadTables(i, a, b)
	s.spreadTables(j, b, a)
}

func (s *State) weightDifference(matrix []int64, i, j int) []int64 {
	if matrix == nil {
		return nil
	}
	clear(s.weights)
	simd.AddDifference64(s.weights, matrix[i*s.denseStride:], matrix[j*s.denseStride:])
	return s.weights
}

// spreadDistances tells the neighbours' rows that a unit has moved.
func (s *State) spreadDistances(distances *lanes, from, to int, neighbours []int32, weights []int64) {
	if len(weights) == 0 {
		return
	}
	s.distanceChange(distances, from, to)
	s.table.addScaledRows(&s.change, neighbours, weights)
	s.work += len(neighbours) * (rowWork + s.stride/lanesPerWork)
}

// distanceChange sets how the distances of a unit change with its move: both ways, if the weights are mutual.
func (s *State) distanceChange(distances *lanes, from, to int) {
	s.change.clear()
	s.change.addDifference(0, s.stride, distances, s.cell(to, 0), s.cell(from, 0))
	if s.mutual {
		s.change.addDifference(0, s.stride, &s.toward, s.cell(to, 0), s.cell(from, 0))
	}
}

func (s *State) spreadTables(module, from, to int) {
	arcs := s.tableArcs(module)
	for t := range arcs {
		s.table.addDifference(arcs[t].neighbour*s.stride, s.stride, &arcs[t].cost, s.cell(to, 0), s.cell(from, 0))
	}
	// Each table's rows come from memory.
	s.work += len(arcs) * (rowWork + s.stride/2)
}

// Scannable reports whether [State.NextSwap] serves the model: only weights join
// its units, and only capacities restrict them.
func (m *Model) Scannable() bool {
	return m.tabled && m.denseOut != nil && m.tables == nil && m.Allowed == nil && m.Units() == m.Modules() && !m.HasTerms()
}

// NextSwap returns the first unit from v on whose swap with u changes the cost
// by less than temperature x noise[unit], or the number of units. It ignores capacities.
func (s *State) NextSwap(u, v int, temperature float32, noise []float32) int {
	if s.wide {
		return nextSwap(s, s.table.wide, s.detours.wide, u, v, temperature, noise)
	}
	return nextSwap(s, s.table.narrow, s.detours.narrow, u, v, temperature, noise)
}

func nextSwap[T simd.Lane](s *State, table, detours []T, u, v int, temperature float32, noise []float32) int {
	at, stride, a := s.At, s.stride, int(s.At[u])
	row, detour := table[u*stride:][:stride], detours[s.cell(a, 0):][:stride]
	out, in := s.denseOut[u*s.denseStride:][:len(at)], s.denseIn
	here := int64(row[a])
	for noise = noise[:len(at)]; v < len(at); v++ {
		b, weight := int(at[v]), out[v]
		if in != nil {
			weight += in[u*s.denseStride+v]
		}
		change := int64(row[b]) - here + int64(table[v*stride+a]) - int64(table[v*stride+b]) + weight*int64(detour[b])
		if change < int64(temperature*noise[v]) {
			break
		}
	}
	return v
}

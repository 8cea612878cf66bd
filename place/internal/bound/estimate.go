package bound

import (
	"cmp"
	"slices"

	"github.com/placespan/placespan/place/internal/ascent"
	"github.com/placespan/placespan/place/internal/model"
)

// maxCachedOrders is the most processors whose orders by distance are kept.
const maxCachedOrders = 1024

// estimator gives each cell a cost such that no completion of a node adds less
// than the sum of its units' estimates: the own cost, the pairs with placed units,
// and a share of the least that the other pairs can cost (Gilmore 1962, Lawler 1963).
type estimator struct {
	*Node
	costs []float64 // by cell

	// measures holds what limits a unit's partners near it: the number of units
	// that fit, and each resource of which they need unequal amounts.
	measures []measure
	bySize   [][]sized // by resource, the modules with the least first
	nearest  [][]int32 // by processor, all in order of distance
	next     []int     // scratch, by kind: the place in Open
}

type sized struct {
	module int
	demand int64
}

// measure is one way to count how much room partners need.
type measure struct {
	resource int // or byCount
	// partners lists each kind's neighbours, with the most weight for their size first.
	partners [][]partner
	room     []float64 // by processor

	waiting [][]batch // by kind, the unplaced partners
	slots   []batch   // the room around the processor in hand
}

const byCount = -1

type partner struct {
	module     int
	rate, size float64
}

// batch is an amount of partners of one weight, or of room at one distance.
type batch struct{ value, amount float64 }

func newEstimator(n *Node) *estimator {
	e := &estimator{Node: n, next: make([]int, len(n.Kinds))}
	if n.Weights(0) == nil {
		return e
	}
	e.nearest = make([][]int32, n.Processors)
	e.addMeasure(byCount, func(int) int64 { return 1 })
	for r := range n.Resources {
		sizes := make([]sized, n.Modules())
		for i := range sizes {
			sizes[i] = sized{i, n.LeastDemand(i, r)}
		}
		if slices.ContainsFunc(sizes, func(s sized) bool { return s.demand != sizes[0].demand }) {
			e.addMeasure(r, func(module int) int64 { return sizes[module].demand })
		}
		slices.SortStableFunc(sizes, func(a, b sized) int { return cmp.Compare(a.demand, b.demand) })
		e.bySize = append(e.bySize, sizes)
	}
	return e
}

func (e *estimator) addMeasure(resource int, size func(module int) int64) {
	partners := make([][]partner, len(e.Kinds))
	for c := range partners {
		i := e.Kinds[c].module
		for a, weight := range e.Weights(i) {
			if j := int(e.Neighbours(i)[a]); weight > 0 && size(j) > 0 {
				partners[c] = append(partners[c], partner{j, float64(weight) / float64(size(j)), float64(size(j))})
			}
		}
		slices.SortStableFunc(partners[c], func(a, b partner) int { return cmp.Compare(b.rate, a.rate) })
	}
	e.measures = append(e.measures, measure{resource: resource, partners: partners, room: make([]float64, e.Processors), waiting: make([][]batch, len(e.Kinds))})
}

// estimate sets the costs, and reports whether the budget sufficed.
func (e *estimator) estimate(budget ascent.Budget) bool {
	e.costs = resized(e.costs, e.cells)
	clear(e.next)
	for i := range e.measures {
		budget.Spend(e.prepare(&e.measures[i]))
	}
	for k := range e.Processors {
		work, surveyed := 0, false
		for c := range e.Kinds {
			kind := &e.Kinds[c]
			if kind.Left() == 0 || e.next[c] == len(kind.Open) || int(kind.Open[e.next[c]]) != k {
				continue
			}
			if !surveyed {
				work, surveyed = e.survey(k), true
			}
			cost, cellWork := e.cell(c, k)
			e.costs[kind.first+e.next[c]], work = cost, work+cellWork
			e.next[c]++
		}
		if !budget.Spend(work + 2*len(e.Kinds) + e.TakeWork()) {
			return false
		}
	}
	return true
}

// prepare finds the room that is left, and the partners that wait for it.
func (e *estimator) prepare(m *measure) (work int) {
	for k := range m.room {
		if m.resource == byCount {
			m.room[k], work = float64(e.slots(k)), work+3*e.Resources*min(e.Modules(), 1+int(m.room[k]))
		} else {
			m.room[k] = -float64(e.Excess(k, m.resource))
		}
	}
	for c, partners := range m.partners {
		if m.waiting[c] = m.waiting[c][:0]; e.Kinds[c].Left() == 0 {
			continue
		}
		for _, p := range partners {
			count := e.left[p.module]
			if p.module == e.Kinds[c].module {
				count--
			}
			if count > 0 {
				m.waiting[c] = append(m.waiting[c], batch{p.rate, float64(p.size * float64(count))})
			}
		}
		work += 3 * len(partners)
	}
	return work
}

// slots returns the most further units that processor k can hold.
func (e *estimator) slots(k int) int {
	most := e.Units()
	for r, sizes := range e.bySize {
		count, room := 0, -e.Excess(k, r)
		for _, s := range sizes {
			need := s.demand * int64(e.left[s.module])
			if need > room {
				count += int(room / s.demand)
				break
			}
			count, room = count+e.left[s.module], room-need
		}
		most = min(most, count)
	}
	return most
}

// survey lists the room around processor k, nearest first.
func (e *estimator) survey(k int) (work int) {
	if e.measures == nil {
		return 0
	}
	order := e.nearest[k]
	if order == nil {
		order = make([]int32, e.Processors)
		for l := range order {
			order[l] = int32(l)
		}
		slices.SortFunc(order, func(a, b int32) int {
			return cmp.Or(cmp.Compare(e.Distance(k, int(a)), e.Distance(k, int(b))), int(a-b))
		})
		if work = 150 * len(order); e.Processors <= maxCachedOrders {
			e.nearest[k] = order
		}
	}
	for i := range e.measures {
		m := &e.measures[i]
		m.slots = m.slots[:0]
		for _, l := range order {
			distance := float64(e.Distance(k, int(l)))
			if last := len(m.slots) - 1; last >= 0 && m.slots[last].value == distance {
				m.slots[last].amount += m.room[l]
			} else if m.room[l] > 0 || int(l) == k {
				m.slots = append(m.slots, batch{distance, m.room[l]})
			}
		}
	}
	return work + 4*len(order)*len(e.measures)
}

func (e *estimator) cell(c, k int) (cost float64, work int) {
	i, pairs := e.Kinds[c].module, 0.0
	for index := range e.measures {
		m, own := &e.measures[index], batch{float64(e.Distance(k, k)), 1}
		if m.resource != byCount {
			own.amount = float64(e.Demand(i, k)[m.resource])
		}
		pairs, work = max(pairs, leastProduct(m.waiting[c], m.slots, own)), work+10+4*len(m.waiting[c])
	}
	if e.Symmetric {
		pairs = float64(pairs / 2) // both ends hold the weight of both directions
	}
	if e.HasTables() {
		pairs, work = pairs+float64(float64(e.CheapestTableCost(i, k, e.left))/2), work+e.Processors*len(e.Neighbours(i))
	}
	return float64(e.CostOn(e.Kinds[c].Next(), k)+e.MoveCostOn(i, k)) + pairs, work + 10
}

// leastProduct gives the heaviest partners the nearest room, less the unit's own.
func leastProduct(partners, slots []batch, own batch) (sum float64) {
	var slot batch
	for _, partner := range partners {
		for partner.amount > slot.amount {
			sum += float64(float64(partner.value*slot.amount) * slot.value)
			if partner.amount -= slot.amount; len(slots) == 0 {
				return sum
			}
			if slot, slots = slots[0], slots[1:]; slot.value == own.value {
				slot.amount = max(slot.amount-own.amount, 0)
			}
		}
		sum += float64(float64(partner.value*partner.amount) * slot.value)
		slot.amount -= partner.amount
	}
	return sum
}

// ties implements [relaxation]: units choose alone.
func (e *estimator) ties() int { return 0 }

func (e *estimator) solve(charges, _, _ []float64, choice []int) (sum float64, work int) {
	for c := range e.Kinds {
		kind, least := &e.Kinds[c], float64(model.MaxCost)*model.MaxCost
		for cell := kind.first; cell < kind.first+len(kind.Open); cell++ {
			if cost := e.costs[cell] + charges[cell]; cost < least {
				choice[c], least = cell, cost
			}
		}
		sum += float64(least * float64(kind.Left()))
	}
	return sum, 2 * e.cells
}

func (e *estimator) regrets(charges, regrets []float64) (work int) {
	for cell, cost := range e.costs {
		regrets[cell] = cost + charges[cell]
	}
	for c := range e.Kinds {
		lower(e.Kinds[c].row(regrets))
	}
	return 3 * e.cells
}

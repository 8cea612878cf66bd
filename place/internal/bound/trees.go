package bound

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/simd"
	"github.com/placespan/placespan/place/internal/ascent"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// maxPairCells limits the edges' matrices to 64 MiB.
	maxPairCells = 1 << 24
	// Costs are rounded down to whole steps, of which a pair costs at most
	// pairSteps and nothing more than farSteps, so that float32 sums are exact.
	pairSteps = 1 << 19
	farSteps  = 1 << 22
	// Past maxDegree neighbours on average, estimates are cheaper and no worse.
	maxDegree = 8
)

// suitsTrees reports whether the graph is sparse and the processors differ in
// cost. Where they do not, nothing keeps a tree from gathering on one of them.
func suitsTrees(m *model.Model) bool {
	differ := m.HasTables() || (m.Costs != nil || m.Current != nil) && m.Arcs() <= maxDegree*m.Modules()
	return differ && m.Arcs() > 0 && m.Units() == m.Modules() && m.Arcs()/2*m.Processors*simd.PaddedWide(m.Processors) <= maxPairCells
}

// vertex is a module in the forest, or a copy of one.
type vertex struct {
	kind   *Kind
	parent *vertex
	// pairs is the edge to the parent, by this one's processor and the parent's.
	pairs []float32
	// subtree is the least cost of all from here down, by place in Open, and message
	// that with the edge above, by the parent's processor. Both start at 0.
	subtree, message []float32
	// span is the message's largest entry before it was lowered. No dearer place bears on it.
	span  float32
	place int
}

// trees is the relaxation that places a forest exactly, by dynamic programming.
// An edge that would close a cycle leads to a copy of its module, which
// multipliers, the ties, draw toward the same processor. Kinds must be single modules.
type trees struct {
	*Node
	*model.Forest
	stride int
	step   float64
	own    []float64 // by module and processor
	// vertices holds the modules and then the copies, and order has parents first.
	vertices []vertex
	order    []*vertex

	costs   []float64 // scratch, by cell
	rows    []int32   // scratch
	offsets []float32 // scratch
}

// newTrees returns nil if the budget runs out.
func newTrees(n *Node, budget ascent.Budget) *trees {
	t := &trees{Node: n, Forest: n.Forest(), stride: simd.PaddedWide(n.Processors)}
	largest := n.LargestCost()
	if n.MoveCost != nil {
		largest += slices.Max(n.MoveCost)
	}
	_, exponent := math.Frexp(float64(largest+1) / pairSteps)
	t.step = math.Ldexp(1, exponent)
	for i := range n.Modules() {
		for k := range n.Processors {
			t.own = append(t.own, float64(n.OwnCost(i, k)+n.MoveCostOn(i, k)))
		}
	}
	t.join()
	for _, v := range t.order {
		if v.parent != nil && !budget.Spend(t.tabulate(v)) {
			return nil
		}
	}
	return t
}

// on returns the same forest for another node, with which it shares what is only read.
func (t *trees) on(n *Node) *trees {
	other := &trees{Node: n, Forest: t.Forest, stride: t.stride, step: t.step, own: t.own}
	other.join()
	for index := range other.vertices {
		other.vertices[index].pairs = t.vertices[index].pairs
	}
	return other
}

// join makes the vertices.
func (t *trees) join() {
	t.vertices = make([]vertex, t.Modules()+len(t.Chords))
	attach := func(v *vertex, module, parent int32) {
		if v.kind, t.order = &t.Kinds[module], append(t.order, v); parent != model.Root {
			v.parent, v.message = &t.vertices[parent], make([]float32, t.stride)
		}
	}
	for _, i := range t.Order {
		attach(&t.vertices[i], i, t.Parent[i])
	}
	for c, chord := range t.Chords {
		attach(&t.vertices[t.Modules()+c], chord[0], chord[1])
	}
}

// tabulate sets the costs of a vertex's edge to its parent.
func (t *trees) tabulate(v *vertex) (work int) {
	v.pairs = make([]float32, t.Processors*t.stride)
	costs, perStep := make([]int64, t.Processors), 1/t.step
	for _, k := range v.kind.Open {
		t.PairCosts(v.kind.module, v.parent.kind.module, int(k), costs)
		for l, cost := range costs {
			v.pairs[int(k)*t.stride+l] = steps(float64(cost) * perStep)
		}
	}
	return 5 * len(v.pairs)
}

func steps(cost float64) float32 {
	if cost >= farSteps {
		return farSteps
	}
	return float32(int32(cost))
}

// ties implements [relaxation]: each copy has a multiplier for every processor.
func (t *trees) ties() int { return len(t.Chords) * t.Processors }

func (t *trees) solve(charges, ties, slope []float64, choice []int) (sum float64, work int) {
	sum = t.load(charges, ties)
	for _, v := range slices.Backward(t.order) {
		sum += float64(float64(lower(v.subtree)) * t.step)
		if work += 40 + 10*len(v.subtree); v.parent != nil {
			least, rows := t.send(v)
			sum, work = sum+float64(float64(least)*t.step), work+rows*t.stride/6
		}
	}
	for _, v := range t.order {
		t.decode(v)
	}
	for i := range choice {
		choice[i] = t.Kinds[i].first + t.vertices[i].place
	}
	clear(slope)
	for c, chord := range t.Chords {
		slope[c*t.Processors+t.vertices[t.Modules()+c].processor()]++
		slope[c*t.Processors+t.vertices[chord[0]].processor()]--
	}
	return sum, work
}

func (v *vertex) processor() int { return int(v.kind.Open[v.place]) }

// load starts each subtree at its vertex's own costs, and returns what it took off them.
func (t *trees) load(charges, ties []float64) (sum float64) {
	t.costs = resized(t.costs, t.cells+t.Processors)
	for i := range t.Kinds {
		own, first := t.own[i*t.Processors:], t.Kinds[i].first
		for place, k := range t.Kinds[i].Open {
			t.costs[first+place] = own[k] + charges[first+place]
		}
	}
	for c := range t.Chords {
		v := &t.vertices[t.Modules()+c]
		original, costs := v.kind.row(t.costs), t.costs[t.cells:][:len(v.kind.Open)]
		for place, k := range v.kind.Open {
			costs[place] = ties[c*t.Processors+int(k)]
			original[place] -= costs[place]
		}
		sum += t.round(v, costs)
	}
	for i := range t.Kinds {
		sum += t.round(&t.vertices[i], t.Kinds[i].row(t.costs))
	}
	return sum
}

func (t *trees) round(v *vertex, costs []float64) (least float64) {
	least, v.subtree = lower(costs), resized(v.subtree, len(costs))
	perStep := 1 / t.step
	for place, cost := range costs {
		v.subtree[place] = steps(cost * perStep)
	}
	return least
}

// send adds a vertex's message to its parent's subtree. It returns what it took
// off the message, and how many rows it read: first those within the last span,
// and then any that the new span calls for.
func (t *trees) send(v *vertex) (least float32, rows int) {
	for l := range v.message {
		v.message[l] = 2 * farSteps
	}
	open, above := v.parent.kind.Open, v.parent.subtree
	for from, to := float32(-1), v.span; from < to; from, to = to, v.span {
		t.rows, t.offsets = t.rows[:0], t.offsets[:0]
		for place, cost := range v.subtree {
			if cost <= to && cost > from {
				t.rows, t.offsets = append(t.rows, v.kind.Open[place]), append(t.offsets, cost)
			}
		}
		simd.MinPlus(v.message, t.offsets, t.rows, v.pairs)
		least, v.span, rows = 2*farSteps, 0, rows+len(t.rows)
		for _, l := range open {
			if v.message[l] < least {
				least = v.message[l]
			}
			if v.message[l] > v.span {
				v.span = v.message[l]
			}
		}
	}
	for place, l := range open {
		v.message[l] -= least
		if above[place] += v.message[l]; above[place] > farSteps {
			above[place] = farSteps
		}
	}
	return least, rows
}

// decode picks a vertex's best place, given that of its parent.
func (t *trees) decode(v *vertex) {
	if v.parent == nil {
		v.place = slices.Index(v.subtree, 0)
		return
	}
	least, column := float32(math.MaxFloat32), v.pairs[v.parent.processor():]
	for place, cost := range v.subtree {
		if cost < least && cost <= v.span {
			if cost += column[int(v.kind.Open[place])*t.stride]; cost < least {
				v.place, least = place, cost
			}
		}
	}
}

func (t *trees) regrets(_, regrets []float64) (work int) {
	outside := t.costs[t.cells:]
	for _, v := range t.order[:t.Modules()] {
		row := v.kind.row(regrets)
		clear(row)
		if v.parent != nil {
			open := v.parent.kind.Open
			for place, regret := range v.parent.kind.row(regrets) {
				outside[place] = regret - float64(v.message[open[place]])
			}
			for place, k := range v.kind.Open {
				row[place] = leastSum(outside, open, v.pairs[int(k)*t.stride:])
			}
			work += len(row) * len(open)
		}
		for place, cost := range v.subtree {
			row[place] += float64(cost)
		}
		lower(row)
	}
	for cell := range regrets {
		regrets[cell] *= t.step
	}
	return work + 5*t.cells
}

func leastSum(outside []float64, open []int32, pairs []float32) float64 {
	least := math.Inf(1)
	for place, l := range open {
		if cost := outside[place] + float64(pairs[l]); cost < least {
			least = cost
		}
	}
	return least
}

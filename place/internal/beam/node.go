package beam

import (
	"cmp"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/ascent"
	"github.com/placespan/placespan/place/internal/model"
)

// A node offers each module its cheapest processor, and each processor so many further modules.
const alternatives = 40

var (
	rootPace  = ascent.Pace{Steps: 600, Patience: 20, Momentum: 0.9}
	childPace = ascent.Pace{Steps: 110, Patience: 8, Momentum: 0.8}
)

// node is a placement in which some processors are filled for good, and the others are empty.
type node struct {
	at      []int32
	filled  []bool
	rewards []float64 // by module
	cost    int64
	key     uint64 // the same for the same fillings in any order

	bound    float64
	fillings []filling
	whole    bool // every module is placed
}

// filling is a set of modules for one processor.
type filling struct {
	processor int32
	key       uint64
	modules   []int32
	votes     float64
}

// child returns the node with one more processor filled.
func (n *node) child(m *model.Model, f filling) *node {
	c := &node{at: slices.Clone(n.at), filled: slices.Clone(n.filled), rewards: slices.Clone(n.rewards), cost: n.cost, key: n.key + f.key}
	c.filled[f.processor] = true
	for _, i := range f.modules {
		c.at[i], c.cost = f.processor, c.cost+m.OwnCost(int(i), int(f.processor))
	}
	return c
}

// worker bounds nodes. One goroutine owns it.
type worker struct {
	*problem
	multipliers ascent.Ascent
	packer      packer
	sacks       []knapsack // by processor
	open        []*knapsack
	free        []int32 // the unplaced modules, beside the multipliers
	row, offers []int32 // by module

	seen    []filling
	index   map[uint64]int // into seen
	modules []int32        // holds those of the fillings seen
	weight  float64        // of a vote; later steps count for more
}

// bound sets a node's bound and its fillings, and completes it if the knapsacks agree.
func (w *worker) bound(n *node, pace ascent.Pace, reach float64, cutoff int64, meter *portfolio.Meter) {
	if n.bound = math.Inf(1); !w.offer(n, meter) {
		return
	}
	w.seen, w.modules, w.weight, w.multipliers.Reach, w.multipliers.Moving = w.seen[:0], w.modules[:0], 0, reach, true
	clear(w.index)
	fixed := float64(n.cost)
	n.bound = fixed + w.multipliers.Climb(func(rewards, slope []float64) (float64, int) { return w.evaluate(n, rewards, slope) },
		pace, float64(cutoff-n.cost-1)+tolerance, 0, meter)
	for row, i := range w.free {
		n.rewards[i] = w.multipliers.At[row]
	}
	for len(n.fillings) < min(maxChildren, len(w.seen)) && !n.whole {
		favourite := &w.seen[w.index[slices.MaxFunc(w.seen, func(a, b filling) int { return cmp.Compare(a.votes, b.votes) }).key]]
		n.fillings = append(n.fillings, filling{processor: favourite.processor, key: favourite.key, modules: slices.Clone(favourite.modules)})
		favourite.votes = -1
	}
}

// tolerance, in ticks, keeps rounding from ruling out a cost just under the cutoff.
const tolerance = 0.01

// offer deals the cheapest cells out to the knapsacks, and reports whether every module has one.
func (w *worker) offer(n *node, meter *portfolio.Meter) bool {
	w.open, w.free, w.multipliers.At = w.open[:0], w.free[:0], w.multipliers.At[:0]
	for k := range w.sacks {
		if w.sacks[k].items = w.sacks[k].items[:0]; !n.filled[k] {
			w.open = append(w.open, &w.sacks[k])
		}
	}
	for i, k := range n.at {
		if w.row[i], w.offers[i] = int32(len(w.free)), 0; k == model.Unplaced {
			w.free, w.multipliers.At = append(w.free, int32(i)), append(w.multipliers.At, n.rewards[i])
		}
	}
	spare := len(w.free) + alternatives*len(w.open)
	for _, c := range w.cells {
		if n.at[c.module] == model.Unplaced && !n.filled[c.processor] && (spare > 0 || w.offers[c.module] == 0) {
			i, k := int(c.module), int(c.processor)
			demand := w.Demand(i, k)[0]
			w.sacks[k].items = append(w.sacks[k].items,
				item{module: c.module, row: w.row[i], demand: demand, cost: float64(w.OwnCost(i, k)), perDemand: 1 / (float64(demand) + 1e-9)})
			w.offers[i]++
			spare--
		}
	}
	meter.Spend(3 * len(w.cells))
	return !slices.ContainsFunc(w.free, func(i int32) bool { return w.offers[i] == 0 })
}

// evaluate lets each processor take the modules whose rewards pay it best.
func (w *worker) evaluate(n *node, rewards, slope []float64) (value float64, work int) {
	for row, reward := range rewards {
		value, slope[row] = value+reward, 1
	}
	w.weight++
	for _, sack := range w.open {
		profit, sackWork := w.packer.solve(sack, rewards)
		value, work = value-profit, work+sackWork+voteWork
		first, key := len(w.modules), w.keys[len(w.row)+int(sack.processor)]
		for place, taken := range sack.taken {
			if item := &sack.items[place]; taken {
				slope[item.row]--
				w.modules, key = append(w.modules, item.module), key+w.keys[item.module]
			}
		}
		w.vote(sack.processor, key*(key>>32|1), first)
	}
	if !n.whole && !slices.ContainsFunc(slope, func(v float64) bool { return v != 0 }) {
		w.complete(n)
	}
	return value, work
}

const voteWork = 60

// vote counts the filling that the modules from first on make.
func (w *worker) vote(processor int32, key uint64, first int) {
	index, known := w.index[key]
	if known {
		w.modules = w.modules[:first]
	} else {
		index, w.index[key] = len(w.seen), len(w.seen)
		w.seen = append(w.seen, filling{processor: processor, key: key, modules: w.modules[first:]})
	}
	w.seen[index].votes += w.weight
}

func (w *worker) complete(n *node) {
	for _, sack := range w.open {
		for place, taken := range sack.taken {
			if i := sack.items[place].module; taken {
				n.at[i], n.cost = sack.processor, n.cost+w.OwnCost(int(i), int(sack.processor))
			}
		}
	}
	n.whole = true
}

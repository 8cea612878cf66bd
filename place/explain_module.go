package place

import (
	"cmp"
	"slices"

	"github.com/placespan/placespan/place/internal/tally"
	"github.com/placespan/placespan/solve"
)

// ModuleExplanation says why one module is where it is.
type ModuleExplanation struct {
	// Cost is that of the whole placement.
	Cost float64
	// Processors gives the processor of each replica.
	Processors []int
	// Parts holds the module's own costs, and those of its edges. Prices are no module's own.
	Parts Costs
	// Edges lists its edges that cost anything, the dearest first.
	Edges []EdgeCost
	// Alternatives lists the processors that a replica could go to: first those
	// that no rule forbids, then those open to a swap, then the rest, each cheapest first.
	Alternatives []Alternative
	// Untried counts the moves and swaps that were not looked at. It is 0 unless
	// the module's edges, replicas and processors multiply to millions; the
	// nearest processors are tried first.
	Untried int
}

// Alternative is what becomes of a placement if one replica alone changes processor.
type Alternative struct {
	// Replica is the one that is best to move to Processor, counted within its module.
	Replica, Processor int
	// Change is the new cost less the old, as if there were no Obstacles. Traffic without a route is left out of it.
	Change    float64
	Obstacles []solve.Obstacle
	// Swap is the best valid exchange with a replica on Processor. It is nil if
	// there is none, or if the move is not barred by capacity alone.
	Swap *Swap
}

// Swap sends another module's replica the other way.
type Swap struct {
	Module, Replica int
	// Change is the new cost less the old, for both moves together.
	Change float64
}

// maxTerms keeps the trial moves, and then the swaps, to a second or two each.
const maxTerms = 1 << 24

// ExplainModule says why a module is where it is. Its errors are those of [Check].
func ExplainModule(p *Problem, processors []int, module int) (*ModuleExplanation, error) {
	if module < 0 || module >= len(p.Modules) {
		return nil, solve.Inputf("there is no module %d; give one from 0 to %d", module, len(p.Modules)-1)
	}
	c, err := checkValid(p, slices.Clone(processors))
	if err != nil {
		return nil, err
	}
	w := newWhatIf(c)
	own := w.scopeOf(module)
	e := &ModuleExplanation{Cost: c.cost.value(), Processors: slices.Clone(c.of(module)), Parts: w.judge(own).parts(), Edges: c.edgeCosts(own.edges)}
	e.tryMoves(w, module)
	e.sortAlternatives()
	e.trySwaps(w, module)
	e.sortAlternatives()
	return e, nil
}

func (a *Alternative) rank() (class int, change float64) {
	switch {
	case len(a.Obstacles) == 0:
		return 0, a.Change
	case a.Swap != nil:
		return 1, a.Swap.Change
	case a.lacksOnlyRoom():
		return 2, a.Change
	}
	return 3, a.Change
}

func (a *Alternative) lacksOnlyRoom() bool {
	return len(a.Obstacles) > 0 && !slices.ContainsFunc(a.Obstacles, func(o solve.Obstacle) bool { return o.Rule != "capacity" })
}

func compareAlternatives(a, b Alternative) int {
	classA, changeA := a.rank()
	classB, changeB := b.rank()
	return cmp.Or(classA-classB, cmp.Compare(changeA, changeB), a.Processor-b.Processor)
}

func (e *ModuleExplanation) sortAlternatives() { slices.SortFunc(e.Alternatives, compareAlternatives) }

func (e *ModuleExplanation) tryMoves(w *whatIf, module int) {
	sources := tally.Of(e.Processors, nil)
	nearest, distance := indexes(w.processors()), make([]float64, w.processors())
	for k := range distance {
		distance[k] = w.routes.Between(e.Processors[0], k).Distance
	}
	slices.SortStableFunc(nearest, func(a, b int) int { return cmp.Compare(distance[a], distance[b]) })
	own := w.scopeOf(module)
	before := w.judge(own)
	w.terms = 0
	for _, k := range nearest {
		var options []Alternative
		for n := 0; n < len(sources) && w.terms <= maxTerms; n++ {
			if from := sources[n].Group; from != k {
				option := Alternative{Replica: slices.Index(e.Processors, from), Processor: k}
				option.Change, option.Obstacles = w.try(own, before, shift{module, option.Replica, k})
				options = append(options, option)
			}
		}
		e.Untried += len(sources) - min(sources.In(k), 1) - len(options)
		if len(options) > 0 {
			e.Alternatives = append(e.Alternatives, slices.MinFunc(options, compareAlternatives))
		}
	}
}

func (e *ModuleExplanation) trySwaps(w *whatIf, module int) {
	w.terms = 0
	for i := range e.Alternatives {
		a := &e.Alternatives[i]
		if !a.lacksOnlyRoom() {
			continue
		}
		for _, other := range w.residents.Of(int32(a.Processor)) {
			switch {
			case other.module == module:
			case w.terms > maxTerms:
				e.Untried++
			default:
				both := w.scopeOf(module, other.module)
				change, obstacles := w.try(both, w.judge(both), shift{module, a.Replica, a.Processor}, shift{other.module, other.replica, e.Processors[a.Replica]})
				if obstacles == nil && (a.Swap == nil || change < a.Swap.Change) {
					a.Swap = &Swap{other.module, other.replica, change}
				}
			}
		}
	}
}

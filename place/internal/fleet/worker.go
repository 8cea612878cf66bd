package fleet

import (
	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/model"
)

// worker anneals the units on its own processors, in a state of its own.
type worker struct {
	*model.State
	*survey
	*round
	index     int
	random    *rng.Rand
	moveLimit int64

	// mine lists the worker's processors, and lively those of their units that matter at this temperature.
	mine, lively []int32
	holdings

	// The move being planned, and what it would do to each load less capacity, and to the charge for packing.
	plan   []model.Transfer
	over   []int64
	packed float64

	steps []model.Step // scratch
	spent int

	_ [64]byte // keeps two workers off one cache line
}

func newWorker(s *model.State, survey *survey, index int) *worker {
	return &worker{State: s, survey: survey, index: index, holdings: newHoldings(s.Model), over: make([]int64, len(s.Capacity))}
}

const (
	// A unit whose stake is under livelyShare of the temperature would only wander. It moves when it is pushed.
	livelyShare = 0.5
	// Whole processors get this much work for each unit of that on other moves,
	// and more under a toll, when small moves seldom pay and prices do.
	processorShare = 0.3
	tolledShare    = 1.0
)

// Work is counted in about nanoseconds.
const (
	dealWork     = 20
	proposalWork = 80
	transferWork = 50
	lookWork     = 30
)

func (w *worker) work(r *round, meter *portfolio.Meter) {
	w.round, w.random, w.moveLimit = r, &meter.Rand, r.mostMoves(w.index)
	w.deal()
	share := processorShare
	if w.toll > 0 && w.Prices != nil {
		share = tolledShare
	}
	// Credit is the work that whole processors are owed.
	for credit := 0.0; meter.Spend(w.spent + w.TakeWork()); {
		w.spent = proposalWork
		if credit > 0 || len(w.lively) == 0 {
			w.proposeForProcessor()
			w.spent += w.TakeWork()
			credit -= float64(w.spent)
			continue
		}
		w.propose()
		w.spent += w.TakeWork()
		credit += float64(share * float64(w.spent))
	}
}

// deal takes over the processors that the round gives the worker.
func (w *worker) deal() {
	w.mine, w.lively, w.spent = w.mine[:0], w.lively[:0], dealWork*w.Units()
	for k := range int32(w.Processors) {
		if w.held[k] = w.held[k][:0]; w.owns(k) {
			w.mine = append(w.mine, k)
		}
		for r := range w.Resources {
			w.over[int(k)*w.Resources+r] = w.Excess(int(k), r)
		}
	}
	for unit, k := range w.At {
		if i := w.ModuleOf(unit); w.owns(k) {
			w.putNext(int32(i), int32(unit), k)
			if w.modules[i].stake >= livelyShare*w.temperature || w.Current != nil {
				w.lively = append(w.lively, int32(unit))
			}
		}
	}
}

func (w *worker) owns(k int32) bool { return int(w.owner[k]) == w.index }

func (w *worker) anyProcessor() int32 { return w.mine[w.random.IntN(len(w.mine))] }

// mayGo reports whether this worker may take a unit of the module from one processor to another.
func (w *worker) mayGo(module, from, to int32) bool {
	if from == to || !w.owns(to) || !w.Allows(int(module), int(to)) {
		return false
	}
	own := &w.modules[module]
	for _, group := range own.fences {
		if group[from] != group[to] {
			return (own.clan+w.number)%w.workers == w.index
		}
	}
	return true
}

// fits reports whether the plan leaves room on processor k for so many units of the module.
func (w *worker) fits(module, k, count int32) bool {
	for r, amount := range w.Demand(int(module), int(k)) {
		if w.over[int(k)*w.Resources+r]+amount*int64(count) > 0 {
			return false
		}
	}
	return true
}

// shortfall returns how many units of the module would have to leave processor k
// for the plan to fit there, as far as they can help, and whether it does not fit.
func (w *worker) shortfall(module, k int32) (count int64, overloaded bool) {
	for r, amount := range w.Demand(int(module), int(k)) {
		if over := w.over[int(k)*w.Resources+r]; over > 0 {
			if overloaded = true; amount > 0 {
				count = max(count, (over+amount-1)/amount)
			}
		}
	}
	return count, overloaded
}

func (w *worker) overloaded(k int32) bool {
	for _, over := range w.over[int(k)*w.Resources:][:w.Resources] {
		if over > 0 {
			return true
		}
	}
	return false
}

// send adds to the plan some of a holding that is not in it yet.
func (w *worker) send(h holding, to, count int32) {
	w.plan = append(w.plan, model.Transfer{Unit: h.first, To: to, Count: count})
	w.load(h.module, w.At[h.first], -count)
	w.load(h.module, to, count)
	w.spent += transferWork
}

// planned reports whether the plan takes any of a holding.
func (w *worker) planned(h holding) bool {
	for _, transfer := range w.plan {
		if transfer.Unit == h.first {
			return true
		}
	}
	return false
}

// load also follows the charge for packing: a price times f(2-f), where f is the
// share of a capacity in use. It is concave, so it drains the emptier processor into the fuller.
func (w *worker) load(module, k, count int32) {
	first, change := int(k)*w.Resources, 0.0
	for r, amount := range w.Demand(int(module), int(k)) {
		before := w.over[first+r]
		w.over[first+r] += amount * int64(count)
		if w.Prices != nil {
			free, left := float64(before)*w.inverseRoom[first+r], float64(w.over[first+r])*w.inverseRoom[first+r]
			change += float64(free*free) - float64(left*left)
		}
	}
	if change != 0 {
		w.packed += float64(change*float64(w.Prices[k])) / float64(w.Resources)
	}
}

// drop forgets the plan.
func (w *worker) drop() {
	for _, transfer := range w.plan {
		from := w.At[transfer.Unit]
		for r := range w.Resources {
			w.over[int(from)*w.Resources+r] = w.Excess(int(from), r)
			w.over[int(transfer.To)*w.Resources+r] = w.Excess(int(transfer.To), r)
		}
	}
	w.plan, w.packed = w.plan[:0], 0
}

// change returns what a plan that fits would add to the cost and the charges, and
// whether that is below the limit and breaks no rule.
func (w *worker) change(limit float64) (change float64, acceptable bool) {
	cost, moves := w.Weigh(w.plan)
	change = float64(cost) + float64(w.toll*float64(moves)) + float64(w.packing*w.packed)
	return change, change < limit && w.Moved()+moves <= w.moveLimit && w.Obeys(w.plan)
}

// commit carries out the plan. It leaves in steps the way back.
func (w *worker) commit() {
	w.steps = w.steps[:0]
	for _, transfer := range w.plan {
		module, from := int32(w.ModuleOf(int(transfer.Unit))), w.At[transfer.Unit]
		for range transfer.Count {
			w.steps = append(w.steps, model.Step{Unit: w.take(module, from), To: transfer.To})
		}
	}
	for _, step := range w.steps {
		w.put(int32(w.ModuleOf(int(step.Unit))), step.Unit, step.To)
	}
	w.spent += transferWork * len(w.steps)
	w.TryIf(w.steps, func() bool { return true })
	w.plan, w.packed = w.plan[:0], 0
}

// settle commits a plan that fits if the temperature lets it pass, and else drops it.
func (w *worker) settle(fits bool) {
	if fits && len(w.plan) > 0 {
		if _, acceptable := w.change(w.threshold()); acceptable {
			w.commit()
		}
	}
	w.drop()
}

func (w *worker) threshold() float64 { return float64(w.temperature * w.random.Exponential()) }

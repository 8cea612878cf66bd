package fleet

import (
	"cmp"
	"math"
	"slices"

	"github.com/placespan/placespan/place/internal/model"
)

const (
	// A drain costs as much as many exchanges, so it is tried less often.
	drainChance = 0.2
	// openChance is that of letting a drain use an idle processor.
	openChance = 0.3
	// tollWeight makes processors that few moves would empty look more wasteful under a toll.
	tollWeight = 2.0
	drainDraws = 6
	// A drained unit takes the best of drainLooks targets, or the first that serves of maxDrainLooks.
	drainLooks    = 24
	maxDrainLooks = 192
	// maxHoldings keeps a move of a whole processor short.
	maxHoldings = 128
)

// proposeForProcessor moves all that a processor holds. Units that talk much
// cannot get elsewhere one by one, and a price is only saved by the last to leave.
func (w *worker) proposeForProcessor() {
	if w.Prices != nil && w.random.Chance(drainChance) {
		w.drain()
	} else if a, b := w.anyProcessor(), w.anyProcessor(); a != b && len(w.held[a])+len(w.held[b]) <= maxHoldings {
		w.exchange(a, b)
	}
}

// exchange swaps the contents of two processors, as far as they may go and fit.
func (w *worker) exchange(a, b int32) {
	for _, way := range [2][2]int32{{a, b}, {b, a}} {
		for _, h := range w.held[way[0]] {
			if w.mayGo(h.module, way[0], way[1]) {
				w.send(h, way[1], h.count)
			}
		}
	}
	for t := len(w.plan); t > 0 && (w.overloaded(a) || w.overloaded(b)); t-- {
		w.keepBack(w.random.IntN(len(w.plan)), w.random.IntN(len(w.plan)))
	}
	w.settle(!w.overloaded(a) && !w.overloaded(b))
}

// keepBack takes the looser of two transfers out of the plan, if it goes to an overloaded processor.
func (w *worker) keepBack(t, u int) {
	if a, b := &w.modules[w.ModuleOf(int(w.plan[t].Unit))], &w.modules[w.ModuleOf(int(w.plan[u].Unit))]; b.stake*a.size < a.stake*b.size {
		t = u
	}
	if transfer := w.plan[t]; w.overloaded(transfer.To) {
		module := int32(w.ModuleOf(int(transfer.Unit)))
		w.load(module, transfer.To, -transfer.Count)
		w.load(module, w.At[transfer.Unit], transfer.Count)
		w.plan = slices.Delete(w.plan, t, t+1)
	}
	w.spent += transferWork
}

// drain empties a processor that is dear for what it holds, each unit to the
// best of a few others in use. It may open one for them, and then drain a second.
func (w *worker) drain() {
	opened, drains := int32(model.Unplaced), 1
	if w.random.Chance(openChance) {
		opened, drains = w.idle(), 1+w.random.IntN(2)
	}
	var back []model.Step
	total, emptied := 0.0, true
	for ; drains > 0 && emptied; drains-- {
		k := w.wasteful()
		emptied = k != opened && len(w.held[k]) <= maxHoldings
		slices.SortFunc(w.held[k], func(a, b holding) int {
			return cmp.Or(cmp.Compare(w.modules[a.module].size, w.modules[b.module].size), cmp.Compare(a.module, b.module))
		})
		for emptied && len(w.held[k]) > 0 {
			change := w.rehouse(w.held[k][len(w.held[k])-1], opened)
			if emptied = !math.IsInf(change, 1); emptied {
				total, back = total+change, append(back, w.steps...)
			}
		}
	}
	if !emptied || total >= w.threshold() {
		w.retrace(back)
	}
}

// rehouse moves one unit of a holding, and returns the change, or +Inf if it finds no place.
func (w *worker) rehouse(h holding, opened int32) (least float64) {
	from, best, found := w.At[h.first], int32(0), false
	least = math.Inf(1)
	for look, to := 0, opened; look < drainLooks || !found && look < maxDrainLooks; look, to = look+1, w.target(h.first) {
		w.spent += lookWork
		if to == model.Unplaced || len(w.held[to]) == 0 && to != opened || !w.fits(h.module, to, 1) || !w.mayGo(h.module, from, to) {
			continue
		}
		w.send(h, to, 1)
		if change, acceptable := w.change(least); acceptable {
			best, least, found = to, change, true
		}
		if w.drop(); found && to == opened {
			break
		}
	}
	if found {
		w.send(h, best, 1)
		w.commit()
	}
	return least
}

// retrace takes back single steps, the last first.
func (w *worker) retrace(back []model.Step) {
	for _, step := range slices.Backward(back) {
		module, k := int32(w.ModuleOf(int(step.Unit))), w.At[step.Unit]
		w.send(w.held[k][w.find(module, k)], step.To, 1)
		w.commit()
	}
}

// wasteful returns, of a few processors, that which pays most for room that it does not use.
func (w *worker) wasteful() int32 {
	worst, most, perMove := w.mine[0], 0.0, 1e-9+tollWeight*w.toll/w.meanPrice
	for range 1 + w.random.IntN(drainDraws) {
		k, used := w.anyProcessor(), 0.0
		for _, h := range w.held[k] {
			used += float64((w.modules[h.module].size + perMove) * float64(h.count))
		}
		if waste := float64(w.Prices[k]) / used; used > 0 && waste > most {
			worst, most = k, waste
		}
		w.spent += lookWork + 2*len(w.held[k])
	}
	return worst
}

// idle returns a processor that holds nothing, or model.Unplaced if a few draws find none.
func (w *worker) idle() int32 {
	for range drainLooks {
		if k := w.anyProcessor(); len(w.held[k]) == 0 {
			return k
		}
	}
	return model.Unplaced
}

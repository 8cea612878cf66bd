package fleet

import (
	"cmp"
	"slices"
)

// The mix of proposals.
const (
	// A unit goes with a group, with others of its holding, or else alone.
	groupChance = 0.3
	countChance = 0.3
	// wholeChance is that of taking all of a holding, not a part.
	wholeChance = 0.5
	// counterChance is that of making room for a group by sending another one back.
	counterChance = 0.3
	// hopChance passes the turn to a partner, so that small modules with much traffic get enough.
	hopChance = 0.3
	// The chances of each kind of target, asked in this order.
	homeChance    = 0.1
	tieChance     = 0.6
	siblingChance = 0.4
	// A tie holds a group together if cutting it costs about bondScale temperatures.
	bondScale = 3.0
)

// Limits that keep a proposal short.
const (
	maxGroup      = 16
	maxTies       = 64
	maxEvictions  = 6
	evictionDraws = 4
	roomLooks     = 4
)

// propose sends a unit, alone or in company, to where it may do better, and makes room there.
func (w *worker) propose() {
	unit := w.lively[w.random.IntN(len(w.lively))]
	if w.random.Chance(hopChance) {
		unit = w.partner(unit)
	}
	module, from, to := int32(w.ModuleOf(int(unit))), w.At[unit], w.target(unit)
	if !w.owns(from) || !w.mayGo(module, from, to) {
		return
	}
	h := w.held[from][w.find(module, from)]
	w.spent += max(len(w.held[from])-maxHoldings, 0) // shorter lists are part of a proposal's work
	switch kind := w.random.Float64(); {
	case kind < groupChance:
		w.sendGroup(h, to)
		if w.overloaded(to) && len(w.held[to]) > 0 && w.random.Chance(counterChance) {
			if back := w.held[to][w.random.IntN(len(w.held[to]))]; w.mayGo(back.module, to, from) {
				w.sendGroup(back, from)
			}
		}
	case kind < groupChance+countChance:
		w.send(h, to, w.some(h))
	default:
		w.send(h, to, 1)
	}
	w.settle(w.makeRoom(to, from) && w.makeRoom(from, to))
}

func (w *worker) some(h holding) int32 {
	if w.random.Chance(wholeChance) {
		return h.count
	}
	return 1 + int32(w.random.IntN(int(h.count)))
}

func (w *worker) anyReplica(module int) int32 {
	return w.First[module] + int32(w.random.IntN(w.Replicas(module)))
}

// partner draws a unit that the given one talks to, by traffic, or a replica of it if there is none.
func (w *worker) partner(unit int32) int32 {
	module := w.ModuleOf(int(unit))
	if ties := w.modules[module].ties; len(ties) > 0 {
		at, _ := slices.BinarySearchFunc(ties, float32(w.random.Float64()), func(t tie, share float32) int { return cmp.Compare(t.share, share) })
		module = int(ties[at].module)
	}
	return w.anyReplica(module)
}

// target draws a processor for a unit: a partner's, a replica's, one of today, or any.
func (w *worker) target(unit int32) int32 {
	module := w.ModuleOf(int(unit))
	switch {
	case w.Current != nil && len(w.Current[module]) > 0 && w.random.Chance(homeChance):
		return int32(w.Current[module][w.random.IntN(len(w.Current[module]))])
	case len(w.modules[module].ties) > 0 && w.random.Chance(tieChance):
		return w.At[w.partner(unit)]
	case w.Replicas(module) > 1 && w.random.Chance(siblingChance):
		return w.At[w.anyReplica(module)]
	case w.Choices(module) != nil && len(w.Choices(module)) < len(w.mine):
		return w.Choices(module)[w.random.IntN(len(w.Choices(module)))]
	}
	return w.anyProcessor()
}

// sendGroup sends a share of a holding, and the same share of those beside it
// that it is strongly tied to, and so on. That keeps their traffic local.
func (w *worker) sendGroup(seed holding, to int32) {
	from, count, next := w.At[seed.first], w.some(seed), len(w.plan)
	w.send(seed, to, count)
	weakest := float32(float64(bondScale*w.threshold()) / float64(max(w.Distance(int(from), int(to)), 1)))
	for end := next + maxGroup; next < len(w.plan); next++ {
		module := w.ModuleOf(int(w.plan[next].Unit))
		ties, share := w.modules[module].ties, float32(w.plan[next].Count)/float32(w.Replicas(module))
		for _, tie := range ties[:min(len(ties), maxTies)] {
			if w.spent++; tie.traffic*share < weakest || len(w.plan) == end {
				continue
			}
			w.spent += len(w.held[from]) / 2
			if at := w.find(tie.module, from); at >= 0 {
				h := w.held[from][at]
				part := int32((int64(h.count)*int64(count) + int64(w.random.IntN(int(seed.count)))) / int64(seed.count))
				if part > 0 && !w.planned(h) && w.mayGo(h.module, from, to) {
					w.send(h, to, part)
				}
			}
		}
	}
}

// makeRoom sends units with little at stake away from processor k, to another
// that has just lost some or to any with room. It reports whether k then fits.
func (w *worker) makeRoom(k, other int32) bool {
	for tries := maxEvictions + len(w.plan); w.overloaded(k); tries-- {
		if tries == 0 || len(w.held[k]) == 0 {
			return false
		}
		h := w.loosest(k)
		needed, _ := w.shortfall(h.module, k)
		if needed == 0 || w.planned(h) {
			continue
		}
		count := int32(min(needed, int64(h.count)))
		for look, to := 0, other; look <= roomLooks; look, to = look+1, w.target(h.first) {
			if w.spent += lookWork; w.mayGo(h.module, k, to) && w.fits(h.module, to, count) && (to == other || w.Prices == nil || len(w.held[to]) > 0) {
				w.send(h, to, count)
				break
			}
		}
	}
	return true
}

// loosest returns, of a few holdings on processor k, that with the least at stake for its size.
func (w *worker) loosest(k int32) holding {
	held := w.held[k]
	best := held[w.random.IntN(len(held))]
	for range w.random.IntN(evictionDraws) {
		h := held[w.random.IntN(len(held))]
		if a, b := &w.modules[h.module], &w.modules[best.module]; a.stake*b.size < b.stake*a.size {
			best = h
		}
	}
	w.spent += lookWork
	return best
}

package place

import (
	"maps"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/solve"
)

// whatIf judges small changes to a valid placement. It runs the checker on the
// part of the problem that a change can reach, before and after.
type whatIf struct {
	*checker
	edgesOf, rulesOf graph.Lists[int]
	residents        graph.Lists[shift]
	moveLimit        int
	// terms counts the work done, roughly in edges costed.
	terms int
}

// shift puts a replica of a module on a processor.
type shift struct{ module, replica, processor int }

// scope is some modules, with the edges and rules that name them.
type scope struct{ modules, edges, rules []int }

func newWhatIf(c *checker) *whatIf {
	w := &whatIf{checker: c, moveLimit: c.maxMoves()}
	w.edgesOf = graph.Group(len(c.Modules), func(yield func(int32, int) bool) {
		for e := range c.Edges {
			yield(int32(c.Edges[e].From), e)
			yield(int32(c.Edges[e].To), e)
		}
	})
	w.rulesOf = graph.Group(len(c.Modules), func(yield func(int32, int) bool) {
		for r := range c.Rules {
			for _, member := range c.Rules[r].members() {
				yield(int32(member), r)
			}
		}
	})
	w.residents = graph.Group(c.processors(), func(yield func(int32, shift) bool) {
		for i := range c.Modules {
			for replica, k := range c.of(i) {
				yield(int32(k), shift{i, replica, k})
			}
		}
	})
	return w
}

func (w *whatIf) scopeOf(modules ...int) scope {
	union := func(lists *graph.Lists[int]) (all []int) {
		for _, i := range modules {
			all = append(all, lists.Of(int32(i))...)
		}
		slices.Sort(all)
		return slices.Compact(all)
	}
	return scope{modules, union(&w.edgesOf), union(&w.rulesOf)}
}

// judge checks a scope alone, under the placement as it stands.
func (w *whatIf) judge(s scope) *checker {
	const (
		overhead       = 8  // terms that it takes to set a checker up
		allowedPerTerm = 64 // a scan of the allowed processors is cheap
		perLink        = 32 // exact fractions are dear
	)
	c := w.instance.checker(w.placement)
	for _, i := range s.modules {
		c.checkModule(i)
		w.terms += w.count(i) + len(w.Modules[i].Current) + min(w.count(i), scannedLookups)*len(w.Modules[i].Allowed)/allowedPerTerm
	}
	for _, e := range s.edges {
		c.checkEdge(&w.Edges[e])
		w.terms += w.flows(&w.Edges[e])
	}
	for _, r := range s.rules {
		c.checkRule(r)
		for _, member := range w.Rules[r].members() {
			w.terms += w.count(member)
		}
	}
	w.terms += overhead + perLink*len(c.links)
	return c
}

// flows returns about how many terms an edge's cost has.
func (w *whatIf) flows(edge *Edge) int {
	from, to := w.count(edge.From), w.count(edge.To)
	if from*to > 1 && w.byTiers(edge) {
		return (from + to) * len(w.tiers)
	}
	return max(from, to, min(from, w.processors())*min(to, w.processors()))
}

// try returns the change in cost that some shifts make, and the rules that they
// break. The scope must hold their modules, and before must be its judgement.
func (w *whatIf) try(s scope, before *checker, shifts ...shift) (change float64, obstacles []solve.Obstacle) {
	back, touched := slices.Clone(shifts), []int(nil)
	for i, to := range shifts {
		back[i].processor = w.of(to.module)[to.replica]
		touched = append(touched, to.processor, back[i].processor)
	}
	w.apply(shifts)
	after := w.judge(s)
	w.apply(back)

	var saved float64
	slices.Sort(touched)
	for _, k := range slices.Compact(touched) {
		w.checkLoads(after, k, shifts, back)
		held := len(w.residents.Of(int32(k)))
		switch price := w.Platform.Processors[k].Price; {
		case held == 0:
			after.charge(&after.price, price)
		case held+arrivals(shifts, k) == arrivals(back, k):
			saved += price
		}
	}
	after.checkMoves(w.moves-before.moves+after.moves, w.moveLimit)
	for _, link := range slices.Sorted(maps.Keys(after.links)) {
		load := w.links[link].volume()
		after.checkLink(link, load.Add(load.Sub(load, before.links[link].volume()), after.links[link].volume()))
	}
	return difference(after.cost.value(), before.cost.value()+saved), after.obstacles
}

func (w *whatIf) apply(shifts []shift) {
	for _, s := range shifts {
		w.of(s.module)[s.replica] = s.processor
	}
}

// checkLoads has c check processor k, with some replicas come and some gone.
func (w *whatIf) checkLoads(c *checker, k int, come, gone []shift) {
	for r := range w.resources {
		add := func(shifts []shift, times int64) {
			for _, s := range shifts {
				if s.processor == k {
					w.used[r][k].AddTimes(w.resources[r].demand[s.module].On(k), times)
				}
			}
		}
		add(come, 1)
		add(gone, -1)
		c.checkLoad(&w.resources[r], k, &w.used[r][k])
		add(come, -1)
		add(gone, 1)
	}
}

func arrivals(shifts []shift, processor int) (count int) {
	for _, s := range shifts {
		if s.processor == processor {
			count++
		}
	}
	return count
}

// difference returns a - b, and 0 if only rounding parts them.
func difference(a, b float64) float64 {
	const rounding = 1e-14 // some dozens of units in the last place
	if math.Abs(a-b) <= rounding*max(a, b) {
		return 0
	}
	return a - b
}

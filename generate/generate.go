// Package generate makes problems for experiments and tests: the random ones of
// two papers, classic task graphs, and graphs whose optimum is known.
//
// The same arguments give the same problem on every machine. A size that is out
// of range, or past the limits of package solve, is a [*solve.InputError] that
// comes before any memory is taken. Task graphs have no platform until the
// caller sets one, and their tasks are named by their numbers.
package generate

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// stream lies far from the searches' streams, which count from 1: a search must
// not replay the draws that made its problem.
const stream = math.MaxUint64

// Random work and volumes are whole numbers spread evenly about this mean.
const meanWeight = 10

// Ratios of communication to work outside this range leave one of them meaningless.
const minRatio, maxRatio = 0.001, 1000

func newRand(seed uint64) *rng.Rand {
	r := rng.New(seed, stream)
	return &r
}

// upTo draws a whole number from 1 to high.
func upTo(r *rng.Rand, high int) float64 { return float64(1 + r.IntN(high)) }

func drawWeight(r *rng.Rand) float64 { return upTo(r, 2*meanWeight-1) }

// drawDistinct fills picks with different numbers below n, which is at least len(picks).
func drawDistinct(r *rng.Rand, picks []int, n int) []int {
	for i := range picks {
		picks[i] = r.IntN(n)
		for slices.Contains(picks[:i], picks[i]) {
			picks[i] = r.IntN(n)
		}
	}
	return picks
}

func atLeast(name string, value, least int) error {
	if value < least {
		return solve.Inputf("%s is %d; give %d or more", name, value, least)
	}
	return nil
}

// withinLimits takes floats, in which no product of sizes overflows.
func withinLimits(what solve.List, items, edges float64) error {
	switch {
	case items > solve.MaxItems:
		return solve.Inputf("that makes %.7g %s; give sizes that make at most %d", items, what, solve.MaxItems)
	case edges > solve.MaxEdges:
		return solve.Inputf("that makes %.8g edges; give sizes that make at most %d", edges, solve.MaxEdges)
	}
	return nil
}

// taskGraph is a problem under construction.
type taskGraph struct{ *schedule.Problem }

// newTaskGraph makes room for a graph, unless it is too large or its sizes have faults.
func newTaskGraph(tasks, edges float64, faults ...error) (taskGraph, error) {
	if err := cmp.Or(cmp.Or(faults...), withinLimits(solve.Tasks, tasks, edges)); err != nil {
		return taskGraph{}, err
	}
	return taskGraph{&schedule.Problem{
		Tasks: make([]schedule.Task, 0, int(tasks)),
		Edges: make([]schedule.Edge, 0, int(edges)),
	}}, nil
}

// task adds a task and returns its number.
func (g taskGraph) task(work float64) int {
	number := len(g.Tasks)
	g.Tasks = append(g.Tasks, schedule.Task{Name: strconv.Itoa(number), Work: work})
	return number
}

func (g taskGraph) edge(from, to int, volume float64) {
	g.Edges = append(g.Edges, schedule.Edge{From: from, To: to, Volume: volume})
}

// after adds a task that takes one unit of data from each predecessor. A negative one stands for none.
func (g taskGraph) after(work float64, predecessors ...int) int {
	v := g.task(work)
	for _, u := range predecessors {
		if u >= 0 {
			g.edge(u, v, 1)
		}
	}
	return v
}

func checkRatio(ratio float64) error {
	if ratio == 0 || minRatio <= ratio && ratio <= maxRatio {
		return nil
	}
	return solve.Inputf("ratio is %v; give 0, or a number from %v to %v", ratio, minRatio, maxRatio)
}

// SetRatio scales the volumes of a graph so that their mean is ratio times the
// mean work of its tasks. It rounds them at the third digit of that mean, since
// searches are exact on short decimals.
func SetRatio(p *schedule.Problem, ratio float64) error {
	var work, volume float64
	for i := range p.Tasks {
		work += p.Tasks[i].Work
	}
	for _, e := range p.Edges {
		volume += e.Volume
	}
	if err := checkRatio(ratio); err != nil || volume == 0 {
		return err
	}
	mean := ratio * work / float64(len(p.Tasks))
	perUnit := 1.0
	for mean > 0 && mean*perUnit < 100 {
		perUnit *= 10
	}
	factor := mean * float64(len(p.Edges)) / volume * perUnit
	for i := range p.Edges {
		p.Edges[i].Volume = math.Round(p.Edges[i].Volume*factor) / perUnit
	}
	return nil
}

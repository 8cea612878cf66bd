// Package fleet anneals placements of many replicas under rules and prices.
//
// It stays among the valid placements, since with thousands of limits some would
// always be broken. So a move brings its own room: replicas travel in counts,
// with those that they talk to, and push others out of the way.
//
// All cores work on one placement. Each round deals the processors out among
// the workers, who move units only between their own, and merges what they did.
package fleet

import (
	"cmp"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// Smaller problems are served better by a population.
	leastUnits = 100
	// Setting up takes setupWork for each unit, and each worker needs workerWork for each to be of use.
	setupWork  = 4_000
	workerWork = 30_000
	// A worker needs partProcessors to have a choice.
	partProcessors = 24
	maxWorkers     = 8
	// A round has roundWork for each unit, to outweigh its merge, or down to
	// leastRoundWork if that makes for too few rounds to cool in.
	roundWork      = 1500
	leastRoundWork = 200
	leastRounds    = 100
	mostRounds     = 1000
)

// Suits reports whether the problem has the replicas, prices or moves that the
// search is made for, and so much work pays for setting it up.
func Suits(m *model.Model, work float64) bool {
	return m.Transferable() && m.Processors > 1 && m.Units() >= leastUnits && work >= setupWork*float64(m.Units()) &&
		(m.Units() > m.Modules() || m.Prices != nil || m.Current != nil)
}

// Anneal spends a share of the run's budget on improving a valid placement, and returns the best seen.
func Anneal(run *portfolio.Run, share float64, m *model.Model, start []int32, goal anneal.Goal) model.Answer {
	survey, counted := newSurvey(m), m.ByTiers()
	workPerUnit := run.Work() * min(share, run.Left()) / float64(m.Units())
	workers := make([]*worker, max(min(run.Width(), m.Processors/partProcessors, int(workPerUnit/workerWork), maxWorkers), 1))
	run.Each(len(workers), func(index int) {
		workers[index] = newWorker(model.NewState(counted), survey, index)
		workers[index].Assign(start)
	})
	state := workers[0].State
	left, random := run.Left(), run.Rand()
	share = min(share, left)
	workPerUnit /= float64(len(workers))
	rounds := math.Ceil(min(max(workPerUnit/roundWork, leastRounds), workPerUnit/leastRoundWork, mostRounds))
	r := newRound(survey, len(workers))
	for end := left - share; run.Left() > end && state.BestCost() > goal.Target; {
		r.prepare(state, (left-run.Left())/share, &random)
		run.Batch(len(workers), min(share/rounds, run.Left()-end), func(index int, meter *portfolio.Meter) { workers[index].work(r, meter) })
		merge(run, workers, r.owner)
		run.Improved(goal.Value(state.BestCost()))
	}
	return slices.MinFunc(workers, func(a, b *worker) int { return cmp.Compare(a.BestCost(), b.BestCost()) }).Best()
}

// merge gives every worker the moves of all. In the rare case that they add up
// to more than max_moves, only those of the first count.
func merge(run *portfolio.Run, workers []*worker, owner []uint8) {
	if len(workers) == 1 {
		return
	}
	first := slices.Clone(workers[0].At)
	merged := make([]int32, len(first))
	for unit, k := range first {
		merged[unit] = workers[owner[k]].At[unit]
	}
	for _, at := range [][]int32{merged, first} {
		if run.Each(len(workers), func(index int) { workers[index].Assign(at) }); workers[0].Valid() {
			return
		}
	}
}

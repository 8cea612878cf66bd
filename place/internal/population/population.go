// Package population breeds placements: it keeps a few good and different ones,
// crosses two, and anneals the child from a temperature that keeps what they share.
package population

import (
	"math"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	scanShare = 0.1
	// An anneal needs at least workPerMove for each shift and swap that there is.
	workPerMove = 1000
	// Fewer than leastAnneals lose to one that refines the construction.
	leastAnneals = 8
	// Past maxAnneals, longer anneals gain more than further ones.
	maxAnneals = 600
	// The population has one member for every annealsPerMember.
	annealsPerMember = 25
	maxMembers       = 24
	// A child's anneal starts at most this far down the range of temperatures.
	childStart = 0.5
	// A pool is renewed after so many children for each member, none of them a gain.
	staleRounds = 3
	// A child competes with a member that it differs from in under this share of the units.
	similarShare = 0.1
)

func annealWork(m *model.Model) float64 {
	return workPerMove * float64(m.Units()) * float64(min(m.Units(), 200)+min(m.Processors, 200))
}

// Affordable reports whether so much work pays for anneals from the start.
func Affordable(m *model.Model, work float64) bool {
	return m.Tabled() && work >= leastAnneals*annealWork(m)
}

// worker is what one job of a batch keeps from batch to batch.
type worker struct {
	state  *model.State
	kernel anneal.Kernel
}

// Evolve spends the rest of the run's budget, from a state with every unit
// placed, and returns the best answer seen.
func Evolve(run *portfolio.Run, first *model.State, goal anneal.Goal, newKernel func() anneal.Kernel) model.Answer {
	workers := []worker{{first, newKernel()}}
	var temperatures anneal.Profile
	run.Batch(1, scanShare, func(_ int, meter *portfolio.Meter) { temperatures = anneal.Scan(first, workers[0].kernel, meter) })

	anneals := min(run.Work()*run.Left()/annealWork(first.Model), maxAnneals)
	batches := math.Ceil(anneals / float64(run.Width()))
	pool := pool{size: int(min(max(anneals/annealsPerMember, 2), maxMembers)), best: first.Best()}
	pool.add(pool.best)
	for len(workers) < run.Width() {
		state := model.NewState(first.Model)
		state.Assign(first.At)
		state.CopyPenalties(first)
		workers = append(workers, worker{state, newKernel()})
	}
	for ; run.Left() > 0 && pool.best.Cost > goal.Target; batches-- {
		counted := run.Batch(len(workers), run.Left()/max(batches, 1), func(index int, meter *portfolio.Meter) {
			workers[index].breed(&pool, temperatures, goal, meter)
		})
		for _, w := range workers[:counted] {
			pool.add(w.state.Best())
		}
		pool.renew()
		if pool.best.Found() {
			run.Improved(goal.Value(pool.best.Cost))
		}
	}
	return pool.best
}

// breed anneals a child of the pool or, while that has room, a founder.
func (w worker) breed(p *pool, profile anneal.Profile, goal anneal.Goal, meter *portfolio.Meter) {
	temperatures := profile.Range
	if p.full() {
		mother, father := p.parents(&meter.Rand)
		cross(w.state, mother, father, &meter.Rand)
		temperatures.Hot = temperatures.At(childStart * meter.Rand.Float64())
	} else {
		temperatures.Hot = anneal.Range{Hot: profile.Molten, Cold: profile.Hot}.At(meter.Rand.Float64())
		// Leave the last placement before the record starts, or that would be found again.
		anneal.Melt(w.state, w.kernel, profile, meter)
	}
	w.state.Forget()
	anneal.Cool(w.state, w.kernel, temperatures, goal, meter)
}

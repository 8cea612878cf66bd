// Package population breeds placements: it keeps a few good and different ones,
// crosses two, and anneals the child from a temperature that keeps what they share.
package population

import (
	"cmp"
	"math"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// scanShare is the most of a search that goes to finding its temperatures.
	scanShare = 0.1
	// An anneal needs at least workPerMove for each shift and swap that there is.
	// Past countedPartners, further units and processors add few moves that matter.
	workPerMove     = 1000.0
	countedPartners = 200
	// Fewer than leastAnneals lose to one that refines the construction. Past
	// maxAnneals, longer anneals gain more than further ones.
	leastAnneals = 8
	maxAnneals   = 600.0
	// The population has one member for every annealsPerMember.
	annealsPerMember = 15
	maxMembers       = 24.0
	// A child's anneal starts at most this far down the range of temperatures.
	childStart = 0.5
	// startPenalty is the charge for a breach, in temperatures, where no scan has set one.
	startPenalty = 4.0
	// trialShare is how much of its budget a plan on trial has to match the best answer so far.
	trialShare = 0.4
)

// Plan says how to anneal a problem.
type Plan struct {
	NewKernel func() anneal.Kernel
	// Profile and Work, that of one anneal, are worked out if they are zero.
	Profile anneal.Profile
	Work    float64
	// Strict makes children fit from the start, for kernels that are slow to mend an overload.
	Strict bool
	// OnTrial ends the search early unless it matches the answer that it began
	// with. It is for kernels that see only a part of all placements.
	OnTrial bool
	// Rival, if any, is a second way to anneal. The one that has done better of late gets most jobs.
	Rival *Plan
	// Proof, if any, takes turns with the anneals.
	Proof Proof
}

// Proof is an attempt to show that the best answer cannot be beaten.
type Proof interface {
	// Due reports whether it wants a job of the next batch, given the best cost so far.
	Due(best int64) bool
	// Advance is that job, on so large a share of the budget.
	Advance(best model.Answer, share float64, meter *portfolio.Meter)
	// Target returns a cost at which an answer ends the search.
	Target() int64
}

func (p Plan) annealWork(m *model.Model) float64 {
	partners := min(m.Units(), countedPartners) + min(m.Processors, countedPartners)
	return cmp.Or(p.Work, workPerMove*float64(m.Units()*partners))
}

// Affordable reports whether so much work pays for anneals from the start.
func (p Plan) Affordable(m *model.Model, work float64) bool {
	return m.Tabled() && work >= leastAnneals*p.annealWork(m)
}

// worker is what one job of a batch keeps from batch to batch.
type worker struct {
	state   *model.State
	kernels []anneal.Kernel
	used    int // the kernel of its last job
}

type evolution struct {
	Plan
	plans   []Plan // itself, and its rival
	goal    anneal.Goal
	workers []worker
	pool    pool
	contest contest
}

// Evolve spends a share of the run's budget, or what is left of it, on a state
// with every unit placed. It leaves the state at the best answer seen, if any.
func Evolve(run *portfolio.Run, share float64, state *model.State, goal anneal.Goal, plan Plan) {
	left := run.Left() // read once, as it follows the clock
	share = min(share, left)
	end := left - share
	e := evolution{Plan: plan, plans: []Plan{plan}, goal: goal}
	if plan.Rival != nil {
		e.plans = append(e.plans, *plan.Rival)
	}
	e.hire(run, state, scanShare*share)
	anneals := min(run.Work()*share/plan.annealWork(state.Model), maxAnneals)
	e.pool = pool{size: int(min(max(anneals/annealsPerMember, 2), maxMembers)), best: state.Best()}
	e.pool.add(e.pool.best)
	toMatch, trialEnd := e.pool.best.Cost, run.Left()-float64(trialShare*share)
	for batches := math.Ceil(anneals / float64(run.Width())); run.Left() > end && e.pool.best.Cost > e.goal.Target; batches-- {
		for _, w := range e.batch(run, (run.Left()-end)/max(batches, 1)) {
			answer := w.state.Best()
			e.contest.record(w.used, answer, &e.pool)
			e.pool.add(answer)
			e.OnTrial = e.OnTrial && (!answer.Found() || answer.Cost > toMatch)
		}
		if e.pool.renew(); e.pool.best.Found() {
			run.Improved(goal.Value(e.pool.best.Cost))
		}
		if e.OnTrial && run.Left() < trialEnd {
			break
		}
	}
	if e.pool.best.Found() {
		state.Assign(e.pool.best.At)
	}
}

// batch runs a job on every worker, and returns those whose anneals count.
func (e *evolution) batch(run *portfolio.Run, share float64) []worker {
	if e.Proof == nil || !e.Proof.Due(e.pool.best.Cost) {
		return e.workers[:run.Batch(len(e.workers), share, e.breed)]
	}
	counted := run.Batch(len(e.workers), share, func(index int, meter *portfolio.Meter) {
		if index == 0 {
			e.Proof.Advance(e.pool.best, share/float64(len(e.workers)), meter)
		} else {
			e.breed(index, meter)
		}
	})
	e.goal.Target = e.Proof.Target()
	return e.workers[1:counted]
}

// hire finds the temperatures and penalties, and sets up a worker for each job of a batch.
func (e *evolution) hire(run *portfolio.Run, first *model.State, share float64) {
	e.workers = make([]worker, run.Width())
	e.workers[0] = e.newWorker(first)
	for index := range e.plans {
		if plan := &e.plans[index]; plan.Profile.Hot > 0 {
			first.SetPenalties(startPenalty * plan.Profile.Molten)
		} else {
			run.Batch(1, share, func(_ int, meter *portfolio.Meter) {
				plan.Profile = anneal.Scan(first, e.workers[0].kernels[index], meter)
			})
		}
	}
	run.Each(len(e.workers), func(index int) {
		if index > 0 {
			state := model.NewState(first.Model)
			state.Assign(first.At)
			state.CopyPenalties(first)
			e.workers[index] = e.newWorker(state)
		}
	})
}

func (e *evolution) newWorker(state *model.State) worker {
	w := worker{state: state}
	for _, plan := range e.plans {
		w.kernels = append(w.kernels, plan.NewKernel())
	}
	return w
}

// breed anneals a child of the pool or, while that has room, a founder.
func (e *evolution) breed(index int, meter *portfolio.Meter) {
	w := &e.workers[index]
	if e.Rival != nil {
		w.used = e.contest.pick(&meter.Rand)
	}
	plan, kernel := &e.plans[w.used], w.kernels[w.used]
	temperatures := plan.Profile.Range
	if e.pool.full() {
		mother, father := e.pool.parents(&meter.Rand)
		cross(w.state, mother, father, plan.Strict, &meter.Rand)
		temperatures.Hot = temperatures.At(childStart * meter.Rand.Float64())
	} else {
		temperatures.Hot = anneal.Range{Hot: plan.Profile.Molten, Cold: plan.Profile.Hot}.At(meter.Rand.Float64())
		// Leave the last placement before the record starts, or that would be found again.
		anneal.Melt(w.state, kernel, plan.Profile, meter)
	}
	w.state.Forget()
	anneal.Cool(w.state, kernel, temperatures, e.goal, meter)
}

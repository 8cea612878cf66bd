// Package search holds the state that the scheduling methods work on: the best
// schedule, the bound and the budget.
package search

import (
	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/schedule/internal/bound"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/rules"
	"github.com/placespan/placespan/solve"
)

// Search is one run of one method. Jobs may read it; only the goroutine that
// starts their batches changes it.
type Search struct {
	Model *model.Model
	Run   *portfolio.Run
	// Best is nil until the first schedule is offered, and never changed in place.
	Best *model.Schedule
	// Bound is a makespan that no schedule can beat.
	Bound model.Time
	// Start is the user's schedule, made valid, or nil.
	Start    *model.Schedule
	Learning Learning
}

// Learning is the classifier system's own part of a search.
type Learning struct {
	// Rules are those to begin with, or nil, and afterwards those learned.
	Rules []rules.Rule
	Trace func(rules.Step) bool
}

// Allocation returns the processors of the start, or nil.
func (s *Search) Allocation() []int32 {
	if s.Start == nil {
		return nil
	}
	return s.Start.Where
}

// Method runs a search, and leaves a schedule and a bound in it.
type Method func(*Search) error

// New begins a search.
func New(m *model.Model, run *portfolio.Run) *Search { return &Search{Model: m, Run: run} }

// Offer keeps a schedule if it is the best so far, and reports whether it is.
// The caller must not change it afterwards.
func (s *Search) Offer(schedule *model.Schedule) bool {
	if schedule.Makespan >= model.Never || s.Best != nil && schedule.Makespan >= s.Best.Makespan {
		return false
	}
	s.Best = schedule
	s.Run.Improved(s.Model.Grid.Value(schedule.Makespan))
	return true
}

// Raise takes a new lower bound into account.
func (s *Search) Raise(ticks model.Time) {
	s.Bound = max(s.Bound, ticks)
	s.Run.Bounded(s.Model.BoundValue(s.Bound))
}

// Trifle is work too little to be worth saving, even when there is no budget at all.
const Trifle = 2e6

// RaiseCheaply finds a bound for a method that is not about bounds.
func (s *Search) RaiseCheaply() {
	if s.Raise(bound.Quick(s.Model)); bound.Work(s.Model) <= Trifle {
		s.Raise(bound.Full(s.Model).Bound)
	}
}

// slack returns by how much two makespans of about this size may differ and
// still count as equal.
func (s *Search) slack(makespan model.Time) model.Time {
	if s.Model.Grid.Exact {
		return 0
	}
	return model.Time(float64(makespan) * (solve.Tolerance / 2))
}

// Proven reports whether a makespan meets the bound.
func (s *Search) Proven(makespan model.Time) bool { return makespan-s.slack(makespan) <= s.Bound }

// Open reports whether there is budget left, and room for a better schedule.
func (s *Search) Open() bool {
	return s.Run.Left() > 0 && (s.Best == nil || !s.Proven(s.Best.Makespan))
}

// Batch runs jobs in parallel on a share of the budget, and offers their best
// schedules in order. It returns the jobs whose results count.
func (s *Search) Batch(count int, share float64, do func(index int, job *Job)) []Job {
	jobs := make([]Job, count)
	jobs = jobs[:s.Run.Batch(count, share, func(index int, meter *portfolio.Meter) {
		jobs[index] = Job{Meter: meter, Best: none, search: s}
		do(index, &jobs[index])
	})]
	for _, job := range jobs {
		s.Offer(job.Best)
	}
	return jobs
}

// none is every job's best until it records one, so that a fruitless job allocates no schedule.
var none = &model.Schedule{Makespan: model.Never}

// Job is one goroutine's part of a batch.
type Job struct {
	*portfolio.Meter
	// Best is the best schedule that this job has seen.
	Best   *model.Schedule
	search *Search
}

// Record keeps a schedule timed in direction d, if it is the job's best. One that
// meets the bound ends the job's allowance.
func (j *Job) Record(d *model.Direction, where []int32, finish []model.Time, makespan model.Time) bool {
	if makespan >= j.Best.Makespan {
		return false
	}
	if j.Best == none {
		j.Best = j.search.Model.NewSchedule()
	}
	d.Export(j.Best, where, finish, makespan)
	j.Improved(j.search.Model.Grid.Value(makespan))
	if j.search.Proven(makespan) {
		j.Conclude()
	}
	return true
}

// Below returns the longest makespan that counts as better than the given one.
func (j *Job) Below(makespan model.Time) model.Time { return makespan - j.search.slack(makespan) - 1 }

// Charge spends the work that a builder has done, and reports whether the job may go on.
func (j *Job) Charge(b *model.Builder) bool {
	work := b.Work
	b.Work = 0
	return j.Spend(work)
}

// Package portfolio spends the budget of one search on parallel jobs, so that
// the answer does not depend on the threads that carry them.
//
// A search is a sequence of batches. Each job of a batch gets its own random
// stream and allowance from a [Meter], touches only state of its own, and is
// merged by the caller in index order. Jobs see the fraction of their allowance
// that is used, never the clock.
package portfolio

import (
	"context"
	"math"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/solve"
)

// countedWidth is the number of logical workers of a reproducible search. More
// would let more cores help, and make each worker's run shorter.
const countedWidth = 4

// unit is what a budget is measured in.
type unit int

const (
	work unit = iota
	evaluations
	nanoseconds
)

// Run is the budget and the progress of one search. Improved and Bounded may be
// called from jobs; the other methods belong to the goroutine that began it.
type Run struct {
	ctx     context.Context
	options solve.Options
	threads int
	began   time.Time

	unit         unit
	total, spent float64
	streams      uint64

	work, evaluations atomic.Int64

	mu          sync.Mutex
	best, bound float64
}

// Begin starts a search with valid options. Its default budget is defaultWork
// units over all jobs, where a unit is about a nanosecond on one core.
func Begin(ctx context.Context, options solve.Options, defaultWork int64) *Run {
	r := &Run{ctx: ctx, options: options, began: time.Now(), best: math.Inf(1), bound: math.Inf(-1)}
	r.threads = runtime.GOMAXPROCS(0)
	if options.Threads > 0 {
		r.threads = min(r.threads, options.Threads)
	}
	switch {
	case !options.Deadline.IsZero():
		r.unit, r.total = nanoseconds, float64(options.Deadline.Sub(r.began))
	case options.Evaluations > 0:
		r.unit, r.total = evaluations, float64(options.Evaluations)
	case options.Effort > 0:
		r.total = min(float64(defaultWork)*options.Effort, 0x1p62)
	default:
		r.total = float64(defaultWork)
	}
	return r
}

// Reserve ends a timed search earlier, to leave time for what follows it.
func (r *Run) Reserve(d time.Duration) {
	if r.unit == nanoseconds {
		r.total -= float64(d)
	}
}

// Threads returns how many threads may run at once. It must not steer a decision.
func (r *Run) Threads() int { return r.threads }

// Width returns how many jobs a batch should have to keep the threads busy. It
// is a constant unless the search is timed.
func (r *Run) Width() int {
	if r.unit == nanoseconds {
		return r.threads
	}
	return countedWidth
}

// Work estimates the whole budget in work units, for choosing how to divide it.
// It is meaningless under a budget of evaluations.
func (r *Run) Work() float64 {
	if r.unit == nanoseconds {
		return float64(max(r.total, 0) * float64(r.threads))
	}
	return r.total
}

// Left returns the share of the budget that is not yet spent: 0 once it is
// gone, or the search is cancelled.
func (r *Run) Left() float64 {
	if r.unit == nanoseconds {
		r.spent = float64(time.Since(r.began))
	}
	if r.ctx.Err() != nil || r.spent >= r.total {
		return 0
	}
	return 1 - r.spent/r.total
}

// Rand returns a fresh random stream, for decisions between batches.
func (r *Run) Rand() rng.Rand {
	r.streams++
	return rng.New(r.options.Seed, r.streams)
}

// Batch runs the jobs on a share of the whole budget, or on what is left of it,
// and waits for them. Every job is called, even with nothing left.
//
// It returns the number of leading jobs whose results count. That is all of
// them unless one calls [Meter.Conclude], which cuts short the jobs after it.
func (r *Run) Batch(jobs int, share float64, job func(index int, meter *Meter)) int {
	allowance := min(share, r.Left()) * r.total / float64(jobs)
	if r.unit == nanoseconds {
		allowance *= float64(jobs) / float64((jobs+r.threads-1)/r.threads)
	}
	var concluded atomic.Int64
	concluded.Store(noJob)
	meters := make([]Meter, jobs)
	for index := range meters {
		meters[index] = Meter{Rand: r.Rand(), run: r, index: int64(index), concluded: &concluded, allowance: allowance}
		if r.unit == evaluations {
			// Whole numbers that add up to the batch's.
			meters[index].allowance = float64((int(math.Round(allowance*float64(jobs))) + jobs - 1 - index) / jobs)
		}
	}
	r.Each(jobs, func(index int) {
		meters[index].begin()
		job(index, &meters[index])
		meters[index].publish()
	})
	counted := jobs
	if r.unit != nanoseconds {
		counted = min(jobs, int(concluded.Load())+1)
	}
	used := 0.0
	for index := range counted {
		used += meters[index].used()
	}
	r.spent += max(used, 1) // a batch that does nothing must not repeat forever
	return counted
}

// Each calls do for every index below count, on the run's threads, outside the
// budget. A panic in one call is raised again in the caller.
func (r *Run) Each(count int, do func(index int)) {
	var next atomic.Int64
	drain := func() {
		for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
			do(index)
		}
	}
	var helpers sync.WaitGroup
	var failure atomic.Pointer[jobPanic]
	for range min(r.threads, count) - 1 {
		helpers.Go(func() {
			defer capture(&failure)
			drain()
		})
	}
	drain()
	helpers.Wait()
	if caught := failure.Load(); caught != nil {
		panic(caught)
	}
}

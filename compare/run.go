package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

// Run is one finished run.
type Run struct {
	Seed uint64 `json:"seed"`
	// Objective is that of the checked answer, or nil without a valid one.
	Objective *float64 `json:"objective"`
	Bound     *float64 `json:"bound,omitzero"`
	// Penalized is [solve.Outcome].Penalized.
	Penalized float64 `json:"penalized,omitzero"`
	// Reason says, where it is known, why there is no valid answer.
	Reason  string  `json:"reason,omitzero"`
	Seconds float64 `json:"seconds"`
	// CPUSeconds is how long the run's thread had a core, or 0 where that is not known.
	CPUSeconds  float64        `json:"cpu_seconds,omitzero"`
	Evaluations int64          `json:"evaluations,omitzero"`
	Curve       []format.Point `json:"curve"`
}

// Shard is one of Count shares of a plan's runs. Index counts modulo Count, so
// shards may be numbered from 0 or from 1. The zero value is all the runs.
type Shard struct{ Index, Count int }

// RunOptions says which runs this process does, and how.
type RunOptions struct {
	Shard Shard
	// Jobs limits the runs at once. They never outnumber the cores, which is also the default.
	Jobs int
	// Progress is told how many of the missing runs are done: at the start, and
	// as each is stored. Calls come one at a time.
	Progress func(done, total int)
}

// Run does the missing runs, and stores each as it ends. If ctx is cancelled it
// drops the runs under way, and returns the cause.
func (p *Plan) Run(ctx context.Context, options RunOptions) error {
	if shard := options.Shard; shard.Index < 0 || shard.Index > shard.Count {
		return solve.Inputf("the shard is %d of %d; give an index from 0 to the count", shard.Index, shard.Count)
	}
	queue, err := p.missing(options.Shard)
	if err != nil {
		return err
	}
	// A store that has all its runs may be read-only, and a shard that has none still leaves one to merge.
	if len(queue) > 0 || p.store.exists() != nil {
		if err := p.store.Create(); err != nil {
			return err
		}
	}
	// Seed by seed, so that a comparison cut short has something of every cell.
	slices.SortStableFunc(queue, func(a, b int) int { return a%p.comparison.Runs - b%p.comparison.Runs })
	pending := make(chan int, len(queue))
	for _, run := range queue {
		pending <- run
	}
	close(pending)

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	advance := counter(len(queue), options.Progress)
	var workers sync.WaitGroup
	cores := runtime.GOMAXPROCS(0)
	for range min(cmp.Or(max(options.Jobs, 0), cores), cores) {
		workers.Go(func() {
			for run := range pending {
				if err := p.complete(ctx, run); err != nil {
					stop(err)
					return
				}
				advance()
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

func counter(total int, progress func(done, total int)) (advance func()) {
	if progress == nil {
		return func() {}
	}
	var mu sync.Mutex
	done := 0
	progress(done, total)
	return func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		progress(done, total)
	}
}

// complete does one run, unless another process has done it in the meantime.
func (p *Plan) complete(ctx context.Context, index int) error {
	if stored, err := p.Has(index); err != nil || stored || ctx.Err() != nil {
		return cmp.Or(err, ctx.Err())
	}
	c, seed := p.at(index)
	run, err := c.measure(ctx, seed)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return fmt.Errorf("%s on %s with seed %d: %w", c.method.label(), c.problem.Name, seed, err)
	}
	return p.store.save(c.key, run)
}

func (c *cell) measure(ctx context.Context, seed uint64) (run *Run, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	runtime.LockOSThread() // for its clock
	defer runtime.UnlockOSThread()

	var trace format.Curve
	options := c.method.options(c.budget)
	options.Seed, options.Progress = seed, trace.Add
	began, cpuBefore := time.Now(), threadTime()
	outcome, err := c.solve(ctx, options)
	elapsed, cpu := time.Since(began), threadTime()-cpuBefore
	if refusal, ok := errors.AsType[*solve.InputError](err); ok && c.method.Solve == nil { // the method cannot honour something in this problem
		return &Run{Seed: seed, Reason: refusal.Message}, nil
	} else if err != nil {
		return nil, err
	}
	run = &Run{
		Seed: seed, Objective: finite(outcome.Objective), Bound: finite(outcome.Bound), Penalized: outcome.Penalized,
		Reason: outcome.Reason, Seconds: elapsed.Seconds(), Evaluations: outcome.Stats.Evaluations,
	}
	if c.method.Solve == nil {
		run.CPUSeconds = cpu.Seconds()
	}
	run.Curve = trace.End(elapsed, outcome)
	return run, nil
}

// solve takes nothing that a user's method claims on trust. Placespan's have checked their own answers.
func (c *cell) solve(ctx context.Context, options solve.Options) (solve.Outcome, error) {
	problem := c.problem.Problem
	if c.method.Solve == nil {
		result, err := problem.Solve(ctx, options)
		if err != nil {
			return solve.Outcome{}, err
		}
		return result.Outcome, nil
	}
	result, err := c.method.Solve(ctx, problem, options)
	if err != nil {
		return solve.Outcome{}, err
	}
	return checked(problem, result), nil
}

func checked(problem *format.Problem, result *format.Result) solve.Outcome {
	outcome := solve.Outcome{Objective: math.Inf(1), Bound: math.Inf(-1), Reason: "the method gave no answer"}
	if result == nil {
		return outcome
	}
	outcome.Stats = result.Outcome.Stats
	if objective, err := problem.Check(result); err != nil {
		outcome.Reason, _, _ = strings.Cut(err.Error(), "\n")
	} else {
		outcome.Objective, outcome.Reason = objective, ""
	}
	return outcome
}

func finite(value float64) *float64 {
	if math.IsInf(value, 0) || math.IsNaN(value) {
		return nil
	}
	return &value
}

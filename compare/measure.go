package compare

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/unit"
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
		Seed: seed, Objective: unit.Finite(outcome.Objective), Bound: unit.Finite(outcome.Bound), Penalized: outcome.Penalized,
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
	outcome.Stats = result.Stats
	if objective, err := problem.Check(result); err != nil {
		outcome.Reason, _, _ = strings.Cut(err.Error(), "\n")
	} else {
		outcome.Objective, outcome.Reason = objective, ""
	}
	return outcome
}

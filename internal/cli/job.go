package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/report"
	"github.com/placespan/placespan/internal/summary"
	"github.com/placespan/placespan/solve"
)

// feature is a part of one search command, with flags of its own.
type feature interface {
	addFlags(cmd *cobra.Command)
	// prepare runs once the problem is read. It may change how the job is solved, and add to what it writes.
	prepare(j *job) error
}

// job is one run of schedule or place.
type job struct {
	*searchFlags
	cmd *cobra.Command
	// ctx ends with Ctrl-C, once the problem is read.
	ctx        context.Context
	paths      []string
	deliveries []delivery

	problem *format.Problem
	// start is empty unless the user gave one.
	start *format.Result
	solve func(context.Context, solve.Options) (*format.Result, error)
	// afterword, unless it is nil, prints more about a valid answer.
	afterword func() error
	// resizes says that solve changes the problem's platform.
	resizes bool
	// quiet keeps the status line off a terminal that a feature writes to.
	quiet bool
	// learning is nil unless the classifier system ran for a page.
	learning *report.Learning
	// hash and naive wait for what startExtras began.
	hash  func() string
	naive func() summary.Baseline
}

func (j *job) run() error {
	if err := j.prepare(); err != nil {
		return err
	}
	j.ctx = interruptible(j.cmd.Context())
	extras := sync.OnceFunc(j.startExtras)
	if !j.resizes {
		extras() // they pass over the whole problem while the search is still preparing it on one core
	}
	result, err := j.search()
	if err != nil {
		return j.problem.Locate(err)
	}
	extras()
	result.ProblemHash, result.WithStats = j.hash(), j.stats
	if err := j.deliver(result); err != nil {
		return err
	}
	j.time.reportOverrun(j.cmd.ErrOrStderr(), time.Since(processStart))
	switch {
	case !result.Status.Answered():
		return errNoAnswer
	case j.afterword != nil:
		return j.afterword()
	}
	return nil
}

// startExtras begins to compute what the output needs beside the answer.
func (j *job) startExtras() {
	j.hash = inBackground(slices.ContainsFunc(j.deliveries, delivery.isResult), j.problem.Hash)
	j.naive = inBackground(!j.printsData() || slices.ContainsFunc(j.deliveries, delivery.isPicture), func() summary.Baseline { return summary.Naive(j.problem) })
}

// prepare tries the outputs, reads the inputs and sets up the search.
func (j *job) prepare() (err error) {
	if _, err := j.cmd.OutOrStdout().Write(nil); err != nil { // a full device, or a file not open for writing
		return err
	}
	if j.json {
		j.deliveries = append(j.deliveries, delivery{flag: "--json", to: printed(j.cmd.OutOrStdout(), "json")})
	}
	for _, name := range j.outputs {
		if err := j.addFile(delivery{flag: "-o"}, name, "start", outputForms); err != nil {
			return err
		}
	}
	if j.problem, err = readProblem(j.cmd, j.paths, j.input); err != nil {
		return err
	}
	if actual := kindOf(j.problem); actual != j.kind {
		return &solve.InputError{File: j.paths[0], Message: fmt.Sprintf("this problem has %s, not %s; run placespan %s on it",
			actual.items, j.kind.items, actual.command)}
	}
	if j.start, err = j.readStart(); err != nil {
		return err
	}
	j.solve = func(ctx context.Context, options solve.Options) (*format.Result, error) {
		return j.problem.SolveFrom(ctx, j.start, options)
	}
	for _, f := range j.features {
		if err := f.prepare(j); err != nil {
			return j.problem.Locate(err)
		}
	}
	if j.resizes {
		return nil
	}
	return requirePlatform(j.problem, j.paths[0])
}

// readStart returns the answer of --start, or an empty result without the flag.
func (j *job) readStart() (*format.Result, error) {
	if j.startFile == "" {
		return &format.Result{}, nil
	}
	stored, err := readResult(j.cmd, j.paths, j.startFile)
	if err != nil {
		return nil, err
	}
	start, _, err := judge(j.problem, stored)
	if invalid, ok := errors.AsType[*solve.InvalidAnswer](err); ok {
		warnf(j.cmd.ErrOrStderr(), "%s is not a valid answer to this problem, so the result may be worse: %s", j.startFile, invalid.Violations[0])
		return start, nil
	}
	return start, err
}

func (j *job) search() (*format.Result, error) {
	defer tuneForSearch(j.problem)()
	options := j.options
	options.Deadline = j.deadline()
	first := solve.Progress{Best: math.Inf(1), Bound: math.Inf(-1)}
	if !j.quiet {
		if line := startStatusLine(os.Stderr, first, statusText); line != nil {
			defer line.stop()
			options.Progress = line.update
		}
	}
	if j.stats {
		return j.solveWithCurve(options)
	}
	return j.solve(j.ctx, options)
}

func (j *job) solveWithCurve(options solve.Options) (*format.Result, error) {
	var curve format.Curve
	show := options.Progress
	options.Progress = func(p solve.Progress) {
		if curve.Add(p); show != nil {
			show(p)
		}
	}
	result, err := j.solve(j.ctx, options)
	if err != nil {
		return nil, err
	}
	if result.Sweep == nil { // the searches of a sweep make no one curve
		result.Curve = curve.End(result.Stats.Elapsed, result.Outcome)
	}
	return result, nil
}

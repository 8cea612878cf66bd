package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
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
	// prepare runs once the problem is read. It may change how the job is solved.
	prepare(j *job) error
	// finish runs once a valid answer is printed.
	finish(j *job, result *format.Result) error
}

// job is one run of schedule or place.
type job struct {
	*searchFlags
	cmd *cobra.Command
	// ctx ends with Ctrl-C, once the problem is read.
	ctx   context.Context
	paths []string
	// file is that of -o, or nil. Claimed lists the paths of all files to be written.
	file    *outputFile
	claimed []string

	problem *format.Problem
	// start is empty unless the user gave one.
	start *format.Result
	solve func(context.Context, solve.Options) (*format.Result, error)
	// emit, unless it is nil, prints an answer in place of the summary.
	emit format.Emitter
	// resizes says that solve changes the problem's platform.
	resizes bool
	// quiet keeps the status line off a terminal that a feature writes to.
	quiet bool
	// learning is nil unless the classifier system ran for a page.
	learning *report.Learning
}

func (j *job) run() error {
	if err := j.prepare(); err != nil {
		return err
	}
	var stop func()
	j.ctx, stop = interruptible(j.cmd.Context())
	defer stop()
	for _, f := range j.features {
		if err := f.prepare(j); err != nil {
			return j.problem.Locate(err)
		}
	}
	extras := sync.OnceValues(j.startExtras)
	if !j.resizes {
		extras() // they pass over the whole problem while the search is still preparing it on one core
	}
	result, err := j.search()
	if err != nil {
		return j.problem.Locate(err)
	}
	hash, naive := extras()
	result.Input, result.ProblemHash, result.WithStats = j.input, hash(), j.stats
	if err := j.save(result); err != nil {
		return err
	}
	switch {
	case j.json:
		err = j.printResult(result)
	case j.emit != nil:
		err = j.printEmitted(result)
	default:
		err = summary.Search(j.cmd.OutOrStdout(), j.problem, result, naive())
	}
	if err != nil {
		return err
	}
	defer func() { j.time.reportOverrun(j.cmd.ErrOrStderr(), time.Since(processStart)) }()
	if !result.Outcome.Status.Answered() {
		return errNoAnswer
	}
	for _, f := range j.features {
		if err := f.finish(j, result); err != nil {
			return err
		}
	}
	return nil
}

// startExtras begins to compute what the output needs beside the answer.
func (j *job) startExtras() (hash func() string, naive func() summary.Baseline) {
	return inBackground(j.json || j.file != nil, j.problem.Hash),
		inBackground(!j.printsData(), func() summary.Baseline { return summary.Naive(j.problem) })
}

// prepare claims the output and reads the inputs.
func (j *job) prepare() (err error) {
	if j.cmd.Flags().Changed("output") {
		if j.file, err = j.claim(j.output, "start", outputForms...); err != nil {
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
		return j.problem.Solve(ctx, j.start, options)
	}
	return nil
}

// claim returns a file to write that is neither an input nor another output. It may
// be that of the flag updates, which reads what is written here.
func (j *job) claim(name, updates string, forms ...string) (*outputFile, error) {
	inputs := append(j.input.Paths(), j.paths...)
	for _, reads := range []string{"start", "rules", "manifest"} {
		if flag := j.cmd.Flag(reads); flag != nil && reads != updates {
			inputs = append(inputs, flag.Value.String())
		}
	}
	file, err := newOutputFile(name, forms, inputs...)
	if err != nil {
		return nil, err
	}
	path, err := filepath.Abs(file.path)
	if slices.Contains(j.claimed, path) {
		return nil, &solve.InputError{File: name, Message: "two flags would write this file; give them different names"}
	}
	j.claimed = append(j.claimed, path)
	return file, err
}

func (j *job) printsData() bool { return j.json || j.emit != nil }

// prose returns where text for people goes: standard output, unless that holds data.
func (j *job) prose() io.Writer {
	if j.printsData() {
		return j.cmd.ErrOrStderr()
	}
	return j.cmd.OutOrStdout()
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
	if j.problem.Place != nil && j.problem.Entries() >= thriftyEntries && os.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(thriftyGCPercent))
	}
	options := j.options
	options.Deadline = j.time.deadline(j.problem.Entries())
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
		result.Curve = curve.End(result.Outcome.Stats.Elapsed, result.Outcome)
	}
	return result, nil
}

// save writes the result to the file of -o. If that fails, it goes to standard
// output, so that the search is not lost.
func (j *job) save(result *format.Result) error {
	if j.file == nil {
		return nil
	}
	if !result.Outcome.Status.Answered() && j.file.is(j.startFile) {
		warnf(j.cmd.ErrOrStderr(), "no answer was found to replace %s, so it is left as it was", j.file.name)
		return nil
	}
	err := j.file.write(j.renderer(result))
	if err == nil {
		return nil
	}
	if printErr := j.printResult(result); printErr != nil {
		return fmt.Errorf("%w; printing the result failed too: %w", err, printErr)
	}
	return fmt.Errorf("%w; the result went to standard output instead", err)
}

// warn tells on standard error what a summary would have told a person.
func (j *job) warn(result *format.Result) {
	warnOfNotes(j.cmd, j.problem)
	if !result.Outcome.Status.Answered() {
		warnf(j.cmd.ErrOrStderr(), "%s", summary.NoAnswer(result.Outcome))
	}
}

func (j *job) printResult(result *format.Result) error {
	j.warn(result)
	return printFile(j.cmd.OutOrStdout(), "json", j.renderer(result))
}

func (j *job) printEmitted(result *format.Result) error {
	if j.warn(result); !result.Outcome.Status.Answered() {
		return nil
	}
	if err := summary.Traffic(j.prose(), j.problem.Traffic(result)); err != nil {
		return err
	}
	return printFile(j.cmd.OutOrStdout(), "", func(w io.Writer, _ string) error { return j.emit(w, result) })
}

func (j *job) renderer(result *format.Result) renderer {
	return func(w io.Writer, form string) error {
		if slices.Contains(pictureForms, form) {
			return (&report.Answer{Title: titleOf(j.paths), Problem: j.problem, Result: result, Learning: j.learning}).Write(w, form)
		}
		return format.WriteResult(w, form, j.problem, result)
	}
}

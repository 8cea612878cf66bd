package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/summary"
	"github.com/placespan/placespan/solve"
)

// resultForms are the extensions in which -o writes a result.
var resultForms = []string{"json", "csv"}

const searchHelp = `Without --time, the same input and seed give the same answer on every machine.
The search ends early if it proves its answer optimal, and Ctrl-C prints the
best answer so far. A problem named - is standard input, and .gz is unpacked.`

// search is one run of schedule or place.
type search struct {
	kind    *kind
	input   format.Input
	options solve.Options
	time    timeLimit
	start   string
	output  string
	json    bool
	stats   bool
}

// searchCommand gives a command the flags and the action that schedule and place share.
func searchCommand(cmd *cobra.Command, k *kind) *cobra.Command {
	s := &search{kind: k}
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return s.run(cmd, args[0]) }
	addInputFlags(cmd, &s.input)

	flags := cmd.Flags()
	flags.Var(&s.time, "time", "wall-clock `LIMIT` for the whole command, such as 10s; 0 gives the first good answer")
	flags.Float64Var(&s.options.Effort, "effort", 0, "do `N` times the default work, with the same answer on every machine")
	flags.Int64Var(&s.options.Evaluations, "evaluations", 0, "stop after `N` evaluated answers, for the methods that count them")
	flags.Uint64Var(&s.options.Seed, "seed", 1, "the seed `N` of the random streams")
	flags.IntVar(&s.options.Threads, "threads", 0, "use at most `N` threads (default all cores)")
	flags.StringVarP(&s.options.Algorithm, "algorithm", "a", solve.Auto, "the `METHOD`: "+strings.Join(k.algorithmNames(), ", "))
	flags.StringToStringVar(&s.options.Params, "set", nil, "set a parameter of the method, as `KEY=VALUE`")
	flags.Lookup("set").DefValue = "" // or help shows "(default [])"
	flags.StringVar(&s.start, "start", "", "begin from the answer in this `RESULT` file")
	flags.StringVarP(&s.output, "output", "o", "", "write the result to a `FILE`: ."+strings.Join(resultForms, ", ."))
	flags.BoolVar(&s.json, "json", false, "print the result as JSON in place of the summary")
	flags.BoolVar(&s.stats, "stats", false, "add timings and counts, which differ from run to run")

	for _, name := range []string{"time", "effort", "evaluations", "seed", "threads", "set"} {
		offer(cmd, name)
	}
	offer(cmd, "algorithm", k.algorithmNames()...)
	complete(cmd, "start", cobra.ShellCompDirectiveFilterFileExt, resultForms...)
	complete(cmd, "output", cobra.ShellCompDirectiveFilterFileExt, resultForms...)
	return cmd
}

func (s *search) run(cmd *cobra.Command, path string) (err error) {
	if err := s.validate(cmd); err != nil {
		return err
	}
	var file *outputFile
	if cmd.Flags().Changed("output") {
		if file, err = newOutputFile(s.output, resultForms, path, s.input.On); err != nil {
			return err
		}
	}
	problem, err := readProblem(cmd, path, s.input)
	if err != nil {
		return err
	}
	if actual := kindOf(problem); actual != s.kind {
		return &solve.InputError{File: path, Message: fmt.Sprintf("this problem has %s, not %s; run placespan %s on it",
			actual.items, s.kind.items, actual.command)}
	}
	start, err := s.readStart(cmd.ErrOrStderr(), problem)
	if err != nil {
		return err
	}
	// These pass over the whole problem while the search is still preparing it on one core.
	hash := inBackground(s.json || file != nil, problem.Hash)
	naive := inBackground(!s.json, func() summary.Baseline { return summary.Naive(problem) })

	ctx, stop := interruptible(cmd.Context())
	defer stop()
	result, err := s.solve(ctx, problem, start)
	if err != nil {
		return problem.Locate(err)
	}
	result.Input, result.ProblemHash, result.WithStats = s.input, hash(), s.stats

	if file != nil {
		if err := s.save(cmd, file, problem, result); err != nil {
			return err
		}
	}
	if s.json {
		err = printResult(cmd, problem, result)
	} else {
		err = summary.Search(cmd.OutOrStdout(), problem, result, naive())
	}
	if err != nil {
		return err
	}
	s.time.reportOverrun(cmd.ErrOrStderr(), time.Since(processStart))
	if !result.Outcome.Status.Answered() {
		return errNoAnswer
	}
	return nil
}

// validate refuses bad options before a large problem is read.
func (s *search) validate(cmd *cobra.Command) error {
	for _, name := range []string{"effort", "evaluations"} {
		if flag := cmd.Flag(name); flag.Changed && flag.Value.String() == "0" {
			return solve.Inputf("--%s is 0; give a positive number, or --time 0 for the first good answer", name)
		}
	}
	if known := s.kind.algorithmNames(); !slices.Contains(known, s.options.Algorithm) {
		return solve.Inputf("%s has no algorithm %q; give one of %s", s.kind.command, s.options.Algorithm, strings.Join(known, ", "))
	}
	options := s.options
	options.Deadline = s.time.deadline(0)
	return options.Validate()
}

// readStart returns the answer of --start, or an empty result without the flag.
func (s *search) readStart(stderr io.Writer, problem *format.Problem) (*format.Result, error) {
	if s.start == "" {
		return &format.Result{}, nil
	}
	stored, err := format.ReadResultFile(s.start)
	if err != nil {
		return nil, err
	}
	start, _, err := judge(problem, stored)
	if invalid, ok := errors.AsType[*solve.InvalidAnswer](err); ok {
		warnf(stderr, "%s is not a valid answer to this problem, so the result may be worse: %s", s.start, invalid.Violations[0])
		return start, nil
	}
	return start, err
}

func (s *search) solve(ctx context.Context, problem *format.Problem, start *format.Result) (*format.Result, error) {
	options := s.options
	options.Deadline = s.time.deadline(problem.Entries())
	first := solve.Progress{Best: math.Inf(1), Bound: math.Inf(-1)}
	if line := startStatusLine(os.Stderr, first, statusText); line != nil {
		defer line.stop()
		options.Progress = line.update
	}
	return problem.Solve(ctx, start, options)
}

// save writes the result to a file. If that fails, it goes to standard output,
// so that the search is not lost.
func (s *search) save(cmd *cobra.Command, file *outputFile, problem *format.Problem, result *format.Result) error {
	if !result.Outcome.Status.Answered() && file.is(s.start) {
		warnf(cmd.ErrOrStderr(), "no answer was found to replace %s, so it is left as it was", file.name)
		return nil
	}
	err := file.write(resultRenderer(problem, result))
	if err == nil {
		return nil
	}
	if printErr := printResult(cmd, problem, result); printErr != nil {
		return fmt.Errorf("%w; printing the result failed too: %w", err, printErr)
	}
	return fmt.Errorf("%w; the result went to standard output instead", err)
}

// printResult prints JSON, and on standard error what a summary would have told a person.
func printResult(cmd *cobra.Command, problem *format.Problem, result *format.Result) error {
	warnOfNotes(cmd, problem)
	if !result.Outcome.Status.Answered() {
		warnf(cmd.ErrOrStderr(), "%s", summary.NoAnswer(result.Outcome))
	}
	return printFile(cmd.OutOrStdout(), "json", resultRenderer(problem, result))
}

func resultRenderer(problem *format.Problem, result *format.Result) renderer {
	return func(w io.Writer, form string) error { return format.WriteResult(w, form, problem, result) }
}

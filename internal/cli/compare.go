package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/compare"
	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/report"
	"github.com/placespan/placespan/internal/slurm"
	"github.com/placespan/placespan/solve"
)

// tableForms are the forms of a comparison. The first is the default, and no file's extension.
var tableForms = []string{"text", "md", "csv", "json"}

// tableFiles are the extensions that -o writes.
var tableFiles = slices.Concat(tableForms[1:], []string{"html"})

// comparison is one run of compare.
type comparison struct {
	compare.Comparison
	input              format.Input
	platforms, methods []string
	time               timeLimit
	reference          string

	store         string
	merge         []string
	shard         shardFlag
	jobs          int
	noRun         bool
	onSlurm       bool
	array         slurm.Array
	layout        compare.Layout
	to            string
	json          bool
	table, curves string
}

func compareCommand() *cobra.Command {
	c := &comparison{}
	cmd := &cobra.Command{
		Use:   "compare PROBLEM...",
		Short: "Run methods side by side, with statistics",
		Long: `Run methods side by side: each on each problem and platform, with several seeds,
on one thread a run and under one budget.

Runs are stored as they end. Repeat a command to resume it; more seeds, methods
or problems reuse what is stored.`,
		Example: `  placespan compare examples/release.dot --on 2 --on ring:4 -a heft,classifier,auto --runs 5 --evaluations 2000
  placespan compare examples/release.dot --on 3 -a classifier,classifier:learn=false --time 20ms --compact --to md`,
		Args: operands("PROBLEM"),
		RunE: c.run,
	}
	addInputFlags(cmd, &c.input)
	c.addFlags(cmd)
	return cmd
}

func (c *comparison) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	on := cmd.Flag("on")
	on.Value, on.Usage = repeated{&c.platforms}, on.Usage+"; repeat it for several"
	flags.VarP(repeated{&c.methods}, "algorithm", "a", "the `METHODS`, with any parameters, as in ga,ga:variant=paper (default all)")
	flags.IntVar(&c.Runs, "runs", 10, "run each with the seeds 1 to `N`")
	flags.Var(&c.time, "time", "give each run this `TIME` on one thread")
	flags.Int64Var(&c.Budget.Evaluations, "evaluations", 0, "give each run `N` evaluations, or its default work if it counts none")
	flags.Float64Var(&c.Budget.Effort, "effort", 0, "give each run `N` times its default work")
	flags.StringVar(&c.Baseline, "baseline", "", "the `METHOD` that the others are held against (default the first)")
	flags.StringVar(&c.reference, "reference", "", "measure gaps to a CSV `FILE` with the columns file, best and optionally on")

	flags.BoolVar(&c.layout.Compact, "compact", false, "one row a problem, and one column a method")
	flags.BoolVar(&c.layout.Penalized, "penalized", false, "show means that take in invalid runs at their cost plus excess, marked")
	flags.StringVar(&c.to, "to", "", "the `FORM` to print: "+strings.Join(tableForms, ", ")+" (default text)")
	flags.BoolVar(&c.json, "json", false, "print everything as JSON, runs and curves included")
	flags.StringVarP(&c.table, "output", "o", "", "also write the table to a `FILE`: ."+strings.Join(tableFiles, ", ."))
	flags.StringVar(&c.curves, "curves", "", "write the convergence curves to a CSV `FILE`")

	flags.StringVar(&c.store, "store", "placespan-runs", "the `FOLDER` that keeps finished runs")
	flags.StringArrayVar(&c.merge, "merge", nil, "first take runs from another store's `FOLDER`; repeat it for several")
	flags.BoolVar(&c.noRun, "no-run", false, "print the table of what is stored, and run nothing")
	flags.IntVar(&c.jobs, "jobs", 0, "do at most `N` runs at once (default and at most one a core)")
	flags.Var(&c.shard, "shard", "do share `I/N` of the runs and print no table; count I from 0 or from 1")
	flags.BoolVar(&c.onSlurm, "slurm", false, "do the runs as a Slurm job array")
	flags.StringArrayVar(&c.array.Options, "sbatch", nil, "an `OPTION` for sbatch, as in --sbatch=--partition=short; repeat it for several")
	flags.IntVar(&c.array.Tasks, "slurm-tasks", 100, "divide the runs among at most `N` array tasks")
	flags.IntVar(&c.array.Retries, "slurm-retries", 2, "submit unfinished tasks again at most `N` times")

	offer(cmd, "to", tableForms...)
	completeWith(cmd, "algorithm", completeMethods)
	offer(cmd, "baseline", allAlgorithmNames()...)
	offerNothing(cmd, "runs", "time", "evaluations", "effort", "jobs", "shard", "sbatch", "slurm-tasks", "slurm-retries")
	offerFiles(cmd, "output", tableFiles...)
}

var comparisonConflicts = [][]string{
	{"shard", "slurm", "no-run", "output", "curves", "to", "json"},
	{"slurm", "no-run", "jobs"},
	{"json", "to"},
}

func (c *comparison) validate(cmd *cobra.Command) error {
	if err := refuseConflicts(cmd, comparisonConflicts); err != nil {
		return err
	}
	given := cmd.Flags().Changed
	for _, name := range []string{"sbatch", "slurm-tasks", "slurm-retries"} {
		if given(name) && !given("slurm") {
			return solve.Inputf("--%s is for --slurm; add that, or leave it out", name)
		}
	}
	for _, name := range []string{"time", "effort", "evaluations", "jobs"} {
		if value := cmd.Flag(name).Value.String(); given(name) && (value == "0" || value == "0s" || value[0] == '-') {
			return solve.Inputf("--%s is %s; give a positive number", name, value)
		}
	}
	if c.json {
		c.to = "json"
	}
	if c.to = cmp.Or(c.to, tableForms[0]); !slices.Contains(tableForms, c.to) {
		return solve.Inputf("--to is %q; give one of %s", c.to, strings.Join(tableForms, ", "))
	}
	return nil
}

func (c *comparison) run(cmd *cobra.Command, paths []string) error {
	if err := c.validate(cmd); err != nil {
		return err
	}
	table, curves, err := c.outputs(cmd, paths)
	if err != nil {
		return err
	}
	plan, err := c.plan(cmd, paths)
	if err != nil {
		return err
	}
	ctx := interruptible(cmd.Context())
	runErr := c.execute(ctx, cmd, plan, paths)
	if ctx.Err() != nil && errors.Is(runErr, context.Cause(ctx)) {
		runErr = fmt.Errorf("interrupted; finished runs are in %s, and the same command resumes", c.store)
	}
	if isBadInput(runErr) || c.shard.Count > 0 {
		return runErr
	}
	found, err := plan.Report()
	if err != nil {
		return errors.Join(runErr, err)
	}
	if runErr == nil && found.Missing > 0 {
		runErr = fmt.Errorf("%s lacks %d of the %d runs; a run counts only with the same problem, budget, parameters and version of placespan",
			c.store, found.Missing, plan.Len())
	}
	if found.Missing == plan.Len() {
		return runErr
	}
	fileErr, printErr := c.show(cmd, found, table, curves)
	return cmp.Or(errors.Join(runErr, fileErr), printErr) // a closed pipe ends quietly, and must hide nothing else
}

// outputs tries the files of -o and --curves. Each is nil without its flag.
func (c *comparison) outputs(cmd *cobra.Command, paths []string) (table, curves *output, err error) {
	inputs := slices.Concat(paths, c.platforms, inputPaths(c.input), []string{c.reference})
	if cmd.Flags().Changed("output") {
		if table, err = newOutput(cmd.OutOrStdout(), c.table, tableFiles, inputs...); err != nil {
			return nil, nil, err
		}
	}
	if cmd.Flags().Changed("curves") {
		if curves, err = newOutput(cmd.OutOrStdout(), c.curves, []string{"csv"}, inputs...); err != nil {
			return nil, nil, err
		}
	}
	if table != nil && curves != nil && table.collides(curves) {
		return nil, nil, solve.Inputf("-o and --curves both name %s; give two files", c.curves)
	}
	return table, curves, nil
}

func (c *comparison) show(cmd *cobra.Command, found *compare.Report, table, curves *output) (fileErr, printErr error) {
	if c.to == "csv" {
		for _, note := range found.Notes {
			warnf(cmd.ErrOrStderr(), "%s", note)
		}
	}
	render := func(w io.Writer, form string) error {
		if form == "html" {
			return report.WriteComparison(w, found, c.layout)
		}
		return found.Write(w, form, c.layout)
	}
	if table != nil {
		fileErr = table.write(render)
	}
	if curves != nil {
		fileErr = errors.Join(fileErr, curves.write(func(w io.Writer, _ string) error { return found.WriteCurves(w) }))
	}
	if table != nil && table.stdout != nil || curves != nil && curves.stdout != nil {
		return fileErr, nil
	}
	return fileErr, printed(cmd.OutOrStdout(), c.to).write(render)
}

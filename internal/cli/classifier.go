package cli

import (
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/report"
	"github.com/placespan/placespan/internal/summary"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/schedule/rules"
	"github.com/placespan/placespan/solve"
)

// classifier is the flags of schedule that belong to the classifier system and its policy.
type classifier struct {
	allocation, load, save string
	steps                  int
	show                   bool
}

func (c *classifier) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&c.allocation, "allocation", "", "score these `PROCESSORS`, one a task, under the classifier's policy; with -a, begin from them")
	flags.IntVar(&c.steps, "trace", 0, "with -a classifier: show the first `N` steps")
	flags.Lookup("trace").NoOptDefVal = "50"
	flags.BoolVar(&c.show, "show-rules", false, "with -a classifier: print the learned rules as sentences")
	flags.StringVar(&c.save, "save-rules", "", "with -a classifier: write the learned rules to a .json `FILE`")
	flags.StringVar(&c.load, "rules", "", "with -a classifier: begin with the rules of this `FILE`")
	offerNothing(cmd, "allocation")
	offerFiles(cmd, "rules", "json")
	listUnder(cmd, classifierFlags, "allocation", "trace", "show-rules", "save-rules", "rules")
}

func (c *classifier) prepare(j *job) error {
	if c.allocation != "" {
		if err := c.allocate(j); err != nil {
			return err
		}
	}
	for _, name := range []string{"trace", "show-rules", "save-rules", "rules"} {
		if !j.cmd.Flags().Changed(name) {
			continue
		}
		if j.options.Algorithm != schedule.Classifier {
			return solve.Inputf("--%s belongs to the classifier system; add -a %s", name, schedule.Classifier)
		}
		return c.learn(j)
	}
	if drawsLearning(j) {
		return c.learn(j)
	}
	return nil
}

// drawsLearning reports whether the job writes a page with the rules of one run, which a sweep is not.
func drawsLearning(j *job) bool {
	given := j.cmd.Flags().Changed
	writesPage := slices.ContainsFunc(j.outputs, func(name string) bool { return formOf(name) == "html" })
	return j.options.Algorithm == schedule.Classifier && writesPage && !given("sweep") && !given("deadline")
}

func (c *classifier) allocate(j *job) error {
	if j.startFile != "" {
		return solve.Inputf("--allocation and --start both say where to begin; give one")
	}
	allocation, err := parseAllocation(c.allocation, j.problem.Entries(), j.problem.Platform().Processors)
	if err != nil {
		return err
	}
	dispatched, err := schedule.Dispatch(j.problem.Schedule, allocation)
	if err != nil {
		return err
	}
	if j.start = resultOf(dispatched); !j.cmd.Flags().Changed("algorithm") {
		j.solve = func(context.Context, solve.Options) (*format.Result, error) { return j.start, nil }
	}
	return nil
}

func (c *classifier) learn(j *job) (err error) {
	learning := schedule.Learning{Start: j.start.Slots}
	if c.load != "" {
		if learning.Rules, err = format.ReadRulesFile(c.load); err != nil {
			return err
		}
	}
	var learned []rules.Rule
	if j.cmd.Flags().Changed("save-rules") {
		save := delivery{flag: "--save-rules", emit: func(w io.Writer, _ *format.Result) error { return format.WriteRules(w, learned) }}
		if err := j.addFile(save, c.save, "rules", []string{"json"}); err != nil {
			return err
		}
	}
	if c.show {
		j.afterword = func() error { return summary.Rules(j.prose(), learned) }
	}
	if shown := 0; c.steps > 0 {
		j.quiet = true
		learning.Trace = func(step rules.Step) bool {
			shown++
			return summary.Step(j.prose(), j.problem.Schedule, shown, step) == nil && shown < c.steps
		}
	}
	if drawsLearning(j) {
		j.learning = &report.Learning{}
		show := learning.Trace
		learning.Trace = func(step rules.Step) bool {
			if j.learning.Add(step); show != nil && !show(step) {
				show = nil
			}
			return true
		}
	}
	j.solve = func(ctx context.Context, options solve.Options) (*format.Result, error) {
		result, final, err := schedule.Learn(ctx, j.problem.Schedule, learning, options)
		if learned = final; err != nil {
			return nil, err
		}
		if j.learning != nil {
			j.learning.Rules = learned
		}
		return resultOf(result), nil
	}
	return nil
}

func resultOf(found *schedule.Result) *format.Result {
	return &format.Result{Outcome: found.Outcome, Slots: found.Slots}
}

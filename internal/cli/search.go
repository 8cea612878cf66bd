package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

// resultForms are the extensions of a result that can be read again, and outputForms all that -o writes.
var (
	resultForms = []string{"json", "csv"}
	outputForms = slices.Concat(resultForms, pictureForms)
)

const searchHelp = `Without --time, the same input and seed give the same answer on every machine.
The search ends early if it proves its answer optimal, and Ctrl-C prints the
best answer so far. A problem named - is standard input, and .gz is unpacked.`

// searchFlags is what the user asks of schedule or place.
type searchFlags struct {
	features  []feature
	kind      *kind
	input     format.Input
	options   solve.Options
	time      timeLimit
	startFile string
	outputs   []string
	json      bool
	stats     bool
}

// searchCommand gives a command the flags and the action that schedule and place share.
func searchCommand(cmd *cobra.Command, k *kind, features ...feature) *cobra.Command {
	s := &searchFlags{kind: k, features: features}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := s.validate(cmd); err != nil {
			return err
		}
		return (&job{searchFlags: s, cmd: cmd, paths: args}).run()
	}
	addInputFlags(cmd, &s.input)
	for _, flag := range inputFlags(&s.input) {
		cmd.Flag(flag.name).Hidden = flag.only != "" && flag.only != k.items
	}

	flags := cmd.Flags()
	flags.Var(&s.time, "time", "wall-clock `LIMIT` for the whole command, such as 10s; 0 gives the first good answer")
	flags.Float64Var(&s.options.Effort, "effort", 0, "do `N` times the default work, with the same answer on every machine")
	flags.Int64Var(&s.options.Evaluations, "evaluations", 0, "stop after `N` evaluated answers, for the methods that count them")
	flags.Uint64Var(&s.options.Seed, "seed", 1, "the seed `N` of the random streams")
	flags.IntVar(&s.options.Threads, "threads", 0, "use at most `N` threads (default all cores)")
	flags.StringVarP(&s.options.Algorithm, "algorithm", "a", solve.Auto, "the `METHOD`; placespan methods lists them")
	flags.StringToStringVar(&s.options.Params, "set", nil, "set a parameter of the method, as `KEY=VALUE`")
	flags.Lookup("set").DefValue = "" // or help shows "(default [])"
	flags.StringVar(&s.startFile, "start", "", "begin from the answer in this `RESULT` file")
	flags.VarP(repeated{&s.outputs}, "output", "o", "write the result to a `FILE`: ."+strings.Join(outputForms, ", .")+"; repeat it for several")
	flags.BoolVar(&s.json, "json", false, "print the result as JSON in place of the summary")
	flags.BoolVar(&s.stats, "stats", false, "add timings and counts, which differ from run to run")

	offerNothing(cmd, "time", "effort", "evaluations", "seed", "threads")
	completeWith(cmd, "set", s.completeParameter)
	offer(cmd, "algorithm", k.algorithmNames()...)
	offerFiles(cmd, "start", resultForms...)
	offerFiles(cmd, "output", outputForms...)
	for _, f := range features {
		f.addFlags(cmd)
	}
	return cmd
}

// validate refuses bad options before a large problem is read.
func (s *searchFlags) validate(cmd *cobra.Command) error {
	if err := refuseConflicts(cmd, sweepConflicts); err != nil {
		return err
	}
	algorithm, known := s.kind.algorithm(s.options.Algorithm)
	if !known {
		return s.kind.unknownAlgorithm(s.options.Algorithm)
	}
	s.options.Algorithm = algorithm.Name
	for _, name := range []string{"effort", "evaluations"} {
		switch flag := cmd.Flag(name); {
		case !flag.Changed:
		case flag.Value.String() == "0":
			return solve.Inputf("--%s is 0; give a positive number, or --time 0 for the first good answer", name)
		case algorithm.Budget == solve.SpendsNothing:
			return solve.Inputf("%s builds one answer and stops, so --%s would change nothing; leave it out", algorithm.Name, name)
		}
	}
	options := s.options
	options.Deadline = s.time.deadline(0)
	return options.Validate()
}

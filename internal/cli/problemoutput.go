package cli

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

var problemForms = []string{"yaml", "json", "dot", "mps"}

// problemOutput is -o and --to, for the commands that write a problem.
type problemOutput struct {
	// usual is the form to print without either.
	usual    string
	name, to string
	out      *output
}

func (o *problemOutput) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&o.name, "output", "o", "", "write to a `FILE`: ."+strings.Join(problemForms, ", ."))
	cmd.Flags().StringVar(&o.to, "to", "", "the `FORM` to print without -o: "+strings.Join(problemForms, ", ")+" (default "+o.usual+")")
	offerFiles(cmd, "output", problemForms...)
	offer(cmd, "to", problemForms...)
}

// prepare refuses a form or a file that will not do, before any work is done.
func (o *problemOutput) prepare(cmd *cobra.Command, inputs ...string) (err error) {
	if o.to != "" && !slices.Contains(problemForms, o.to) {
		return solve.Inputf("--to is %q; give one of %s", o.to, strings.Join(problemForms, ", "))
	}
	if !cmd.Flags().Changed("output") {
		o.name = standardStream
	}
	if o.out, err = newOutput(cmd.OutOrStdout(), o.name, problemForms, inputs...); err != nil {
		return err
	}
	if formOf(o.name) == "" {
		o.out.form = cmp.Or(o.to, o.usual)
	}
	if o.to != "" && o.to != o.out.form {
		return solve.Inputf("--to is %s, but -o names a %s file; leave out one of them", o.to, o.out.form)
	}
	return nil
}

func (o *problemOutput) write(problem *format.Problem) error {
	return o.out.write(func(w io.Writer, form string) error { return format.WriteProblem(w, form, problem) })
}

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

// problemForms are the forms in which convert writes. The first is the default.
var problemForms = []string{"yaml", "json", "dot", "mps"}

type conversion struct {
	input      format.Input
	output, to string
}

func convertCommand() *cobra.Command {
	c := &conversion{}
	cmd := &cobra.Command{
		Use:   "convert FILE...",
		Short: "Write any input as a native problem, a DOT graph or a linear program",
		Long: `Write any input as a native problem to edit, or as a DOT graph to draw.
A placement can also be written as MPS, for a mixed-integer solver.
The platform of --on becomes part of a native problem.`,
		Example: `  placespan convert examples/release.dot --on ring:4 -o release.yaml
  placespan convert examples/web-shop.yaml --to dot`,
		Args: operands("problem"),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd, args) },
	}
	addInputFlags(cmd, &c.input)
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "write to a `FILE`: ."+strings.Join(problemForms, ", ."))
	cmd.Flags().StringVar(&c.to, "to", "", "the `FORM` to print without -o: "+strings.Join(problemForms, ", ")+" (default yaml)")
	complete(cmd, "output", cobra.ShellCompDirectiveFilterFileExt, problemForms...)
	offer(cmd, "to", problemForms...)
	return cmd
}

func (c *conversion) run(cmd *cobra.Command, paths []string) (err error) {
	if c.to != "" && !slices.Contains(problemForms, c.to) {
		return solve.Inputf("--to is %q; give one of %s", c.to, strings.Join(problemForms, ", "))
	}
	var file *outputFile
	if cmd.Flags().Changed("output") {
		if file, err = newOutputFile(c.output, problemForms, append(c.input.Paths(), paths...)...); err != nil {
			return err
		}
		if c.to != "" && c.to != file.form {
			return solve.Inputf("--to is %s, but -o names a %s file; leave out one of them", c.to, file.form)
		}
	}
	problem, err := readProblem(cmd, paths, c.input)
	if err != nil {
		return err
	}
	// A graph without a platform is not yet a whole problem, and is judged once it has one.
	if len(problem.Platform().Processors) > 0 {
		if err := problem.Validate(); err != nil {
			return problem.Locate(err)
		}
	}
	warnOfNotes(cmd, problem)
	render := func(w io.Writer, form string) error { return format.WriteProblem(w, form, problem) }
	if file != nil {
		return file.write(render)
	}
	return printFile(cmd.OutOrStdout(), cmp.Or(c.to, problemForms[0]), render)
}

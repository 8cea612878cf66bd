package cli

import (
	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
)

type conversion struct {
	input  format.Input
	output problemOutput
}

func convertCommand() *cobra.Command {
	c := &conversion{output: problemOutput{usual: "yaml"}}
	cmd := &cobra.Command{
		Use:   "convert PROBLEM...",
		Short: "Write any input as a native problem, a DOT graph or a linear program",
		Long: `Write any input as a native problem to edit, or as a DOT graph to draw.
A placement can also be written as MPS, for a mixed-integer solver.
The platform of --on becomes part of a native problem.`,
		Example: `  placespan convert examples/release.dot --on ring:4 -o release.yaml
  placespan convert examples/web-shop.yaml --to dot`,
		Args: operands("PROBLEM"),
		RunE: c.run,
	}
	addInputFlags(cmd, &c.input)
	c.output.addFlags(cmd)
	return cmd
}

func (c *conversion) run(cmd *cobra.Command, paths []string) error {
	if err := c.output.prepare(cmd, append(inputPaths(c.input), paths...)...); err != nil {
		return err
	}
	problem, err := readProblem(cmd, paths, c.input)
	if err != nil {
		return err
	}
	// A graph without a platform is not yet a whole problem, and is judged once it has one.
	if len(problem.Platform().Processors) > 0 {
		if err := problem.Validate(); err != nil {
			return err
		}
	}
	warnOfNotes(cmd, problem)
	return c.output.write(problem)
}

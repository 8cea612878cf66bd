package cli

import (
	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
)

func checkCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check PROBLEM... RESULT",
		Short: "Say whether an answer, from any tool, is valid, and what it costs",
		Long: `Say whether an answer, from any tool, is valid, and what it costs.

A result of placespan records the input flags that it was made with, so they
need not be given again. The exit status is 3 if the answer breaks a rule, or
claims an objective that is not its own.`,
		Example: `  placespan schedule examples/release.dot --on 3 -o plan.json
  placespan check examples/release.dot plan.json`,
		Args: operands("PROBLEM", "RESULT"),
		RunE: func(cmd *cobra.Command, args []string) error {
			last := len(args) - 1
			answer, err := readAnswer(cmd, args[:last], args[last])
			if err != nil {
				return err
			}
			return answer.printVerdict(cmd, asJSON)
		},
	}
	addInputFlags(cmd, new(format.Input))
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the verdict as JSON")
	return cmd
}

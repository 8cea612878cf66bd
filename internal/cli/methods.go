package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/internal/suggest"
	"github.com/placespan/placespan/solve"
)

func methodsCommand() *cobra.Command {
	known := slices.Concat(scheduling.algorithmNames(), placement.algorithmNames())
	return &cobra.Command{
		Use:   "methods [NAME]",
		Short: "List the methods for -a, or the parameters of one for --set",
		Example: `  placespan methods
  placespan methods classifier`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: known,
		RunE: func(cmd *cobra.Command, args []string) error {
			var sections []string
			for _, k := range []*kind{&scheduling, &placement} {
				algorithms := k.algorithms()
				if len(args) == 0 {
					sections = append(sections, listMethods(k, algorithms))
				} else if i := slices.Index(k.algorithmNames(), args[0]); i >= 0 {
					sections = append(sections, describeMethod(k, algorithms[i]))
				}
			}
			if sections == nil {
				return solve.Inputf("unknown method %q%s", args[0], suggest.Hint(args[0], slices.Values(known)))
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(sections, "\n\n"))
			return err
		},
	}
}

func listMethods(k *kind, algorithms []solve.Algorithm) string {
	var table display.Table
	for _, algorithm := range algorithms {
		table.Add("", algorithm.Name, algorithm.About)
	}
	return k.command + " -a\n" + strings.Join(table.Lines(), "\n")
}

func describeMethod(k *kind, algorithm solve.Algorithm) string {
	var table display.Table
	for _, parameter := range algorithm.Parameters {
		table.Add("", parameter.Name+"="+parameter.Default, parameter.About)
	}
	if algorithm.Parameters == nil {
		table.Add("", "It has no parameters.")
	}
	return fmt.Sprintf("%s -a %s: %s\n%s", k.command, algorithm.Name, algorithm.About, strings.Join(table.Lines(), "\n"))
}

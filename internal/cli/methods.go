package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/solve"
)

func methodsCommand() *cobra.Command {
	known := allAlgorithmNames()
	return &cobra.Command{
		Use:   "methods [NAME]",
		Short: "List the methods for -a, or the parameters of one for --set",
		Example: `  placespan methods
  placespan methods classifier`,
		Args:      atMost(1),
		ValidArgs: known,
		RunE: func(cmd *cobra.Command, args []string) error {
			var sections []string
			for _, k := range []*kind{&scheduling, &placement} {
				if len(args) == 0 {
					sections = append(sections, listMethods(k))
				} else if algorithm, known := k.algorithm(args[0]); known {
					sections = append(sections, describeMethod(k, algorithm))
				}
			}
			if sections == nil {
				return unknown("method", args[0], known)
			}
			_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(sections, "\n\n"))
			return err
		},
	}
}

func allAlgorithmNames() []string {
	return slices.Compact(slices.Sorted(slices.Values(append(scheduling.algorithmNames(), placement.algorithmNames()...))))
}

func listMethods(k *kind) string {
	var table display.Table
	for _, algorithm := range k.algorithms() {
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

package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/placespan/placespan/internal/display"
)

const helpWidth = 100

// The headings of flags, in the order of help.
const (
	ownFlags        = "Flags"
	platformFlags   = "Platform"
	readingFlags    = "Reading"
	sizingFlags     = "Sizing a platform"
	classifierFlags = "The classifier system"
	mpiFlags        = "MPI hosts"
	clusterFlags    = "Kubernetes"
)

var headings = []string{ownFlags, platformFlags, readingFlags, sizingFlags, classifierFlags, mpiFlags, clusterFlags}

const headingAnnotation = "heading"

// listUnder moves flags to a heading of the command's help.
func listUnder(cmd *cobra.Command, heading string, names ...string) {
	for _, name := range names {
		if err := cmd.Flags().SetAnnotation(name, headingAnnotation, []string{heading}); err != nil {
			panic(err) // no such flag
		}
	}
}

func printUsage(cmd *cobra.Command) error {
	sections := []string{"Usage:\n  " + cmd.UseLine(), "Examples:\n" + cmd.Example}
	if cmd.HasSubCommands() {
		var table display.Table
		for _, sub := range cmd.Commands() {
			if sub.IsAvailableCommand() {
				table.Add("", sub.Name(), sub.Short)
			}
		}
		sections = append(sections, "Commands:\n"+strings.Join(table.Lines(), "\n"))
	}
	for _, heading := range headings {
		flags := &pflag.FlagSet{}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if cmp.Or(strings.Join(flag.Annotations[headingAnnotation], ""), ownFlags) == heading {
				flags.AddFlag(flag)
			}
		})
		if flags.HasAvailableFlags() {
			sections = append(sections, heading+":\n"+strings.TrimRight(flags.FlagUsagesWrapped(helpWidth), "\n"))
		}
	}
	if cmd.HasSubCommands() {
		sections = append(sections, fmt.Sprintf("Run '%s COMMAND --help' for its flags and an example.", cmd.CommandPath()))
	}
	_, err := io.WriteString(cmd.OutOrStderr(), strings.Join(sections, "\n\n")+"\n")
	return err
}

func helpCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "help [COMMAND]",
		Short:   "Show a command's flags, with examples",
		Example: "  placespan help schedule",
		ValidArgsFunction: func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
			return commandNames(cmd.Root()), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, rest, err := cmd.Root().Find(args)
			if err != nil || len(rest) > 0 && topic.HasSubCommands() {
				return unknown("command", rest[0], commandNames(topic))
			}
			topic.InitDefaultHelpFlag()
			topic.InitDefaultVersionFlag()
			return topic.Help()
		},
	}
}

func commandNames(parent *cobra.Command) (names []string) {
	for _, cmd := range parent.Commands() {
		if !cmd.Hidden {
			names = append(names, cmd.Name())
		}
	}
	return names
}

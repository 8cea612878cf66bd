// Package cli is the placespan command: flags, files, signals and exit statuses
// around the public packages. Each command has a file of its own.
package cli

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/solve"
)

const (
	exitAnswer   = 0
	exitFailure  = 1
	exitBadInput = 2
	exitNoAnswer = 3
)

// errNoAnswer ends a command that has already said why there is no valid answer.
var errNoAnswer = errors.New("no valid answer")

// Main runs the command line of this process and returns its exit status.
func Main() int {
	return execute(rootCommand())
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "placespan",
		Short: "Decide where work runs, and when",
		Long: `placespan decides where work runs, and when. Every answer is checked, and comes
with a bound that says how far from the best it can be.

Exit status: 0 an answer, 1 a failure, 2 bad input or usage, 3 no valid answer.`,
		Example: `  placespan schedule examples/video-pipeline.yaml
  placespan place examples/web-shop.yaml -o plan.json
  placespan check examples/web-shop.yaml plan.json`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(scheduleCommand(), placeCommand(), checkCommand(), explainCommand(), reportCommand(), convertCommand(), generateCommand(), methodsCommand(), compareCommand())
	return root
}

// execute runs a command and turns its error, or its panic, into a message and an exit status.
func execute(root *cobra.Command) (status int) {
	stderr := root.ErrOrStderr()
	defer func() {
		if cause := recover(); cause != nil {
			warnf(stderr, "internal error: %v\nThis is a fault in placespan %s, not in your input. Please report it with this text.\n\n%s",
				cause, root.Version, debug.Stack())
			status = exitFailure
		}
	}()
	// Cobra's errors have no type, but all come before the first hook.
	understood := false
	root.PersistentPreRun = func(*cobra.Command, []string) { understood = true }

	cmd, err := root.ExecuteC()
	switch {
	case err == nil:
		return exitAnswer
	case errors.Is(err, errNoAnswer):
		return exitNoAnswer
	case !understood:
		warnf(stderr, "%s\nRun '%s --help' for usage.", strings.TrimSpace(err.Error()), cmd.CommandPath())
		return exitBadInput
	}
	warnf(stderr, "%v", err)
	if _, isInput := errors.AsType[*solve.InputError](err); isInput {
		return exitBadInput
	}
	return exitFailure
}

// warnf writes a message, which may quote the user's text, safely to a terminal.
func warnf(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, "placespan:", display.PrintableLines(fmt.Sprintf(format, args...)))
}

// version is the module's version as the Go tool stamped it.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// operands requires the named arguments. A problem may be several files, if its format allows.
func operands(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < len(names) {
			return fmt.Errorf("%s needs a %s file", cmd.Name(), names[len(args)])
		}
		return nil
	}
}

// complete offers values for a flag to the shell.
func complete(cmd *cobra.Command, flag string, directive cobra.ShellCompDirective, values ...string) {
	if err := cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, directive)); err != nil {
		panic(err) // no such flag
	}
}

// offer completes a flag with the values, and never with a file name.
func offer(cmd *cobra.Command, flag string, values ...string) {
	complete(cmd, flag, cobra.ShellCompDirectiveNoFileComp, values...)
}

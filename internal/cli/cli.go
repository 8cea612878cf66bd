// Package cli is the placespan command: flags, files, signals and exit statuses
// around the public packages. Each command has a file of its own.
package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/solve"
)

const (
	exitAnswer   = 0
	exitFailure  = 1
	exitBadInput = 2
	exitNoAnswer = 3
	// exitSignal plus a signal's number is what a shell reports for it.
	exitSignal = 128
)

// errNoAnswer ends a command that has already said why there is no valid answer.
var errNoAnswer = errors.New("no valid answer")

// Main runs the command line of this process and returns its exit status.
func Main() int {
	watchSignals()
	return execute(rootCommand(), os.Args[1:])
}

func init() { cobra.EnableCommandSorting = false }

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "placespan COMMAND",
		Short: "Decide where work runs, and when",
		Long: `placespan decides where work runs, and when. Every answer is checked, and comes
with a bound that says how far from the best it can be.

Exit status: 0 an answer, 1 a failure, 2 bad input or usage, 3 no valid answer.`,
		Example: `  placespan examples -o examples
  placespan schedule examples/video-pipeline.yaml
  placespan place examples/web-shop.yaml -o plan.json
  placespan check examples/web-shop.yaml plan.json`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(scheduleCommand(), placeCommand(), checkCommand(), explainCommand(), reportCommand(), convertCommand(), generateCommand(),
		compareCommand(), methodsCommand(), examplesCommand(), completionCommand())
	root.SetHelpCommand(helpCommand())
	root.SetUsageFunc(printUsage)
	root.SetFlagErrorFunc(rewordFlagError)
	return root
}

// execute runs a command and turns its error, or its panic, into a message and an exit status.
func execute(root *cobra.Command, args []string) (status int) {
	stderr := root.ErrOrStderr()
	defer func() {
		if cause := recover(); cause != nil {
			warnf(stderr, "internal error: %v\nThis is a fault in placespan %s, not in your input. Please report it with this text.\n\n%s",
				cause, root.Version, debug.Stack())
			status = exitFailure
		}
	}()
	err := dispatch(root, args)
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == os.Stdout.Name() {
		if errors.Is(err, syscall.EPIPE) { // the reader has all that it wants, as after head
			return exitSignal + int(syscall.SIGPIPE)
		}
		err = fmt.Errorf("standard output could not be written: %w", failed.Err)
	}
	switch {
	case err == nil:
		return exitAnswer
	case errors.Is(err, errNoAnswer):
		return exitNoAnswer
	}
	warnf(stderr, "%v", err)
	if isBadInput(err) {
		return exitBadInput
	}
	return exitFailure
}

func isBadInput(err error) bool { return errors.As(err, new(*solve.InputError)) }

// dispatch runs a command line, and makes a fault in its words a [*solve.InputError].
func dispatch(root *cobra.Command, args []string) error {
	named, words, _ := root.Find(args) // running the command reports a wrong name
	if err := checkWords(named, words); err != nil {
		return err
	}
	guardValues(named)
	// Cobra's errors have no type, but all come before the first hook.
	understood := false
	root.PersistentPreRun = func(*cobra.Command, []string) { understood = true }
	root.SetArgs(args)
	cmd, err := root.ExecuteC()
	if err == nil || understood {
		return err
	}
	if cmd == root && len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		err = unknownCommand(root, args[0])
	}
	return solve.Inputf("%s\nRun '%s --help' for usage.", strings.TrimSpace(err.Error()), cmd.CommandPath())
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

package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// generation is one kind's subcommand, and the flags that all kinds share.
type generation struct {
	cmd    *cobra.Command
	input  format.Input
	output problemOutput
}

func generateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate KIND",
		Short: "Write a random or a classic problem",
		Long: `Write a random or a classic problem. The same flags give the same problem on
every machine. Each kind has flags of its own: see 'placespan generate KIND --help'.`,
		Example: `  placespan generate gauss --size 4 --on 2 -o gauss18.yaml
  placespan generate assignment --number 7 --seed 3 -o problem7.json
  placespan generate planted --tasks 200 --on hypercube:8 -o planted.json`,
		// A mistyped kind is the fault to report, not the flags that follow it.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
	}
	var kinds []string
	for _, family := range families {
		cmd.AddCommand(family.command())
		kinds = append(kinds, family.name)
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return solve.Inputf("generate needs a kind; give one of %s", strings.Join(kinds, ", "))
		}
		return unknown("kind", args[0], kinds)
	}
	return cmd
}

func (f family) command() *cobra.Command {
	cmd := &cobra.Command{Use: f.name, Short: f.about, Example: "  placespan generate " + f.name + " " + f.example,
		Args: atMost(0), ValidArgsFunction: cobra.NoFileCompletions}
	// What is printed mostly goes down a pipe, and JSON is the quickest to read back.
	g := &generation{cmd: cmd, output: problemOutput{usual: "json"}}
	cmd.Flags().SortFlags = false
	build := f.declare(g)
	g.output.addFlags(cmd)
	cmd.RunE = func(*cobra.Command, []string) error { return g.run(build) }
	return cmd
}

func (g *generation) run(build builder) error {
	if err := g.output.prepare(g.cmd, g.input.On); err != nil {
		return err
	}
	on, err := g.platform()
	if err != nil {
		return err
	}
	problem, err := build(on)
	if err != nil {
		return err
	}
	return g.output.write(problem)
}

// platform returns that of --on, which has no processors if the flag is not given.
func (g *generation) platform() (platform.Platform, error) {
	empty, err := format.Read(strings.NewReader(`{"tasks": []}`), "", g.input)
	if err != nil {
		return platform.Platform{}, err
	}
	if on := empty.Schedule.Platform; g.input.On != "" {
		return on, on.Validate()
	}
	return platform.Platform{}, nil
}

// addPlatformFlags declares the input flags that describe a platform.
func (g *generation) addPlatformFlags() {
	for _, flag := range inputFlags(&g.input) {
		if slices.Contains([]string{"on", "bandwidth", "latency"}, flag.name) {
			flag.addTo(g.cmd)
		}
	}
}

func (g *generation) count(name string, fallback int, usage string) *int {
	return g.cmd.Flags().Int(name, fallback, usage)
}

func (g *generation) seed() *uint64 {
	return g.cmd.Flags().Uint64("seed", 1, "`N` picks the random draws")
}

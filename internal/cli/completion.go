package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/platform"
)

var completionScripts = map[string]func(*cobra.Command, io.Writer) error{
	"bash":       func(root *cobra.Command, w io.Writer) error { return root.GenBashCompletionV2(w, true) },
	"fish":       func(root *cobra.Command, w io.Writer) error { return root.GenFishCompletion(w, true) },
	"powershell": (*cobra.Command).GenPowerShellCompletionWithDesc,
	"zsh":        (*cobra.Command).GenZshCompletion,
}

func completionCommand() *cobra.Command {
	shells := slices.Sorted(maps.Keys(completionScripts))
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print a completion script for bash, zsh, fish or PowerShell",
		Long: `Print a script that completes commands, flags and their values. Load it from your
shell's start-up file:

  bash        source <(placespan completion bash)     with the package bash-completion
  zsh         source <(placespan completion zsh)      after compinit
  fish        placespan completion fish | source
  powershell  placespan completion powershell | Out-String | Invoke-Expression`,
		Example:   "  placespan completion bash",
		ValidArgs: shells,
		Args: cobra.MatchAll(atMost(1), func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return fmt.Errorf("completion needs a shell; give one of %s", strings.Join(shells, ", "))
			}
			return nil
		}),
		RunE: func(cmd *cobra.Command, args []string) error {
			if write, known := completionScripts[args[0]]; known {
				return write(cmd.Root(), cmd.OutOrStdout())
			}
			return unknown("shell", args[0], shells)
		},
	}
}

func completeWith(cmd *cobra.Command, flag string, values cobra.CompletionFunc) {
	if err := cmd.RegisterFlagCompletionFunc(flag, values); err != nil {
		panic(err) // no such flag
	}
}

// offer completes a flag with the values, and never with a file name.
func offer(cmd *cobra.Command, flag string, values ...string) {
	completeWith(cmd, flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// offerNothing keeps file names from being offered for flags that take none.
func offerNothing(cmd *cobra.Command, flags ...string) {
	for _, flag := range flags {
		offer(cmd, flag)
	}
}

// offerFiles completes a flag with the files that have one of the extensions.
func offerFiles(cmd *cobra.Command, flag string, extensions ...string) {
	completeWith(cmd, flag, cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt))
}

// completePlatform offers the presets that begin with what is typed, and files if none does.
func completePlatform(_ *cobra.Command, _ []string, typed string) (presets []string, _ cobra.ShellCompDirective) {
	for _, kind := range []platform.Kind{platform.Full, platform.Ring, platform.Star, platform.DeBruijn,
		platform.Hypercube, platform.Mesh, platform.Torus, platform.Tree} {
		if strings.HasPrefix(string(kind), typed) {
			presets = append(presets, string(kind)+":")
		}
	}
	if presets == nil {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return presets, cobra.ShellCompDirectiveNoSpace
}

// completeParameter offers the parameters of the method that -a names.
func (s *searchFlags) completeParameter(*cobra.Command, []string, string) (keys []string, _ cobra.ShellCompDirective) {
	algorithm, _ := s.kind.algorithm(s.options.Algorithm)
	for _, parameter := range algorithm.Parameters {
		keys = append(keys, cobra.CompletionWithDesc(parameter.Name+"=", parameter.About))
	}
	return keys, cobra.ShellCompDirectiveNoSpace | cobra.ShellCompDirectiveNoFileComp
}

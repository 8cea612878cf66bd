package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/placespan/placespan/internal/suggest"
	"github.com/placespan/placespan/solve"
)

// operands requires the named arguments. A problem may be several files, if its format allows.
func operands(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < len(names) {
			return fmt.Errorf("%s needs a %s file", cmd.Name(), names[len(args)])
		}
		return nil
	}
}

// atMost refuses further arguments by name.
func atMost(count int) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) > count {
			return fmt.Errorf("unexpected argument %q", args[count])
		}
		return nil
	}
}

// refuseConflicts takes lists of a flag and then those that make no sense with it.
func refuseConflicts(cmd *cobra.Command, conflicts [][]string) error {
	given := cmd.Flags().Changed
	for _, names := range conflicts {
		if i := slices.IndexFunc(names[1:], given); i >= 0 && given(names[0]) {
			return solve.Inputf("--%s does not go with --%s; leave one out", names[0], names[i+1])
		}
	}
	return nil
}

// checkWords finds the slips that the parser would read as something else, as it reads -on as -o n.
func checkWords(cmd *cobra.Command, words []string) error {
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	for i, word := range words {
		name, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
		flag := cmd.Flag(name)
		switch {
		case word == "--":
			return nil
		case flag == nil || word[0] != '-':
		case word[1] != '-':
			return solve.Inputf("%s needs two dashes: -%[1]s", word)
		case word == "--"+name && flag.NoOptDefVal != "" && flag.Value.Type() == "int" && i+1 < len(words):
			if _, err := strconv.Atoi(words[i+1]); err == nil {
				return solve.Inputf("%s takes its number after an equals sign: %[1]s=%s", word, words[i+1])
			}
		}
	}
	return nil
}

// unknownCommand says what to type in place of a word that is no command.
func unknownCommand(root *cobra.Command, word string) error {
	if info, err := os.Stat(word); err == nil && !info.IsDir() {
		return fmt.Errorf("%s needs a command before it: schedule for tasks, or place for modules", word)
	}
	if word == "version" {
		return errors.New(`unknown command "version"; did you mean --version?`)
	}
	return unknown("command", word, commandNames(root))
}

// unknown names what a word is likely to mean, or else all that it may be.
func unknown(what, word string, known []string) error {
	if meant := likely(word, known); meant != "" {
		return solve.Inputf("unknown %s %q; did you mean %q?", what, word, meant)
	}
	return solve.Inputf("unknown %s %q; give one of %s", what, word, strings.Join(known, ", "))
}

// likely returns the name that a word begins or misspells, or "".
func likely(word string, known []string) string {
	if i := slices.IndexFunc(known, func(name string) bool { return len(word) > 2 && strings.HasPrefix(name, word) }); i >= 0 {
		return known[i]
	}
	const slips = 2
	nearest := suggest.Nearest(word, slices.Values(known))
	if levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(nearest)) > min(slips, len(word)/2) {
		return ""
	}
	return nearest
}

// otherToolsFlags are the names that people bring along for our flags.
var otherToolsFlags = map[string]string{
	"timeout": "time", "time-limit": "time", "method": "algorithm", "solver": "algorithm",
	"processors": "on", "workers": "on", "nodes": "on", "platform": "on", "cores": "capacity",
	"j": "threads", "jobs": "threads", "threads": "jobs", "seed": "runs", "iterations": "evaluations",
}

// wantedByType words the types of flag that the parser reads itself.
var wantedByType = map[string]string{
	"int": "a whole number in digits", "int64": "a whole number in digits", "uint64": "a whole number in digits, 0 or more",
	"float64": "a number, such as 2 or 0.5", "bool": "it without a value", "stringToString": "KEY=VALUE",
}

// rewordFlagError turns what the parser says into what to type.
func rewordFlagError(cmd *cobra.Command, err error) error {
	if missing, ok := errors.AsType[*pflag.NotExistError](err); ok {
		return unknownFlag(cmd, missing)
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		_, usage := pflag.UnquoteUsage(bare.GetFlag())
		return fmt.Errorf("--%s needs a value: %s", bare.GetFlag().Name, usage)
	}
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if wanted, known := wantedByType[bad.GetFlag().Value.Type()]; known {
			return fmt.Errorf("--%s is %q; give %s", bad.GetFlag().Name, bad.GetValue(), wanted)
		}
		return fmt.Errorf("--%s: %w", bad.GetFlag().Name, bad.Unwrap())
	}
	return err
}

func unknownFlag(cmd *cobra.Command, missing *pflag.NotExistError) error {
	name := missing.GetSpecifiedName()
	fault := fmt.Sprintf("%s has no flag --%s", cmd.Name(), name)
	if missing.GetSpecifiedShortnames() != "" {
		fault = fmt.Sprintf("%s has no flag -%s", cmd.Name(), name)
	}
	if meant := otherToolsFlags[name]; cmd.Flag(meant) != nil {
		return fmt.Errorf("%s; did you mean --%s?", fault, meant)
	}
	var owners, known []string
	if cmd.HasParent() {
		for _, sibling := range cmd.Parent().Commands() {
			if sibling.Flags().Lookup(name) != nil {
				owners = append(owners, sibling.Name())
			}
		}
	}
	if owners != nil {
		return fmt.Errorf("%s; it belongs to %s", fault, strings.Join(owners, ", "))
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { known = append(known, flag.Name) })
	if meant := likely(name, known); meant != "" {
		return fmt.Errorf("%s; did you mean --%s?", fault, meant)
	}
	return errors.New(fault)
}

package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/compare"
	"github.com/placespan/placespan/solve"
)

// parseMethods reads a list such as "ga,ga:variant=paper:population=50". A
// parameter may also follow its method after a comma.
func parseMethods(list string) ([]compare.Method, error) {
	var methods []compare.Method
	for entry := range strings.SplitSeq(list, ",") {
		parts := strings.Split(entry, ":")
		if name := strings.ToLower(strings.TrimSpace(parts[0])); !strings.Contains(name, "=") {
			methods, parts = append(methods, compare.Method{Label: name, Algorithm: name, Params: map[string]string{}}), parts[1:]
		}
		if len(methods) == 0 || methods[len(methods)-1].Algorithm == "" {
			return nil, solve.Inputf("a name is missing from the methods %q; write them as in ga,ga:variant=paper", list)
		}
		method := &methods[len(methods)-1]
		for _, pair := range parts {
			key, value, paired := strings.Cut(pair, "=")
			key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
			if _, repeated := method.Params[key]; !paired || repeated {
				return nil, solve.Inputf("cannot read %q in method %q; give each parameter once, as in ga:variant=paper", pair, method.Algorithm)
			}
			method.Params[key] = value
			method.Label += ":" + key + "=" + value
		}
	}
	return methods, nil
}

// settleMethods takes all the methods if -a named none, and makes sure that every problem has each.
func (c *comparison) settleMethods() error {
	if c.Methods == nil {
		for _, name := range kindOf(c.Problems[0].Problem).algorithmNames() {
			c.Methods = append(c.Methods, compare.Method{Algorithm: name})
		}
	}
	for _, problem := range c.Problems {
		k := kindOf(problem.Problem)
		for _, method := range c.Methods {
			if _, known := k.algorithm(method.Algorithm); !known {
				return fmt.Errorf("%s has %s: %w", problem.Name, k.items, k.unknownAlgorithm(method.Algorithm))
			}
		}
	}
	return nil
}

// completeMethods completes the last name of a list.
func completeMethods(_ *cobra.Command, _ []string, typed string) (lists []string, _ cobra.ShellCompDirective) {
	before := typed[:strings.LastIndex(typed, ",")+1]
	for _, name := range allAlgorithmNames() {
		lists = append(lists, before+name)
	}
	return lists, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

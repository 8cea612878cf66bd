package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/compare"
	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

// plan reads and validates everything, and merges other stores.
func (c *comparison) plan(cmd *cobra.Command, paths []string) (plan *compare.Plan, err error) {
	if slices.Contains(paths, standardStream) && (len(c.platforms) > 1 || c.onSlurm) {
		return nil, solve.Inputf("standard input can be read only once; save the problem in a file")
	}
	if c.methods != nil {
		if c.Methods, err = parseMethods(strings.Join(c.methods, ",")); err != nil {
			return nil, err
		}
	}
	if baseline, err := parseMethods(c.Baseline); err == nil && len(baseline) == 1 {
		c.Baseline = baseline[0].Label
	}
	if err := c.readProblems(cmd, paths); err != nil {
		return nil, err
	}
	if err := c.settleMethods(); err != nil {
		return nil, err
	}
	c.Budget.Time = c.time.limit
	if plan, err = compare.New(c.Comparison, compare.Store(c.store)); err != nil {
		return nil, err
	}
	for _, other := range c.merge {
		if err := plan.Merge(compare.Store(other)); err != nil {
			return nil, err
		}
	}
	return plan, nil
}

func (c *comparison) readProblems(cmd *cobra.Command, paths []string) (err error) {
	references := &format.References{}
	if c.reference != "" {
		if references, err = format.ReadReferenceFile(c.reference); err != nil {
			return err
		}
	}
	platforms := c.platforms
	if platforms == nil {
		platforms = []string{""}
	}
	for i, name := range shortNames(paths) {
		for _, on := range platforms {
			problem, input := compare.Problem{Name: name, On: on}, c.input
			input.On = on
			if problem.Problem, err = readProblem(cmd, paths[i:i+1], input); err != nil {
				return err
			}
			if problem.Reference, err = references.Best(paths[i], on, len(platforms) == 1); err != nil {
				return err
			}
			if err := requirePlatform(problem.Problem, paths[i]); err != nil {
				return err
			}
			warnOfNotes(cmd, problem.Problem)
			c.Problems = append(c.Problems, problem)
		}
	}
	if c.reference != "" && !slices.ContainsFunc(c.Problems, func(p compare.Problem) bool { return p.Reference != nil }) {
		return &solve.InputError{File: c.reference, Message: "no row is for any of the problems; give their names under file, and their platforms under on"}
	}
	return nil
}

// shortNames leaves out the folder, if all the paths share one.
func shortNames(paths []string) []string {
	names := make([]string, len(paths))
	for i, path := range paths {
		if filepath.Dir(path) != filepath.Dir(paths[0]) {
			return paths
		}
		names[i] = filepath.Base(path)
	}
	return names
}

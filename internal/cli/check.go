package cli

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-json-experiment/json"
	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/summary"
	"github.com/placespan/placespan/solve"
)

func checkCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check PROBLEM... RESULT",
		Short: "Say whether an answer, from any tool, is valid, and what it costs",
		Long: `Say whether an answer, from any tool, is valid, and what it costs.

A result of placespan records the input flags that it was made with, so they
need not be given again. The exit status is 3 if the answer breaks a rule, or
claims an objective that is not its own.`,
		Example: `  placespan schedule examples/release.dot --on 3 -o plan.json
  placespan check examples/release.dot plan.json`,
		Args: operands("PROBLEM", "RESULT"),
		RunE: func(cmd *cobra.Command, args []string) error {
			last := len(args) - 1
			return check(cmd, args[:last], args[last], asJSON)
		},
	}
	addInputFlags(cmd, new(format.Input))
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the verdict as JSON")
	return cmd
}

func check(cmd *cobra.Command, problemPaths []string, resultPath string, asJSON bool) error {
	stored, err := format.ReadResultFile(resultPath)
	if err != nil {
		return err
	}
	problem, err := readProblem(cmd, problemPaths, withRecorded(cmd, stored.Input))
	if err != nil {
		return err
	}
	changed := inBackground(stored.ProblemHash != "", func() bool { return stored.ProblemHash != problem.Hash() })
	result, objective, err := judge(problem, stored)
	invalid, isInvalid := errors.AsType[*solve.InvalidAnswer](err)
	if err != nil && !isInvalid {
		if changed() {
			return fmt.Errorf("%w\n%s has changed since %s was made", err, problemPaths[0], resultPath)
		}
		return err
	}

	verdict := summary.Verdict{Valid: !isInvalid, ProblemChanged: changed()}
	if isInvalid {
		verdict.Violations, verdict.ViolationCount = invalid.Violations, invalid.Count
	} else {
		verdict.Objective = &objective
		if claimed := result.Outcome.Objective; contradicts(claimed, objective) {
			verdict.WrongClaim = &claimed
		}
	}
	if asJSON {
		warnOfNotes(cmd, problem)
		err = printJSON(cmd, verdict)
	} else {
		err = summary.Check(cmd.OutOrStdout(), problem, result, verdict)
	}
	if err == nil && (isInvalid || verdict.WrongClaim != nil) {
		return errNoAnswer
	}
	return err
}

// judge holds a stored answer against a problem. With a [*solve.InvalidAnswer],
// the result is empty if the names do not match.
func judge(problem *format.Problem, stored *format.StoredResult) (result *format.Result, objective float64, err error) {
	if err := problem.Validate(); err != nil {
		return nil, 0, problem.Locate(err)
	}
	if result, err = stored.Bind(problem); err != nil {
		return &format.Result{}, 0, err
	}
	objective, err = problem.Check(result)
	return result, objective, err
}

// claimTolerance lets another tool print its objective in six or seven digits.
const claimTolerance = 1e-6

// contradicts reports whether a result claims an objective, and a wrong one.
func contradicts(claimed, actual float64) bool {
	return !math.IsInf(claimed, 0) && math.Abs(claimed-actual) > claimTolerance*math.Abs(actual)
}

func printJSON(cmd *cobra.Command, verdict summary.Verdict) error {
	text, err := json.Marshal(verdict)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n", text)
	return err
}

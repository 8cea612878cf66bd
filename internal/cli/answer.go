package cli

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/summary"
	"github.com/placespan/placespan/solve"
)

// storedAnswer is a result from a file, with its problem and what a check of it found.
type storedAnswer struct {
	problem *format.Problem
	// result's outcome is what the file claims; the verdict has the true objective.
	result  *format.Result
	verdict summary.Verdict
}

// readAnswer reads a result, and its problem with the input flags that the
// result recorded. An answer that is not valid is no error: see the verdict.
func readAnswer(cmd *cobra.Command, problemPaths []string, resultPath string) (*storedAnswer, error) {
	stored, err := readResult(cmd, problemPaths, resultPath)
	if err != nil {
		return nil, err
	}
	return answerOf(cmd, problemPaths, resultPath, stored)
}

func answerOf(cmd *cobra.Command, problemPaths []string, resultPath string, stored *format.StoredResult) (*storedAnswer, error) {
	input := withRecorded(cmd, stored.Input)
	problem, err := readProblem(cmd, problemPaths, input)
	if err != nil {
		if untyped := untypedFlags(cmd, input); untyped != nil {
			return nil, fmt.Errorf("%w\n%s records %s; give another value to replace one, or none to drop it, as in %s=",
				err, resultPath, strings.Join(untyped, ", "), untyped[len(untyped)-1])
		}
		return nil, err
	}
	if err := requirePlatform(problem, problemPaths[0]); err != nil {
		return nil, err
	}
	changed := inBackground(stored.ProblemHash != "", func() bool { return stored.ProblemHash != problem.Hash() })
	result, objective, err := judge(problem, stored)
	invalid, isInvalid := errors.AsType[*solve.InvalidAnswer](err)
	if err != nil && !isInvalid {
		if changed() {
			return nil, fmt.Errorf("%w\n%s was made for another problem, or before %s changed", err, resultPath, problemPaths[0])
		}
		return nil, err
	}

	verdict := summary.Verdict{Valid: !isInvalid, ProblemChanged: changed()}
	if isInvalid {
		verdict.Violations, verdict.ViolationCount = invalid.Violations, invalid.Count
	} else {
		verdict.Objective = &objective
		if claimed := result.Objective; contradicts(claimed, objective) {
			verdict.WrongClaim = &claimed
		}
	}
	return &storedAnswer{problem, result, verdict}, nil
}

// printVerdict returns errNoAnswer if the answer is not valid, or claims a wrong objective.
func (a *storedAnswer) printVerdict(cmd *cobra.Command, asJSON bool) (err error) {
	if asJSON {
		warnOfNotes(cmd, a.problem)
		err = printJSON(cmd, a.verdict)
	} else {
		err = summary.Check(cmd.OutOrStdout(), a.problem, a.result, a.verdict)
	}
	if err == nil && (!a.verdict.Valid || a.verdict.WrongClaim != nil) {
		return errNoAnswer
	}
	return err
}

// judge holds a stored answer against a problem. With a [*solve.InvalidAnswer],
// the result is empty if the names do not match.
func judge(problem *format.Problem, stored *format.StoredResult) (result *format.Result, objective float64, err error) {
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

func printJSON[T any](cmd *cobra.Command, value T) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n", text)
	return err
}

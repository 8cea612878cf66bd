package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/summary"
)

func explainCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "explain PROBLEM... RESULT [NAME]",
		Short: "Say what limits an answer, or why NAME is here and not elsewhere",
		Long: `Say what limits an answer, from any tool, and what would help.

For a schedule: the critical chain, and the tasks worth speeding up. For a
placement: the cost by kind, the heaviest edges and the tight capacities. With
the NAME of a task or module: what each other processor would change, or the
rule that forbids it.

The result is read as check reads it. The exit status is 3 if it breaks a rule.`,
		Example: `  placespan schedule examples/release.dot --on 3 -o plan.json
  placespan explain examples/release.dot plan.json
  placespan explain examples/release.dot plan.json image`,
		Args: operands("PROBLEM", "RESULT"),
		RunE: func(cmd *cobra.Command, args []string) error { return explain(cmd, args, asJSON) },
	}
	addInputFlags(cmd, new(format.Input))
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the explanation as JSON")
	return cmd
}

func explain(cmd *cobra.Command, args []string, asJSON bool) error {
	at, stored, err := findResult(cmd, args)
	if err != nil {
		return err
	}
	answer, err := answerOf(cmd, args[:at], args[at], stored)
	if err != nil {
		return err
	}
	if !answer.verdict.Valid {
		return answer.printVerdict(cmd, asJSON)
	}
	explanation, err := explanationOf(answer, args[at+1:])
	if err != nil {
		return err
	}
	if answer.verdict.ProblemChanged {
		warnf(cmd.ErrOrStderr(), "the problem or its input flags have changed since %s was made; this explains its answer under the problem as it is now", args[at])
	} else if answer.verdict.WrongClaim != nil {
		warnf(cmd.ErrOrStderr(), "%s states an objective of %v, and its true one is %v", args[at], *answer.verdict.WrongClaim, *answer.verdict.Objective)
	}
	if asJSON {
		warnOfNotes(cmd, answer.problem)
		return printJSON(cmd, explanation)
	}
	return summary.Explain(cmd.OutOrStdout(), answer.problem, answer.result, explanation)
}

func explanationOf(answer *storedAnswer, name []string) (summary.Explanation, error) {
	if len(name) == 0 {
		return summary.ExplainAnswer(answer.problem, answer.result)
	}
	index, err := answer.problem.Find(name[0])
	if err != nil {
		return nil, err
	}
	return summary.ExplainOne(answer.problem, answer.result, index)
}

// findResult tells PROBLEM RESULT NAME from PROBLEM PROBLEM RESULT. A name may
// be that of a file too, as in a build, so it asks which operand reads as a result.
func findResult(cmd *cobra.Command, args []string) (at int, stored *format.StoredResult, err error) {
	last := len(args) - 1
	if last > 1 && args[last] != standardStream {
		if stored, err = readResult(cmd, args[:last-1], args[last-1]); err == nil {
			return last - 1, stored, nil
		}
		if _, missing := os.Stat(args[last-1]); missing != nil {
			return 0, nil, err
		}
		if _, missing := os.Stat(args[last]); missing != nil {
			return 0, nil, fmt.Errorf("%w\nthere is no file %s, so it was taken for a name, and %s for the result", err, args[last], args[last-1])
		}
	}
	stored, err = readResult(cmd, args[:last], args[last])
	return last, stored, err
}

package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/internal/report"
	"github.com/placespan/placespan/internal/summary"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

// pictureForms are the extensions in which an answer is drawn.
var pictureForms = []string{"html", "svg"}

func reportCommand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "report PROBLEM... RESULT -o FILE",
		Short: "Draw an answer, as a page to explore or a picture",
		Long: `Draw an answer, from any tool: as one .html page that works offline, or as an
.svg picture for papers and slides.

The answer is checked first. If it is not valid, nothing is written and the exit
status is 3.`,
		Example: `  placespan schedule examples/release.dot --on 3 --stats -o plan.json
  placespan report examples/release.dot plan.json -o plan.html`,
		Args: operands("PROBLEM", "RESULT"),
		RunE: func(cmd *cobra.Command, args []string) error { return draw(cmd, args, output) },
	}
	addInputFlags(cmd, new(format.Input))
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write: ."+strings.Join(pictureForms, ", ."))
	offerFiles(cmd, "output", pictureForms...)
	return cmd
}

func draw(cmd *cobra.Command, args []string, name string) error {
	if name == "" {
		return solve.Inputf("report needs a file to write; add -o report.html, or -o picture.svg")
	}
	paths, resultPath := args[:len(args)-1], args[len(args)-1]
	stored, err := readResult(cmd, paths, resultPath)
	if err != nil {
		return err
	}
	file, err := newOutput(cmd.OutOrStdout(), name, pictureForms, slices.Concat(args, inputPaths(withRecorded(cmd, stored.Input)))...)
	if err != nil {
		return err
	}
	answer, err := answerOf(cmd, paths, resultPath, stored)
	if err != nil {
		return err
	}
	if !answer.verdict.Valid {
		return answer.printVerdict(cmd, false)
	}
	result, err := answer.trusted()
	if err != nil {
		return err
	}
	warnOfNotes(cmd, answer.problem)
	return file.write((&report.Answer{Title: titleOf(paths), Problem: answer.problem, Result: result, Naive: summary.Naive(answer.problem)}).Write)
}

// trusted returns a valid answer with its true objective, and without claims that no longer hold.
func (a *storedAnswer) trusted() (result *format.Result, err error) {
	result = new(*a.result)
	objective, claimed := *a.verdict.Objective, result.Outcome
	unsound := a.verdict.WrongClaim != nil || !claimed.Status.Answered() || solve.Gap(claimed.Bound, objective) > claimTolerance
	if a.verdict.ProblemChanged || unsound {
		result = &format.Result{Outcome: solve.Outcome{Status: solve.Feasible}, Slots: result.Slots, Processors: result.Processors}
		a.problem.Notes = append(a.problem.Notes, "the problem has changed since this result was made, or the result's figures are wrong; "+
			"its status and bound are left out, and its objective is worked out anew")
	}
	result.Objective = objective
	if p := a.problem.Place; p != nil && slices.ContainsFunc(p.Modules, func(m place.Module) bool { return len(m.Current) > 0 }) {
		result.Replan, err = place.Moves(p, result.Processors)
	}
	return result, err
}

// titleOf leaves the folders out, so that a page that is passed on tells nothing of the machine.
func titleOf(paths []string) string {
	title := filepath.Base(paths[0])
	if paths[0] == standardStream {
		title = "Standard input"
	}
	if len(paths) > 1 {
		title += " and " + display.Count(len(paths)-1, "more file")
	}
	return title
}

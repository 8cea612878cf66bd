package cli

import (
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

func readProblem(cmd *cobra.Command, paths []string, in format.Input) (*format.Problem, error) {
	if slices.Contains(paths, standardStream) {
		if len(paths) > 1 {
			return nil, solve.Inputf("standard input cannot be read with other files; save it as a file, or give - alone")
		}
		return format.Read(cmd.InOrStdin(), "standard input", in)
	}
	if err := missingExample(paths[0]); err != nil {
		return nil, err
	}
	tuneForReading(paths[0])
	return format.ReadFiles(paths, in)
}

// requirePlatform says which flags give a problem the processors that it lacks.
func requirePlatform(problem *format.Problem, path string) error {
	if len(problem.Platform().Processors) > 0 {
		return nil
	}
	advice := "list some in the problem, or give a platform such as --on 4"
	if problem.Place != nil {
		advice += "; for MPI ranks, give the hosts, as in --hosts 'n[01-04]' --slots 16"
	}
	return solve.Inputf("there are no processors for %s; %s", path, advice)
}

func readResult(cmd *cobra.Command, problemPaths []string, path string) (*format.StoredResult, error) {
	switch {
	case path != standardStream:
		stored, err := format.ReadResultFile(path)
		if err != nil && filepath.Ext(problemPaths[0]) == ".json" {
			if first, _ := format.ReadResultFile(problemPaths[0]); first != nil && first.ProblemHash != "" {
				return nil, &solve.InputError{File: problemPaths[0], Message: "this is a result; give the problem first, and the result after it"}
			}
		}
		return stored, err
	case slices.Contains(problemPaths, standardStream):
		return nil, solve.Inputf("standard input cannot hold both the problem and the result; save one as a file")
	}
	return format.ReadResult(cmd.InOrStdin(), "standard input")
}

// warnOfNotes tells what the reader assumed or left out, where no summary will.
func warnOfNotes(cmd *cobra.Command, problem *format.Problem) {
	for _, note := range problem.Notes {
		warnf(cmd.ErrOrStderr(), "%s", note)
	}
}

package format

import (
	"io"
	"strings"
	"unicode"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/solve"
)

// prepareShard refuses whatever could make a test runner skip a test or run one twice.
func prepareShard(p *Problem, options EmitOptions) (Emitter, error) {
	workers := len(p.Platform().Processors)
	switch {
	case workers == 0:
		return nil, p.Platform().Validate()
	case options.Worker < 1 || options.Worker > workers:
		return nil, solve.Inputf("--worker is %d; count the workers from 1 to %d", options.Worker, workers)
	case p.pastTests:
		return nil, p.file.Errorf(source.Nowhere, "these are the tests of an earlier run, so new ones would be in no shard; give the current list with --format tests, and this file with --times")
	}
	for i, task := range p.Schedule.Tasks {
		if strings.HasPrefix(task.Name, "-") || strings.ContainsFunc(task.Name, unicode.IsControl) {
			return nil, &solve.InputError{List: solve.Tasks, Index: i, Message: "a command would take the name " + source.Quote(task.Name) +
				" for an option or for several lines; rename it, or use --emit lists"}
		}
	}
	return func(w io.Writer, r *Result) error {
		list := workerLists(p.Schedule, r.Slots)[options.Worker-1]
		if len(list) == 0 {
			return solve.Inputf("worker %d of %d gets none of the %s, and a test runner that is given no tests runs them all; use fewer workers",
				options.Worker, workers, source.Count(len(r.Slots), "task"))
		}
		_, err := io.WriteString(w, strings.Join(list, "\n")+"\n")
		return err
	}, nil
}

package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

func scheduleCommand() *cobra.Command {
	return searchCommand(&cobra.Command{
		Use:   "schedule GRAPH",
		Short: "Decide where and when each task runs, for the earliest finish",
		Long: `Decide where and when each task of a graph runs, for the earliest finish.

` + searchHelp,
		Example: `  placespan schedule examples/video-pipeline.yaml
  placespan schedule examples/release.dot --on ring:4 --time 2s -o plan.csv`,
		Args: operands("GRAPH"),
	}, &scheduling)
}

var scheduling = kind{
	command:    "schedule",
	items:      solve.Tasks,
	algorithms: schedule.Algorithms,
	entries:    func(p *format.Problem) int { return len(p.Schedule.Tasks) },
	processors: func(p *format.Problem) int { return len(p.Schedule.Platform.Processors) },
	validate:   func(p *format.Problem) error { return p.Schedule.Validate() },
	solve: func(ctx context.Context, p *format.Problem, start *format.Result, options solve.Options) (*format.Result, error) {
		found, err := schedule.SolveFrom(ctx, p.Schedule, start.Slots, options)
		if err != nil {
			return nil, err
		}
		return &format.Result{Outcome: found.Outcome, Slots: found.Slots}, nil
	},
	check: func(p *format.Problem, r *format.Result) (float64, error) { return schedule.Check(p.Schedule, r.Slots) },
}

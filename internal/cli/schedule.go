package cli

import (
	"github.com/spf13/cobra"

	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

func scheduleCommand() *cobra.Command {
	return searchCommand(&cobra.Command{
		Use:   "schedule GRAPH...",
		Short: "Decide where and when each task runs, for the earliest finish",
		Long: `Decide where and when each task of a graph runs, for the earliest finish.

` + searchHelp,
		Example: `  placespan schedule examples/video-pipeline.yaml
  placespan schedule examples/release.dot --on ring:4 --time 2s -o plan.csv`,
		Args: operands("GRAPH"),
	}, &scheduling, &classifier{}, &sweep{}, &jitter{}, &emitting{of: solve.Tasks})
}

var scheduling = kind{
	command:    "schedule",
	items:      solve.Tasks,
	algorithms: schedule.Algorithms,
}

package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// jitter is the flag of schedule that replays the answer with noisy times.
type jitter struct{ spread string }

const (
	// The runs are as many as replay so many tasks, edges and processors in all, within limits.
	replayedItems, fewestRuns, mostRuns = 4_000_000, 40, 1000
	// timePerReplayedItem covers the slowest case, processors with capacities.
	timePerReplayedItem = 45 * time.Nanosecond
)

func (f *jitter) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.spread, "jitter", "", "replay the schedule with each time off by up to this `SHARE`, such as 20%")
	offerNothing(cmd, "jitter")
	listUnder(cmd, sizingFlags, "jitter")
}

func (f *jitter) prepare(j *job) error {
	if f.spread == "" {
		return nil
	}
	spread, err := format.ParseShare(f.spread)
	if err != nil || spread > 1 {
		return solve.Inputf("--jitter is %q; give a share from 0%% to 100%%", f.spread)
	}
	items := len(j.problem.Schedule.Tasks) + len(j.problem.Schedule.Edges) + len(j.problem.Platform().Processors)
	noise := schedule.Noise{Spread: spread, Seed: j.options.Seed, Threads: j.options.Threads}
	noise.Runs = min(max(replayedItems/max(items, 1), fewestRuns), mostRuns)
	search := j.solve
	j.solve = func(ctx context.Context, options solve.Options) (*format.Result, error) {
		if !options.Deadline.IsZero() {
			options.Deadline = options.Deadline.Add(-time.Duration(noise.Runs*items) * timePerReplayedItem)
		}
		result, err := search(ctx, options)
		if err != nil || result.Slots == nil {
			return result, err
		}
		runs, err := schedule.Jitter(j.problem.Schedule, result.Slots, noise)
		if err != nil {
			return nil, err
		}
		result.Jitter = &format.Jitter{Spread: spread, Runs: noise.Runs, Median: runs.Quantile(0.5), P95: runs.Quantile(0.95)}
		return result, nil
	}
	return nil
}

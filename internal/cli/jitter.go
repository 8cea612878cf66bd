package cli

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// jitter is the flag of schedule that replays the answer with noisy times.
type jitter struct{ spread string }

const (
	// The runs are as many as replay so many tasks, edges and processors in all, within limits.
	replayedItems, fewestRuns, mostRuns = 4_000_000, 40, 1000
	// fewestHurriedRuns still give a 95th percentile.
	fewestHurriedRuns = 20
)

// A replay takes so long for each item on one thread, without capacities and with them.
const timePerItem, timePerSharedItem = 25 * time.Nanosecond, 80 * time.Nanosecond

func (f *jitter) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.spread, "jitter", "", "replay the schedule with each time off by up to this `SHARE`, such as 20%")
	offerNothing(cmd, "jitter")
	listUnder(cmd, sizingFlags, "jitter")
}

func (f *jitter) prepare(j *job) error {
	if f.spread == "" {
		return nil
	}
	spread, err := unit.Share(f.spread)
	if err != nil || !(0 <= spread && spread <= 1) {
		return solve.Inputf("--jitter is %q; give a share from 0%% to 100%%", f.spread)
	}
	search := j.solve
	j.solve = func(ctx context.Context, options solve.Options) (*format.Result, error) {
		noise := schedule.Noise{Spread: spread, Seed: options.Seed, Threads: options.Threads}
		var each time.Duration
		noise.Runs, each = planReplays(j.problem, options.Threads)
		if j.time.limit > 0 { // the replays get at most half of the time that is left
			noise.Runs = min(noise.Runs, int(max(time.Until(options.Deadline), overrunSlack)/2/each))
			if noise.Runs < fewestHurriedRuns {
				warnf(j.cmd.ErrOrStderr(), "--jitter is left out: its replays take about %v, and --time leaves too little for them and a search",
					(fewestHurriedRuns * each).Round(10*time.Millisecond))
				return search(ctx, options)
			}
			options.Deadline = options.Deadline.Add(-time.Duration(noise.Runs) * each)
		}
		result, err := search(ctx, options)
		if err != nil || result.Slots == nil {
			return result, err
		}
		if ctx.Err() != nil && time.Duration(noise.Runs)*each > interruptGrace {
			warnf(j.cmd.ErrOrStderr(), "--jitter is left out, to give the interrupted search's answer at once")
			return result, nil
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

// planReplays returns how many runs suit a problem, and the wall-clock time that each adds.
func planReplays(p *format.Problem, threads int) (runs int, each time.Duration) {
	processors := p.Platform().Processors
	items := max(p.Entries()+edgeCount(p)+len(processors), 1)
	each = time.Duration(items) * timePerItem
	if slices.ContainsFunc(processors, func(on platform.Processor) bool { return len(on.Capacity) > 0 }) {
		each = time.Duration(items) * timePerSharedItem
	}
	threads = min(cmp.Or(threads, math.MaxInt), runtime.GOMAXPROCS(0), fewestHurriedRuns)
	return min(max(replayedItems/items, fewestRuns), mostRuns), each / time.Duration(threads)
}

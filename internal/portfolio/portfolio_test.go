package portfolio

import (
	"context"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/placespan/placespan/solve"
)

func TestThreadsDoNotChangeResults(t *testing.T) {
	results := func(threads int) []uint64 {
		run := Begin(t.Context(), solve.Options{Threads: threads, Seed: 7}, 4_000_000)
		var merged []uint64
		for run.Left() > 0 {
			last := make([]uint64, run.Width())
			counted := run.Batch(len(last), 0.1, func(index int, meter *Meter) {
				for meter.Spend(100) {
					if last[index] = meter.Rand.Uint64(); last[index]%3000 == 0 {
						meter.Conclude()
					}
				}
			})
			merged = append(merged, last[:counted]...)
		}
		return merged
	}
	if one, many := results(1), results(4); !slices.Equal(one, many) {
		t.Errorf("one thread gave %v, four gave %v", one, many)
	}
}

func TestEvaluationsAreCountedExactly(t *testing.T) {
	run := Begin(t.Context(), solve.Options{Evaluations: 1234, Threads: 1}, 0)
	granted := 0
	run.Batch(4, 1, func(_ int, meter *Meter) {
		for meter.Evaluate(10) {
			granted++
		}
	})
	outcome := run.Outcome(2, 1)
	if granted != 1234 || outcome.Stats.Evaluations != 1234 || outcome.StoppedBy != solve.StoppedByEvaluations {
		t.Errorf("granted %d: %+v", granted, outcome)
	}
}

func TestNothingIsLeftAfterDeadlineOrCancel(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for want, run := range map[solve.StopReason]*Run{
		solve.StoppedByTime:      Begin(t.Context(), solve.Options{Deadline: time.Now()}, 1e9),
		solve.StoppedByInterrupt: Begin(cancelled, solve.Options{}, 1e9),
	} {
		run.Batch(2, 1, func(_ int, meter *Meter) {
			if meter.Spend(1) {
				t.Errorf("%s: a job may go on", want)
			}
		})
		if got := run.Outcome(2, 1).StoppedBy; got != want {
			t.Errorf("stopped by %s, want %s", got, want)
		}
	}
}

func TestStatus(t *testing.T) {
	none := math.Inf(1)
	for want, values := range map[solve.Status][2]float64{
		solve.Optimal: {5, 5 - 1e-12}, solve.Feasible: {5, 4}, solve.Unknown: {none, 4}, solve.Infeasible: {none, none},
	} {
		if got := Begin(t.Context(), solve.Options{}, 1).Outcome(values[0], values[1]).Status; got != want {
			t.Errorf("%v is %s, want %s", values, got, want)
		}
	}
}

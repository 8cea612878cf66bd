package timing

import (
	"slices"

	"github.com/placespan/placespan/format/internal/source"
)

// Span is when a job of a real run started and ended, in seconds on any one clock.
type Span struct{ Start, End float64 }

// Observe sums up a real run. It returns nil if no job took any time.
func Observe(spans []Span) *source.Observed {
	var starts, ends []float64
	for _, span := range spans {
		if span.End > span.Start {
			starts, ends = append(starts, span.Start), append(ends, span.End)
		}
	}
	if len(starts) == 0 {
		return nil
	}
	slices.Sort(starts)
	slices.Sort(ends)
	run := &source.Observed{Makespan: ends[len(ends)-1] - starts[0]}
	ended := 0
	for i, start := range starts {
		for ends[ended] <= start {
			ended++
		}
		run.Workers = max(run.Workers, i+1-ended)
	}
	return run
}

package schedule

import (
	"cmp"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/schedule/internal/model"
)

// classes groups the processors that no task can tell apart, so that a table of
// times needs a column for each class and not for each processor.
type classes struct {
	of      []int32
	example []int
	// coarse says that tasks may be allowed on only some processors of a class.
	coarse bool
}

// maxSplitTimes is the size of table past which lists of allowed processors no longer split the classes. Tests lower it.
var maxSplitTimes = 1 << 23

// fingerprints has a hash for each processor of all that was said about it.
type fingerprints []uint64

func (f fingerprints) mix(q int, value uint64) {
	stream := rng.New(f[q], value)
	f[q] = stream.Uint64()
}

func (f fingerprints) classes() classes {
	c := classes{of: make([]int32, len(f))}
	numbers := map[uint64]int32{}
	for q, fingerprint := range f {
		if _, seen := numbers[fingerprint]; !seen {
			numbers[fingerprint], c.example = int32(len(c.example)), append(c.example, q)
		}
		c.of[q] = numbers[fingerprint]
	}
	return c
}

func (in *instance) classify(islands *model.Islands) classes {
	prints := make(fingerprints, len(in.Platform.Processors))
	for q, processor := range in.Platform.Processors {
		prints.mix(q, math.Float64bits(cmp.Or(processor.Speed, 1)))
		for _, resource := range in.resources {
			capacity, listed := processor.Capacity[resource]
			if !listed {
				capacity = -1
			}
			prints.mix(q, math.Float64bits(capacity))
		}
		if islands != nil {
			prints.mix(q, uint64(islands.OfProcessor[q]))
		}
	}
	for v := range in.Tasks {
		for q, time := range in.Tasks[v].Time {
			prints.mix(q, math.Float64bits(time))
		}
	}
	coarse := prints.classes()
	for v := range in.Tasks {
		for _, q := range in.Tasks[v].Allowed {
			prints.mix(q, ^uint64(v))
		}
	}
	// Tasks that must run near their data would make a class of every processor.
	const fewfold = 4
	split := prints.classes()
	if islands != nil || len(in.Tasks)*len(split.example) <= maxSplitTimes || len(split.example) <= fewfold*len(coarse.example) {
		return split
	}
	coarse.coarse = true
	return coarse
}

// pins lists the allowed processors that can run each task, where the classes do not tell.
func (in *instance) pins(c classes, times []float64) *graph.Lists[int32] {
	if !c.coarse {
		return nil
	}
	pins := graph.NewLists[int32](len(in.Tasks), 0)
	for v := range in.Tasks {
		for _, q := range slices.Compact(slices.Sorted(slices.Values(in.Tasks[v].Allowed))) {
			if times[v*len(c.example)+int(c.of[q])] != Forbidden {
				pins.Append(int32(q))
			}
		}
		pins.Close()
	}
	return &pins
}

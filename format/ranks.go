package format

import (
	"cmp"
	"context"
	"io"
	"math"
	"strconv"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

// Traffic holds a placement of ranks against the layouts that launchers offer.
type Traffic struct {
	Total float64 `json:"total"`
	// Levels run from the top of the network down.
	Levels []LevelTraffic `json:"levels"`
	Cost   ByLayout       `json:"cost"`
}

// LevelTraffic is the bytes that leave their sender's group at a level, such as
// its host. They include those of the levels above.
type LevelTraffic struct {
	Level    string   `json:"level"`
	Distance float64  `json:"distance"`
	Leaving  ByLayout `json:"leaving"`
}

// ByLayout is a figure under a placement, and under the two default layouts.
type ByLayout struct {
	Placed     float64 `json:"placed"`
	Block      float64 `json:"block"`
	RoundRobin float64 `json:"round_robin"`
}

// Traffic returns nil unless r is a valid answer and the platform comes from [Machines].
func (p *Problem) Traffic(r *Result) *Traffic {
	if p.cluster == nil || len(r.Processors) == 0 {
		return nil
	}
	block, roundRobin := p.cluster.Block(len(r.Processors)), p.cluster.RoundRobin(len(r.Processors))
	if block == nil {
		return nil
	}
	t, levels := &Traffic{}, p.Place.Platform.Network.Levels
	for _, e := range p.Place.Edges {
		t.Total += e.Volume
	}
	for i, level := range levels {
		groupOf, _ := p.Place.Platform.Groups(level.Label)
		leaving := func(processors []int) (bytes float64) {
			for _, e := range p.Place.Edges {
				if groupOf[processors[e.From]] != groupOf[processors[e.To]] {
					bytes += e.Volume
				}
			}
			return bytes
		}
		bytes, step := ByLayout{leaving(r.Processors), leaving(block), leaving(roundRobin)}, level.Distance
		if i+1 < len(levels) {
			step -= levels[i+1].Distance // the level below counts these bytes too
		}
		t.Levels = append(t.Levels, LevelTraffic{level.Label, level.Distance, bytes})
		t.Cost.Placed += float64(step * bytes.Placed)
		t.Cost.Block += float64(step * bytes.Block)
		t.Cost.RoundRobin += float64(step * bytes.RoundRobin)
	}
	return t
}

// solvePlacement is [place.SolveFrom], but never worse than a default layout of ranks.
// A start takes the place of the default method's own first answer, which is mostly far
// better than either layout, so that method gets one only once it has lost to it.
func (p *Problem) solvePlacement(ctx context.Context, start []int, options solve.Options) (*place.Result, error) {
	if p.cluster == nil {
		return place.SolveFrom(ctx, p.Place, start, options)
	}
	layout, cost := p.cheapestLayout(start)
	if cmp.Or(options.Algorithm, solve.Auto) != solve.Auto {
		return place.SolveFrom(ctx, p.Place, layout, options)
	}
	first, err := place.SolveFrom(ctx, p.Place, start, options)
	if err != nil || first.Objective <= cost {
		return first, err
	}
	second, err := place.SolveFrom(ctx, p.Place, layout, options)
	if err != nil {
		return nil, err
	}
	second.Stats.Elapsed += first.Stats.Elapsed
	second.Stats.Work += first.Stats.Work
	return second, nil
}

// cheapestLayout returns the best valid one of a start and the default layouts, or else the start at +Inf.
func (p *Problem) cheapestLayout(start []int) (best []int, least float64) {
	best, least = start, math.Inf(1)
	ranks := len(p.Place.Modules)
	for _, layout := range [][]int{start, p.cluster.Block(ranks), p.cluster.RoundRobin(ranks)} {
		if layout == nil {
			continue
		}
		if cost, err := place.Check(p.Place, layout); err == nil && cost < least {
			best, least = layout, cost
		}
	}
	return best, least
}

func prepareRankfile(p *Problem, _ EmitOptions) (Emitter, error) {
	return func(w io.Writer, r *Result) error { return p.cluster.WriteRankfile(w, r.Processors) }, p.requireRanks()
}

func prepareSlurmHostfile(p *Problem, _ EmitOptions) (Emitter, error) {
	if err := p.requireRanks(); err != nil {
		return nil, err
	}
	if p.cluster.DividesHosts() {
		return nil, solve.Inputf("a SLURM_HOSTFILE chooses hosts and not cores, so it cannot keep a plan made with --hwloc; give --slots in its place, or --emit rankfile")
	}
	return func(w io.Writer, r *Result) error { return p.cluster.WriteHostfile(w, r.Processors) }, nil
}

func (p *Problem) requireRanks() error {
	if p.cluster == nil {
		return solve.Inputf("a launcher's file needs MPI traffic and real hosts; give them with --hosts or --hostfile")
	}
	for rank, module := range p.Place.Modules {
		if module.Name != strconv.Itoa(rank) {
			return solve.Inputf("a launcher's file needs ranks, and the traffic has names such as %s; number them all from 0", source.Quote(module.Name))
		}
	}
	return nil
}

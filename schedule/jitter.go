package schedule

import (
	"context"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/decimal"
	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/solve"
)

// Noise says how far task times may be from their estimates.
type Noise struct {
	// Spread, such as 0.2, is the most by which a time is shorter or longer. Each
	// task draws its own error, evenly from that range.
	Spread float64
	Runs   int
	Seed   uint64
	// Threads limits the replays that run at once. Zero means all cores.
	Threads int
}

// Makespans holds the makespan of each run under noise, the shortest first.
type Makespans []float64

// Quantile returns the makespan that a share of the runs, such as 0.95, do not exceed.
func (m Makespans) Quantile(share float64) float64 {
	return m[max(0, int(math.Ceil(min(share, 1)*float64(len(m))))-1)]
}

// Jitter replays a valid schedule with noisy task times. Every task keeps its
// processor and its turn to start there, and starts as soon as it has its turn,
// its data and room.
func Jitter(p *Problem, slots []Slot, noise Noise) (Makespans, error) {
	if !(noise.Spread >= 0 && noise.Spread <= 1) || noise.Runs < 1 {
		return nil, solve.Inputf("cannot replay %d times with a jitter of %v%%; give at least one run and at most 100%%", noise.Runs, 100*noise.Spread)
	}
	in, err := prepare(p)
	if err != nil {
		return nil, err
	}
	makespan, err := in.check(slots)
	if err != nil {
		return nil, err
	}
	// Only the times and transfers of this schedule are replayed, and none is longer than it.
	m, err := in.compileOn(func([]float64, networkSurvey) decimal.Grid {
		return decimal.Finest(makespan*float64(len(slots)+1), model.Horizon)
	})
	if err != nil {
		return nil, err
	}
	order := model.NewBuilder(m).Prioritize(m.Forward, startKeys(slots))
	where := make([]int32, len(slots))
	for v, slot := range slots {
		where[v] = int32(slot.Processor)
	}
	makespans := make(Makespans, noise.Runs)
	portfolio.Begin(context.Background(), solve.Options{Threads: noise.Threads}, 0).Each(noise.Runs, func(run int) {
		r := rng.New(noise.Seed, uint64(run))
		durations := make([]model.Time, len(slots))
		for v, q := range where {
			durations[v] = model.Time(float64(m.Duration(int32(v), q)) * (1 + float64(noise.Spread*(2*r.Float64()-1))))
		}
		makespans[run] = m.Grid.Value(m.Replay(order, where, durations))
	})
	slices.Sort(makespans)
	return makespans, nil
}

// Package modeltest makes compiled models for the tests and benchmarks of the searches.
package modeltest

import (
	"context"

	"github.com/placespan/placespan/internal/decimal"
	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
	"github.com/placespan/placespan/solve"
)

// Random returns a model with unrelated durations, some of them zero, releases,
// about three edges a task and an asymmetric network with latency.
func Random(seed uint64, tasks, processors int) *model.Model {
	r := rng.New(seed, 0)
	spec := model.Spec{Grid: new(decimal.Survey).Grid(1, model.Horizon), Inputs: graph.NewLists[model.Arc](tasks, 3*tasks)}
	for q := range processors {
		spec.Class = append(spec.Class, int32(q))
	}
	for v := range tasks {
		for range processors {
			spec.Duration = append(spec.Duration, model.Time(r.IntN(30)))
		}
		for u := v - 1 - r.IntN(10); u >= max(0, v-20); u -= 1 + r.IntN(10) {
			spec.Inputs.Append(model.NewArc(int32(u), float64(r.IntN(6))))
		}
		spec.Inputs.Close()
		spec.Order, spec.Release = append(spec.Order, int32(v)), append(spec.Release, model.Time(r.IntN(10)))
	}
	spec.Network = model.Network{
		Nearest: model.Link{Distance: 1}, Farthest: model.Link{Distance: 3, Latency: 1},
		Between: func(from, to int32) model.Link {
			if from == to {
				return model.Link{}
			}
			return model.Link{Distance: float64(1 + (from+2*to)%3), Latency: model.Time(from % 2)}
		},
	}
	return model.New(spec)
}

// Plain returns a valid schedule: the tasks in their given order, each where it finishes first.
func Plain(m *model.Model) *model.Schedule {
	b := model.NewBuilder(m)
	b.Build(m.Forward, m.Forward.Order, nil)
	return b.Schedule()
}

// InJob calls do as the only job of a search with so much work to spend.
func InJob(m *model.Model, work int64, do func(*search.Job)) {
	s := search.New(m, portfolio.Begin(context.Background(), solve.Options{}, work))
	s.Batch(1, 1, func(_ int, job *search.Job) { do(job) })
}

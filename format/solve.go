package format

import (
	"context"

	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// Validate is [schedule.Problem.Validate] or [place.Problem.Validate].
func (p *Problem) Validate() error {
	if p.Schedule != nil {
		return p.Locate(p.Schedule.Validate())
	}
	return p.Locate(p.Place.Validate())
}

// Algorithms describes the methods for this kind of problem, the default first.
func (p *Problem) Algorithms() []solve.Algorithm {
	if p.Schedule != nil {
		return schedule.Algorithms()
	}
	return place.Algorithms()
}

// Solve is [schedule.Solve] or [place.Solve].
// Ranks on hosts never cost more than in the block or the round-robin layout, where those are valid.
// The answer for a Kubernetes cluster is one that its patches can enforce.
func (p *Problem) Solve(ctx context.Context, options solve.Options) (*Result, error) {
	return p.SolveFrom(ctx, nil, options)
}

// SolveFrom is [Problem.Solve] from an earlier answer, which may be nil. If that is valid, the result is never worse.
func (p *Problem) SolveFrom(ctx context.Context, start *Result, options solve.Options) (*Result, error) {
	if start == nil {
		start = &Result{}
	}
	if p.Schedule != nil {
		found, err := schedule.SolveFrom(ctx, p.Schedule, start.Slots, options)
		if err != nil {
			return nil, p.Locate(err)
		}
		return &Result{Outcome: found.Outcome, Slots: found.Slots}, nil
	}
	solvePlacement := p.solvePlacement
	if p.kube != nil {
		solvePlacement = p.kube.Solve
	}
	found, err := solvePlacement(ctx, start.Processors, options)
	if err != nil {
		return nil, p.Locate(err)
	}
	return &Result{Outcome: found.Outcome, Processors: found.Processors, Replan: found.Replan}, nil
}

// Check is [schedule.Check] or [place.Check].
func (p *Problem) Check(r *Result) (objective float64, err error) {
	if p.Schedule != nil {
		objective, err = schedule.Check(p.Schedule, r.Slots)
	} else {
		objective, err = place.Check(p.Place, r.Processors)
	}
	return objective, p.Locate(err)
}

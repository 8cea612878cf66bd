package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

func placeCommand() *cobra.Command {
	return searchCommand(&cobra.Command{
		Use:   "place PROBLEM",
		Short: "Decide where each module runs, at the lowest cost within capacities",
		Long: `Decide where each module runs, at the lowest cost within capacities.

` + searchHelp,
		Example: `  placespan place examples/web-shop.yaml
  placespan place examples/halo.graph --on tree:2x2:10,1 --balance 5% --json`,
		Args: operands("PROBLEM"),
	}, &placement)
}

var placement = kind{
	command:    "place",
	items:      solve.Modules,
	algorithms: place.Algorithms,
	entries: func(p *format.Problem) (replicas int) {
		for i := range p.Place.Modules {
			replicas += max(1, p.Place.Modules[i].Replicas)
		}
		return replicas
	},
	processors: func(p *format.Problem) int { return len(p.Place.Platform.Processors) },
	validate:   func(p *format.Problem) error { return p.Place.Validate() },
	solve: func(ctx context.Context, p *format.Problem, start *format.Result, options solve.Options) (*format.Result, error) {
		found, err := place.SolveFrom(ctx, p.Place, start.Processors, options)
		if err != nil {
			return nil, err
		}
		return &format.Result{Outcome: found.Outcome, Processors: found.Processors}, nil
	},
	check: func(p *format.Problem, r *format.Result) (float64, error) { return place.Check(p.Place, r.Processors) },
}

package cli

import (
	"github.com/spf13/cobra"

	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

func placeCommand() *cobra.Command {
	return searchCommand(&cobra.Command{
		Use:   "place PROBLEM...",
		Short: "Decide where each module runs, at the lowest cost within capacities",
		Long: `Decide where each module runs, at the lowest cost within capacities.

` + searchHelp,
		Example: `  placespan place examples/web-shop.yaml
  placespan place examples/replan.yaml --emit moves
  placespan place examples/halo.graph --on tree:2x2:10,1 --balance 5% --json
  placespan place examples/ranks.csv --hosts n01,n02 --slots 4 --emit rankfile`,
		Args: operands("PROBLEM"),
	}, &placement, &emitting{of: solve.Modules})
}

var placement = kind{
	command:    "place",
	items:      solve.Modules,
	algorithms: place.Algorithms,
}

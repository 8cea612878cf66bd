package schedule

import (
	"cmp"
	"maps"
	"slices"

	"github.com/placespan/placespan/internal/suggest"
	"github.com/placespan/placespan/schedule/internal/auto"
	"github.com/placespan/placespan/schedule/internal/search"
	"github.com/placespan/placespan/solve"
)

// method runs a search, and leaves a schedule and a bound in it.
type method func(*search.Search) error

var methods = map[string]method{
	solve.Auto: auto.Solve,
}

// Algorithms returns the names that [solve.Options].Algorithm accepts.
func Algorithms() []string { return slices.Sorted(maps.Keys(methods)) }

func configure(options solve.Options) (method, error) {
	name := cmp.Or(options.Algorithm, solve.Auto)
	chosen, known := methods[name]
	switch {
	case !known:
		return nil, solve.Inputf("unknown scheduling algorithm %q%s", name, suggest.Hint(name, maps.Keys(methods)))
	case len(options.Params) > 0:
		return nil, solve.Inputf("%s has no parameters; drop %q", name, slices.Min(slices.Collect(maps.Keys(options.Params))))
	case options.Evaluations > 0:
		return nil, solve.Inputf("%s does not count evaluations; give an effort or a time limit", name)
	}
	return chosen, nil
}

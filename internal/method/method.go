// Package method picks a search by name and reads its parameters. A method
// declares each parameter once, by reading it, and that also documents it.
package method

import (
	"cmp"
	"slices"

	"github.com/placespan/placespan/internal/suggest"
	"github.com/placespan/placespan/solve"
)

// Method is one entry of a table. S is whatever runs the search.
type Method[S any] struct {
	Name, About string
	Budget      solve.Budget
	// Configure reads every parameter, whatever the values of the others.
	Configure func(*Params) S
}

// Fixed configures a method that has no parameters.
func Fixed[S any](search S) func(*Params) S { return func(*Params) S { return search } }

// Table lists the methods for one kind of problem.
type Table[S any] []Method[S]

// Choose validates the options, and returns the search that they ask for.
func (t Table[S]) Choose(options solve.Options) (search S, err error) {
	if err := options.Validate(); err != nil {
		return search, err
	}
	name := cmp.Or(options.Algorithm, solve.Auto)
	i := slices.IndexFunc(t, func(m Method[S]) bool { return m.Name == name })
	switch {
	case i < 0:
		return search, solve.Inputf("unknown algorithm %q%s", name, suggest.Hint(name, t.names))
	case options.Evaluations > 0 && t[i].Budget == solve.SpendsWork:
		return search, solve.Inputf("algorithm %q does not count evaluations; give an effort or a time limit", name)
	}
	params := Params{algorithm: name, given: options.Params}
	search = t[i].Configure(&params)
	return search, params.err()
}

func (t Table[S]) names(yield func(string) bool) {
	for _, m := range t {
		if !yield(m.Name) {
			return
		}
	}
}

// Describe returns the methods with their parameters, in the table's order.
func (t Table[S]) Describe() []solve.Algorithm {
	algorithms := make([]solve.Algorithm, len(t))
	for i, m := range t {
		var params Params
		m.Configure(&params)
		algorithms[i] = solve.Algorithm{Name: m.Name, About: m.About, Budget: m.Budget, Parameters: params.declared}
	}
	return algorithms
}

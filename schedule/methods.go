package schedule

import (
	"github.com/placespan/placespan/internal/method"
	"github.com/placespan/placespan/schedule/internal/auto"
	"github.com/placespan/placespan/schedule/internal/search"
	"github.com/placespan/placespan/solve"
)

var methods = method.Table[search.Method]{
	{Name: solve.Auto, About: "the best we have: a portfolio of searches, with a proof where it can", Configure: method.Fixed[search.Method](auto.Solve)},
}

// Algorithms describes the methods that [solve.Options] can name, the default first.
func Algorithms() []solve.Algorithm { return methods.Describe() }

package place

import (
	"github.com/placespan/placespan/internal/method"
	"github.com/placespan/placespan/solve"
)

var methods = method.Table[func(*search)]{
	{Name: solve.Auto, About: "the best we have: an annealer under a population, with a proof where it can", Configure: method.Fixed(auto)},
}

// Algorithms describes the methods that [solve.Options] can name, the default first.
func Algorithms() []solve.Algorithm { return methods.Describe() }

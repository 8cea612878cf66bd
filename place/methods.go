package place

import (
	"github.com/placespan/placespan/internal/method"
	"github.com/placespan/placespan/solve"
)

// algorithm spends the budget of a search, which is timed if it ends at a deadline.
type algorithm = func(s *search, timed bool)

var methods = method.Table[algorithm]{
	{Name: solve.Auto, About: "the best we have: an annealer under a population, with a proof where it can", Configure: method.Fixed(defaultMethod)},
	{Name: "exact", About: "branch and bound, which proves the answer to a small problem optimal", Configure: method.Fixed(exactMethod)},
	{Name: "ga", Budget: solve.SpendsEvaluations, Configure: configureGenetic,
		About: "the genetic algorithm of Yin et al., on binary strings"},
	{Name: "qlearning", Budget: solve.SpendsEvaluations, Configure: configureLearning,
		About: "the Q-learning of Yin et al., which places one module after another"},
	{Name: "greedy", Budget: solve.SpendsNothing, Configure: method.Fixed(greedy),
		About: "the largest module first, each where it adds least cost"},
	{Name: "random", Budget: solve.SpendsEvaluations, Configure: method.Fixed(randomSearch),
		About: "the best of many random placements"},
}

func defaultMethod(s *search, _ bool) {
	s.boundCuts()
	s.sharpen(auto)
}

func exactMethod(s *search, _ bool) { s.sharpen(prove) }

// Algorithms describes the methods that [solve.Options] can name, the default first.
func Algorithms() []solve.Algorithm { return methods.Describe() }

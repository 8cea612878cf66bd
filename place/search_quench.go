package place

import (
	"context"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/anneal"
	"github.com/placespan/placespan/place/internal/fleet"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/solve"
)

// quenchWork is little enough to be part of the first construction, inside the leeway of a deadline.
const quenchWork = 2e7

// quench runs a short fleet search where the budget pays for no longer one. Greed
// alone, replica by replica, keeps hardly any traffic local and pays for too many processors.
func (s *search) quench(state *model.State) {
	if state.BestCost() == model.NoCost || s.run.Work()*s.run.Left() >= quenchWork || !fleet.Suits(s.safe, quenchWork) {
		return
	}
	random := s.run.Rand()
	run := portfolio.Begin(context.Background(), solve.Options{Seed: random.Uint64(), Threads: s.run.Threads()}, quenchWork)
	answer := fleet.Anneal(run, 1, s.safe, state.Best().At, anneal.Goal{Value: s.cost.Value})
	s.accept(answer)
	state.Assign(answer.At)
}

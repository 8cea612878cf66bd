// Package auto is the default search: a first schedule, a bound, and then a
// portfolio of searches whose budget goes to whichever is winning.
package auto

import (
	"github.com/placespan/placespan/schedule/internal/bound"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
)

// preparationShare is the most of the budget that one step before the search may take.
const preparationShare = 0.15

// Solve runs the search.
func Solve(s *search.Search) error {
	construct(s)
	affordable := func(work int) bool {
		return !s.Proven(s.Best.Makespan) && float64(work) <= max(search.Trifle, preparationShare*s.Run.Work())
	}
	// A graph as sparse as a tree has few needless edges, if any.
	if m := s.Model; m.Edges() > m.Tasks && affordable(m.Tasks*m.Edges()) {
		s.Model = m.Reduced()
	}
	p := newPortfolio(s)
	if affordable(bound.Work(s.Model)) {
		windows := bound.Full(s.Model)
		s.Raise(windows.Bound)
		p.windows = &windows
	}
	if s.Open() {
		p.run()
	}
	return nil
}

// construct offers the start, HEFT's schedule in both directions and the quick bound.
func construct(s *search.Search) {
	m := s.Model
	directions := []*model.Direction{m.Forward, m.Backward}
	schedules := make([]*model.Schedule, len(directions))
	var quick model.Time
	s.Run.Each(len(directions)+1, func(i int) {
		if i == len(directions) {
			quick = bound.Quick(m)
			return
		}
		d, b := directions[i], model.NewBuilder(m)
		b.Build(d, b.ByFallingPriority(d, d.Ranks()), nil)
		schedules[i] = b.Schedule()
	})
	s.Raise(quick)
	if s.Start != nil {
		s.Offer(s.Start)
	}
	for _, schedule := range schedules {
		s.Offer(schedule)
	}
}

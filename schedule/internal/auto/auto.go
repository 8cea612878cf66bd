// Package auto is the default search: a first schedule, a bound, and then a
// portfolio of searches whose budget goes to whichever is winning.
package auto

import (
	"github.com/placespan/placespan/schedule/internal/bound"
	"github.com/placespan/placespan/schedule/internal/exact"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
	"github.com/placespan/placespan/solve"
)

// preparationShare is the most of the budget that one step before the search may take.
const preparationShare = 0.15

// Solve runs the search.
func Solve(s *search.Search) error {
	construct(s)
	affordable := func(work int) bool {
		return !s.Proven(s.Best.Makespan) && float64(work) <= max(search.Trifle, preparationShare*s.Run.Work())
	}
	confine(s)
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

// Exact runs the exact search alone, from the first schedule.
func Exact(s *search.Search) error {
	if m := s.Model; !exact.Suits(m) {
		return solve.Inputf("the exact search takes up to %d tasks and %[1]d processors, with amounts of at most 15 digits, "+
			"and this problem has %d and %d; use -a auto", exact.Largest, m.Tasks, m.Processors)
	}
	construct(s)
	s.Model = s.Model.Reduced()
	p, windows := newPortfolio(s), bound.Full(s.Model)
	s.Raise(windows.Bound)
	p.windows = &windows
	// The provers share their schedules between episodes.
	const episode = 0.02
	for prove := p.prove(); s.Open(); {
		prove(episode)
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

// Package auto is the default search.
package auto

import (
	"github.com/placespan/placespan/schedule/internal/bound"
	"github.com/placespan/placespan/schedule/internal/list"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
	"github.com/placespan/placespan/schedule/internal/tabu"
)

// Solve runs the search.
func Solve(s *search.Search) error {
	m := s.Model
	var firsts [2]*model.Schedule
	s.Run.Each(len(firsts), func(i int) {
		d, b := []*model.Direction{m.Forward, m.Backward}[i], model.NewBuilder(m)
		b.Build(d, b.ByFallingPriority(d, d.Ranks()), nil)
		firsts[i] = b.Schedule()
	})
	s.Offer(firsts[0])
	s.Offer(firsts[1])
	s.Raise(bound.Quick(m))
	for s.Open() {
		s.Batch(s.Run.Width(), 0.2, func(_ int, job *search.Job) {
			if !tabu.Suits(m) {
				list.New(m).Improve(job, s.Best, 1)
				return
			}
			list.New(m).Improve(job, s.Best, 0.4)
			tabu.New(m).Improve(job, job.Best, 1)
		})
	}
	return nil
}

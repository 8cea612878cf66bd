package baseline

import (
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
)

// Random keeps the best of many schedules, each with a random order and random processors.
func Random(s *search.Search) error {
	s.RaiseCheaply()
	m := s.Model
	s.Batch(s.Run.Width(), 1, func(index int, job *search.Job) {
		b, where, keys := model.NewBuilder(m), make([]int32, m.Tasks), make([]int64, m.Tasks)
		// One schedule is made whatever the budget.
		for first := index == 0; job.Evaluate(b.Work) || first; first = false {
			b.Work = 4 * m.Tasks
			m.Allocate(where, nil, &job.Rand)
			for v := range keys {
				keys[v] = int64(job.Rand.Uint64() >> 2)
			}
			b.Build(m.Forward, b.Prioritize(m.Forward, keys), where)
			job.Record(m.Forward, b.Where, b.Finish, b.Makespan)
		}
	})
	return nil
}

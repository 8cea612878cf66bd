package auto

import (
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
)

// confine builds schedules on compact parts of the platform, from the smallest that could do the
// work in time. HEFT takes any processor that helps the task in hand, though all later tasks
// may then wait for data from afar.
func confine(s *search.Search) {
	const share, growth = 0.3, 1.5
	m := s.Model
	if m.Shared() || m.Pinned() || m.Network.Farthest == (model.Link{}) {
		return
	}
	var work float64
	for _, shortest := range m.Shortest {
		work += float64(shortest)
	}
	directions := []*model.Direction{m.Forward, m.Backward}
	least := int(work/float64(max(1, s.Best.Makespan))) + 1
	if !s.Open() || float64(least)*growth > float64(m.Processors) {
		return
	}
	s.Batch(len(directions), share, func(i int, job *search.Job) {
		d, b := directions[i], model.NewBuilder(m)
		order := b.ByFallingPriority(d, d.Ranks())
		// It goes on until two sizes in a row have not helped.
		for size, misses := least, 0; size < min(m.Processors, m.Tasks) && misses < 2; size = int(float64(size)*growth) + 1 {
			b.Confine(size)
			b.Reset(d)
			for _, v := range order {
				b.Commit(v, b.Best(v))
				if !job.Charge(b) {
					return
				}
			}
			if misses++; job.Record(d, b.Where, b.Finish, b.Makespan) {
				misses = 0
			}
		}
	})
}

package genetic

import (
	"slices"

	"github.com/placespan/placespan/internal/method"
	"github.com/placespan/placespan/schedule/internal/search"
)

// islands are populations that evolve apart, and now and then send their best round a ring.
type islands struct {
	operators
	count, size, interval, migrants, elites int
}

// ConfigureIsland reads the parameters of the island model.
func ConfigureIsland(p *method.Params) search.Method {
	i := islands{
		count:     p.Int("islands", 4, 1, 1024, "populations, which run in parallel"),
		size:      p.Int("population", 16, 2, 100_000, "individuals on each island"),
		interval:  p.Int("interval", 10, 1, 1e9, "generations between migrations"),
		migrants:  p.Int("migrants", 1, 0, 100_000, "best individuals that replace the worst of the next island"),
		elites:    p.Int("elites", 1, 0, 100_000, "best individuals that survive a generation unchanged"),
		operators: readOperators(p),
	}
	if i.elites >= i.size || 2*i.migrants > i.size {
		p.Refuse("a population of %d is too small for %d elites and %d migrants; make it larger", i.size, i.elites, i.migrants)
	}
	return i.solve
}

func (i islands) solve(s *search.Search) error {
	w, err := newWorld(s, i.operators, i.count*i.size, i.count)
	if err != nil {
		return err
	}
	everyone := make([]int, i.size)
	for k := range everyone {
		everyone[k] = k
	}
	for s.Open() {
		w.inParallel(func(island int, b *breeder, job *search.Job) {
			i.evolve(b, job, w.current[island*i.size:][:i.size], w.next[island*i.size:][:i.size], everyone)
		})
		for island := range i.count {
			last := (island+1)%i.count*i.size + i.size - 1
			for k := range i.migrants {
				w.current[last-k].set(&w.current[island*i.size+k])
			}
		}
	}
	return nil
}

// evolve runs one island up to its next migration, and leaves it sorted, the best first.
func (i islands) evolve(b *breeder, job *search.Job, current, next []individual, everyone []int) {
	slices.SortStableFunc(current, byMakespan)
	for range i.interval {
		for k := i.elites; k < i.size; k++ {
			if !b.breed(job, &next[k], current, everyone) {
				return
			}
		}
		for k := i.elites; k < i.size; k++ {
			current[k], next[k] = next[k], current[k]
		}
		slices.SortStableFunc(current, byMakespan)
	}
}

package auto

import (
	"math"

	"github.com/placespan/placespan/schedule/internal/evolve"
	"github.com/placespan/placespan/schedule/internal/exact"
	"github.com/placespan/placespan/schedule/internal/list"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
	"github.com/placespan/placespan/schedule/internal/soft"
	"github.com/placespan/placespan/schedule/internal/tabu"
	"github.com/placespan/placespan/schedule/internal/window"
)

// worker keeps one logical thread's searches, each made when it is first needed.
type worker struct {
	list   *list.Search
	tabu   *tabu.Search
	soft   *soft.Search
	evolve *evolve.Search
	// last is what its last episode came to.
	last *model.Schedule
}

// arms returns the searches that suit the model and the budget. Their lengths
// are reckoned in passes, each about the work of building one schedule.
func (p *portfolio) arms() []*arm {
	m := p.Model
	pass := float64(60*m.Tasks + 6*m.Edges())
	passes := p.Run.Work() / float64(len(p.workers)) / pass
	share := func(count, limit float64) float64 { return min(limit, count/passes) }

	arms := []*arm{{episode: p.polish, shortest: share(100, 0.25), longest: 0.05, weight: 1, floor: 0.5}}
	if tabu.Suits(m) {
		arms = append(arms, &arm{episode: p.walk, shortest: share(1000, 0.1), longest: 0.1, weight: 3, floor: 3})
	}
	if tabu.Suits(m) && passes > 10_000 {
		arms = append(arms, &arm{episode: p.restart, shortest: share(1000, 0.05), longest: 0.05, weight: 1, floor: 0.2, turn: 0.015})
	}
	if p.windows != nil && soft.Suits(m) && tabu.Suits(m) && passes > 1000 {
		arms = append(arms, &arm{episode: p.soften, shortest: share(6000, 0.3), longest: 0.3, weight: 1, floor: 0.3, turn: 0.01},
			&arm{episode: p.squeeze, shortest: share(6000, 0.05), longest: 0.08, weight: 2, floor: 0.7, turn: 0.012})
	}
	if window.Suits(m) && passes > 10 {
		arms = append(arms, &arm{episode: p.sweep, shortest: share(150, 0.4), longest: 0.2, weight: 4, floor: 1})
	}
	if m.Shared() && passes > 3000 {
		arms = append(arms, &arm{episode: p.breed(passes), shortest: share(500, 0.05), longest: 0.05, weight: heaviest, floor: heaviest})
	}
	if p.windows != nil && exact.Suits(m) {
		arms = append(arms, &arm{episode: p.prove(), shortest: share(100, 0.05), longest: 0.1, weight: 1, floor: 0.4})
	}
	return arms
}

// The parts of an episode that come before its tabu search.
const listShare, softShare = 0.4, 0.75

// improve runs the list search and then, where it suits, the tabu search.
func (p *portfolio) improve(w *worker, job *search.Job, start *model.Schedule) {
	if w.list == nil {
		w.list = list.New(p.Model)
	}
	if !tabu.Suits(p.Model) {
		w.list.Improve(job, start, 1)
		return
	}
	w.list.Improve(job, start, listShare)
	p.repair(w, job, job.Best)
}

func (p *portfolio) repair(w *worker, job *search.Job, start *model.Schedule) {
	if w.tabu == nil {
		w.tabu = tabu.New(p.Model)
	}
	w.tabu.Improve(job, start)
}

// polish goes on from where each worker stands.
func (p *portfolio) polish(share float64) model.Time {
	return p.onWorkers(share, func(w *worker, job *search.Job) { p.improve(w, job, p.startOf(w)) })
}

// walk is the tabu search alone, which on tight problems needs long undisturbed runs.
func (p *portfolio) walk(share float64) model.Time {
	return p.onWorkers(share, func(w *worker, job *search.Job) { p.repair(w, job, p.startOf(w)) })
}

// restart begins anew, from ranks shaken by up to a half.
func (p *portfolio) restart(share float64) model.Time {
	return p.onWorkers(share, func(w *worker, job *search.Job) {
		d, b := p.Model.Forward, model.NewBuilder(p.Model)
		if job.Rand.Chance(0.5) {
			d = d.Opposite
		}
		ranks := d.Ranks()
		for v := range ranks {
			ranks[v] *= 2 + job.Rand.Float64()
		}
		b.Build(d, b.ByFallingPriority(d, ranks), nil)
		p.improve(w, job, b.Schedule())
	})
}

// soften anneals with violations allowed, aiming at the bound, and repairs the result.
func (p *portfolio) soften(share float64) model.Time {
	if float64(p.Best.Makespan) < farBehind*float64(p.Bound) {
		return p.polish(share / 4)
	}
	return p.onWorkers(share, func(w *worker, job *search.Job) {
		p.repair(w, job, p.softOf(w).Anneal(job, p.Bound, softShare))
	})
}

// squeeze presses each worker's schedule some of the way from the best to the
// bound, now and then all of it, and repairs the result.
func (p *portfolio) squeeze(share float64) model.Time {
	const hardest, overshoot = 0.15, 1.3
	return p.onWorkers(share, func(w *worker, job *search.Job) {
		below := job.Below(p.Best.Makespan)
		way := min(float64(below-p.Bound), hardest*float64(below))
		horizon := below - model.Time(way*min(1, overshoot*job.Rand.Float64()))
		p.repair(w, job, p.softOf(w).Squeeze(job, p.startOf(w), horizon, softShare))
	})
}

func (p *portfolio) softOf(w *worker) *soft.Search {
	if w.soft == nil {
		w.soft = soft.New(p.Model, *p.windows)
	}
	return w.soft
}

// sweep improves the best schedule window by window.
func (p *portfolio) sweep(share float64) model.Time {
	result := window.Sweep(p.Search, share)
	p.Offer(result)
	return result.Makespan
}

// breed gives each worker a population as large as the budget can bring to ripeness.
func (p *portfolio) breed(passes float64) func(share float64) model.Time {
	size := int(min(max(0.4*math.Sqrt(passes), 16), 500))
	return func(share float64) model.Time {
		age := 1 - p.Run.Left()
		return p.onWorkers(share, func(w *worker, job *search.Job) {
			if w.evolve == nil {
				w.evolve = evolve.New(p.Model, size)
			}
			w.evolve.Evolve(job, age, age+share)
		})
	}
}

// prove runs one exact search with each strategy.
func (p *portfolio) prove() func(share float64) model.Time {
	var provers []*exact.Search
	return func(share float64) model.Time {
		if provers == nil {
			for _, strategy := range []exact.Strategy{exact.ByFailures, exact.ByWeight} {
				provers = append(provers, exact.New(p.Model, *p.windows, strategy))
			}
			p.Raise(provers[0].Shave(p.Bound, p.Best.Makespan))
		}
		known, bounds := p.Best.Makespan, make([]model.Time, len(provers))
		for i := range p.Batch(len(provers), share, func(i int, job *search.Job) { bounds[i] = provers[i].Explore(job, known) }) {
			p.Raise(bounds[i])
		}
		return p.Best.Makespan
	}
}

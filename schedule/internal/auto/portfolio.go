package auto

import (
	"cmp"
	"slices"

	"github.com/placespan/placespan/schedule/internal/bound"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
)

// portfolio runs episodes of several searches, each in proportion to its weight.
type portfolio struct {
	*search.Search
	// windows is nil if the full bound was too dear.
	windows *bound.Windows
	workers []worker
	// leeway is how far behind the best a worker may stay. It shrinks with the gap and the budget.
	leeway float64
}

// arm is one search of the portfolio.
type arm struct {
	// episode spends a share of the budget, and returns the best makespan that it came to by itself.
	episode func(share float64) model.Time
	// Episodes begin at the shortest share and grow to the longest.
	shortest, longest float64
	// The weight follows success, but never falls below the floor.
	weight, floor float64
	// The arm with the lowest turn goes next. Each episode adds its share, divided by the weight.
	turn, spent float64
}

const (
	heaviest = 8
	// farBehind is how much longer than the best a schedule is when its search is clearly the wrong one.
	farBehind = 1.03
	// widestLeeway is a share of the best makespan.
	widestLeeway = 0.04
)

func newPortfolio(s *search.Search) *portfolio {
	return &portfolio{Search: s, workers: make([]worker, s.Run.Width())}
}

func (p *portfolio) run() {
	arms := p.arms()
	for p.Open() {
		next := slices.MinFunc(arms, func(a, b *arm) int { return cmp.Compare(a.turn, b.turn) })
		share, best := next.share(), p.Best.Makespan
		if left := p.Run.Left(); left < 1.5*share {
			share = left
		}
		next.reweigh(next.episode(share), best)
		next.turn, next.spent = next.turn+share/next.weight, next.spent+share
	}
}

func (a *arm) share() float64 { return max(a.shortest, min(a.longest, a.spent)) }

func (a *arm) reweigh(found, best model.Time) {
	switch {
	case float64(found)*farBehind < float64(best):
		a.weight = heaviest
	case found < best:
		a.weight = min(heaviest, 1.5*a.weight)
	case float64(found) > farBehind*float64(best):
		a.weight = max(a.floor, a.weight/2)
	default:
		a.weight = max(a.floor, 0.8*a.weight)
	}
}

// onWorkers runs an episode on every worker, and returns the best makespan among them.
func (p *portfolio) onWorkers(share float64, do func(w *worker, job *search.Job)) model.Time {
	best := model.Never
	p.leeway = p.Run.Left() * min(widestLeeway*float64(p.Best.Makespan), 1.5*float64(p.Best.Makespan-p.Bound))
	for i, job := range p.Batch(len(p.workers), share, func(i int, job *search.Job) { do(&p.workers[i], job) }) {
		best, p.workers[i].last = min(best, job.Best.Makespan), job.Best
	}
	return best
}

// startOf lets a worker go on from its own last schedule while that is near the
// best, since a new one is seldom better before it has been polished.
func (p *portfolio) startOf(w *worker) *model.Schedule {
	if w.last == nil || float64(w.last.Makespan-p.Best.Makespan) > p.leeway {
		return p.Best
	}
	return w.last
}

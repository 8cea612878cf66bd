// Package window improves a large schedule a stretch at a time, for processors
// that run one task at a time.
//
// A search that times the whole schedule for each move gets nowhere on tens of
// thousands of tasks. Here, some tasks that are neighbours in time become a small
// problem of their own, in which all that comes before and after them is fixed.
// The tabu search shortens the longest path through them, and the gains of the
// windows add up.
package window

import (
	"context"
	"slices"

	"github.com/placespan/placespan/internal/keysort"
	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
	"github.com/placespan/placespan/schedule/internal/tabu"
	"github.com/placespan/placespan/solve"
)

const (
	// A window holds tasksPerProcessor for each processor, within these limits.
	tasksPerProcessor, leastTasks, mostTasks = 20, 200, 2000
	// maxProcessors keeps a window's table of links small.
	maxProcessors = 256
	// A window gets work for about this many schedules of its tasks. Many short sweeps beat few long ones.
	fewestPasses, mostPasses = 60, 250
)

func size(m *model.Model) int { return min(max(leastTasks, tasksPerProcessor*m.Processors), mostTasks) }

// Suits reports whether a model can be cut into windows, and is large enough to need it.
func Suits(m *model.Model) bool {
	const fewestWindows = 5
	return !m.Shared() && m.Islands == nil && m.Processors <= maxProcessors && m.Tasks >= fewestWindows*size(m)
}

// Sweep spends a share of a search's budget on the windows of its best schedule,
// each job on a part of it, and returns the outcome.
func Sweep(s *search.Search, share float64) *model.Schedule {
	m, start, jobs := s.Model, s.Best, s.Run.Width()
	order, where := slices.Clone(m.Forward.Order), slices.Clone(start.Where)
	new(keysort.Sorter).Sort(order, start.Start)
	perTask := s.Run.Work() * share / float64(m.Tasks)
	parts := make([]*part, jobs)
	counted := s.Batch(jobs, share, func(i int, job *search.Job) {
		parts[i] = newPart(m, start, order, i*m.Tasks/jobs, (i+1)*m.Tasks/jobs)
		for job.Spend(workPerTask * m.Tasks / 4) {
			parts[i].sweep(job, perTask)
		}
	})
	for _, p := range parts[:len(counted)] {
		for i, v := range p.order {
			order[p.first+i], where[v] = v, p.where[v]
		}
	}
	finish, result := make([]model.Time, m.Tasks), m.NewSchedule()
	m.Forward.Export(result, where, finish, m.Forward.Replay(order, where, finish, make([]model.Time, m.Processors)))
	return result
}

// workPerTask is about what one task costs in one schedule of a window.
const workPerTask = 100

// part is one job's stretch of the order. The tasks outside it keep their times,
// those after it against the end of the schedule, so that the parts' gains add up.
type part struct {
	model *model.Model
	// order holds its tasks, which begin at position first of the whole order.
	order []int32
	first int

	where []int32
	// finish is each task's earliest finish, and rest the longest path from its start to the end.
	finish, rest []model.Time
	// opens is when each processor has done the tasks before the part, and closes is the rest of those after it.
	opens, closes []model.Time
	cutter
}

func newPart(m *model.Model, start *model.Schedule, order []int32, first, end int) *part {
	p := &part{
		model: m, order: slices.Clone(order[first:end]), first: first, where: slices.Clone(start.Where),
		finish: make([]model.Time, m.Tasks), rest: make([]model.Time, m.Tasks),
		opens: make([]model.Time, m.Processors), closes: make([]model.Time, m.Processors),
		cutter: cutter{number: make([]int32, m.Tasks)},
	}
	m.Forward.Finishes(start, p.finish)
	m.Backward.Finishes(start, p.rest)
	for i, v := range order {
		switch q := p.where[v]; {
		case m.Duration(v, q) == 0:
		case i < first:
			p.opens[q] = p.finish[v]
		case i >= end:
			p.closes[q] = max(p.closes[q], p.rest[v])
		}
	}
	return p
}

// sweep improves the part window by window, while the job's allowance lasts.
func (p *part) sweep(job *search.Job, perTask float64) {
	m, width := p.model, size(p.model)
	// Each sweep cuts elsewhere, so that no border stays.
	cuts := []int{0}
	for cut := width/2 + job.Rand.IntN(width); cut < len(p.order)-width/2; cut += width {
		cuts = append(cuts, cut)
	}
	cuts = append(cuts, len(p.order))

	closes := make([][]model.Time, len(cuts))
	closes[len(cuts)-1] = p.closes
	for w := len(cuts) - 2; w > 0; w-- {
		closes[w] = slices.Clone(closes[w+1])
		m.Backward.Extend(p.order[cuts[w]:cuts[w+1]], p.where, p.rest, closes[w])
	}
	opens := slices.Clone(p.opens)
	// With work for only some of the windows, it begins at a random one.
	first := job.Rand.IntN(1 + int(float64(len(cuts)-1)*max(0, 1-perTask/(fewestPasses*workPerTask))))
	m.Forward.Extend(p.order[:cuts[first]], p.where, p.finish, opens)
	for w := first; w < len(cuts)-1; w++ {
		tasks := p.order[cuts[w]:cuts[w+1]]
		work := float64(len(tasks)) * min(max(perTask, fewestPasses*workPerTask), mostPasses*workPerTask)
		if !job.Spend(p.improve(job, tasks, opens, closes[w+1], min(work, maxWork))) {
			return
		}
		m.Forward.Extend(tasks, p.where, p.finish, opens)
	}
}

// maxWork keeps one window, which looks at no clock, within about 30 ms.
const maxWork = 3e7

// improve reorders and moves the tasks of one window, and returns the work that it did.
func (p *part) improve(job *search.Job, tasks []int32, opens, closes []model.Time, work float64) int {
	small, start := p.cut(tasks, opens, closes)
	run := portfolio.Begin(context.Background(), solve.Options{Seed: job.Rand.Uint64(), Threads: 1}, int64(work))
	s := search.New(small, run)
	s.Offer(start)
	s.Batch(1, 1, func(_ int, job *search.Job) { tabu.New(small).Improve(job, start) })
	p.paste(tasks, small, s.Best)
	return int(work) + 10*workPerTask*small.Tasks
}

// Package multilevel maps large graphs onto processors.
//
// It works down the platform's hierarchy tier by tier; a mesh or any other
// network is one tier. Each task there is coarsened, split by recursive bisection,
// and refined on the way back by annealing the borders between its parts.
//
// It sees edges, distances, capacities and allowed processors, and nothing else
// of a model. A module's replicas all go to one processor.
package multilevel

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/domain"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// maxResources keeps a sum of loads over all resources inside an int64.
	maxResources = 16
	// Fewer modules on fewer processors are better annealed from the start.
	leastSize = 128
	// Jobs share their answers if each has the budget for sharedRounds first answers.
	sharedRounds = 8
	// A task gets no more jobs than can each afford leastRounds first answers.
	leastRounds = 3
)

// Suits reports whether the model is a graph that capacities spread over the processors, and either is large.
func Suits(m *model.Model) bool {
	return max(m.Modules(), m.Processors) >= leastSize && m.Processors > 1 && m.Weights(0) != nil && 0 < m.Resources && m.Resources <= maxResources
}

// Mapper maps one model.
type Mapper struct {
	model *model.Model
	run   *portfolio.Run
	supply
	confinement *confinement
	top         *task
	// best is the top task's pool.
	best pool
	// tiers describes the first placement.
	tiers []tier
}

// tier is what one level of the hierarchy added to the cost, and the share of the budget that it took.
type tier struct{ cost, spent float64 }

// New returns a mapper for a model that it suits.
func New(m *model.Model, root *domain.Group, run *portfolio.Run) *Mapper {
	g, modules := readGraph(m)
	mapper := &Mapper{model: m, run: run, supply: readLoads(m, g, modules), confinement: readAllowed(m, root)}
	mapper.top = mapper.newTask(g, modules, root)
	mapper.top.helpers = run
	return mapper
}

// Crowded reports whether processors at unequal distances hold so few modules
// each that only swaps, which the mapper does not make, can refine its answer.
func (m *Mapper) Crowded() bool {
	return !m.top.layout.IsEven() && m.top.perPart(m.top.Graph) < looseVertices
}

// First returns a processor for each module, whatever the budget. Capacities hold
// unless they are too tight for the mapper to pack.
func (m *Mapper) First() []int32 {
	return m.descend(func(_ int, tasks []*task) []pool {
		left, pools := m.run.Left(), make([]pool, len(tasks))
		m.run.Batch(len(tasks), 0, func(i int, meter *portfolio.Meter) { pools[i] = tasks[i].start(meter) })
		measured := tier{spent: left - m.run.Left()}
		for i, t := range tasks {
			if t.solved {
				continue
			}
			distance := m.model.Distance(int(t.group.Parts[0].Processors[0]), int(t.group.Parts[1].Processors[0]))
			measured.cost += float64(float64(pools[i][0].Cost) * float64(max(distance, 1)))
		}
		if m.tiers = append(m.tiers, measured); tasks[0] == m.top {
			m.best = pools[0]
		}
		return pools
	})
}

// Improve follows [Mapper.First], and spends a share of the budget on another
// placement. It returns nil if that is too little.
func (m *Mapper) Improve(share float64) []int32 {
	share = min(share, m.run.Left())
	var needed float64
	for _, t := range m.tiers {
		needed += t.spent
	}
	if share <= 2*needed {
		return nil
	}
	end := m.run.Left() - share
	m.top.helpers = nil
	return m.descend(func(depth int, tasks []*task) []pool {
		known := min(depth, len(m.tiers)-1)
		share := m.shareOf(known, m.run.Left()-end)
		if depth == 0 {
			return m.search(tasks, []pool{m.best}, share, m.tiers[0].spent)
		}
		left, pools := m.run.Left(), make([]pool, len(tasks))
		m.run.Batch(len(tasks), 0, func(i int, meter *portfolio.Meter) { pools[i] = tasks[i].start(meter) })
		return m.search(tasks, pools, share-(left-m.run.Left()), m.tiers[known].spent)
	})
}

// shareOf returns a tier's part of the budget that is left for it and those below.
func (m *Mapper) shareOf(depth int, left float64) float64 {
	var weights float64
	for _, t := range m.tiers[depth:] {
		left, weights = left-float64(leastMargin*t.spent), weights+math.Sqrt(t.cost+1)
	}
	return m.tiers[depth].spent + float64(max(left, 0)*math.Sqrt(m.tiers[depth].cost+1)/weights)
}

// search improves the tasks' pools. If the tasks are too few for the threads,
// each is given to several jobs, which share their answers between rounds.
// Spent is the share of the budget that their first answers took.
func (m *Mapper) search(tasks []*task, pools []pool, share, spent float64) []pool {
	if share <= 0 {
		return pools
	}
	copies := (m.run.Width() + len(tasks) - 1) / len(tasks)
	for copies > 1 && share < leastRounds*spent*float64(copies) {
		copies--
	}
	round := func(share, freshUntil float64) {
		grown := make([]pool, copies*len(tasks))
		m.run.Batch(len(grown), share, func(job int, meter *portfolio.Meter) {
			grown[job] = tasks[job/copies].evolve(pools[job/copies], freshUntil, min(spent*float64(copies)/share, 1), meter)
		})
		for job, answers := range grown {
			for _, a := range answers {
				pools[job/copies] = pools[job/copies].with(a)
			}
		}
	}
	if copies == 1 || share < sharedRounds*spent*float64(copies) {
		round(share, freshShare)
	} else {
		round(share*freshShare, 1)
		round(share*(1-freshShare), 0)
	}
	return pools
}

// descend solves the tasks of each tier, whose answers make the tasks of the next.
func (m *Mapper) descend(solve func(depth int, tasks []*task) []pool) []int32 {
	at := make([]int32, m.model.Modules())
	for depth, tasks := 0, []*task{m.top}; len(tasks) > 0; depth++ {
		var next []*task
		for i, answers := range solve(depth, tasks) {
			next = append(next, m.divide(tasks[i], answers[0].part, at)...)
		}
		tasks = next
	}
	return at
}

// divide places the modules of the parts that are single processors, and returns a task for each of the others.
func (m *Mapper) divide(t *task, part, at []int32) []*task {
	rank, counts := make([]int32, len(part)), make([]int32, len(t.group.Parts))
	for v, p := range part {
		at[t.modules[v]], rank[v] = t.group.Parts[p].Processors[0], counts[p]
		counts[p]++
	}
	if len(t.group.Parts) == len(t.group.Processors) {
		return nil
	}
	members := graph.Group(len(counts), func(yield func(int32, int32) bool) {
		for v, p := range part {
			if !yield(p, int32(v)) {
				return
			}
		}
	})
	tasks := make([]*task, len(counts))
	m.run.Each(len(tasks), func(p int) {
		if own := members.Of(int32(p)); len(own) > 0 && t.group.Parts[p].Parts != nil {
			g := t.Induced(own, part, rank)
			for i, v := range own {
				own[i] = t.modules[v]
			}
			tasks[p] = m.newTask(g, own, &t.group.Parts[p])
			tasks[p].minor = true
		}
	})
	return slices.DeleteFunc(tasks, func(t *task) bool { return t == nil })
}

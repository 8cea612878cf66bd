// Package soft anneals with violations allowed, for processors that run one
// task at a time.
//
// Searches among valid schedules cannot rearrange a tight one, since any change
// pushes everything after it. This one fixes the makespan instead, gives every
// task a free processor and start on a coarse grid, and cools away the lateness
// of edges and the overlap of tasks. What is left of those is for another
// search to repair.
package soft

import (
	"math"

	"github.com/placespan/placespan/internal/portable"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/schedule/internal/bound"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
)

const (
	// A typical task covers cellsPerTask cells of the grid, unless that takes more than maxCells.
	cellsPerTask, maxCells = 4, 4000
	// Temperatures are in units of typical duration x sqrt(edges / tasks).
	hottest, coldest = 0.4, 0.1
	// hardening is how many times dearer overlap gets as the search cools.
	hardening = 1.5
	// pricing is how fast a crowded column of the grid gets dearer, against the cost of overlap.
	pricing = 0.02
)

// Suits reports whether the search can work on a model.
func Suits(m *model.Model) bool {
	return !m.Shared() && m.Tabulated() && m.Islands == nil && m.Processors > 1
}

// Search keeps the buffers of one worker between runs.
type Search struct {
	model   *model.Model
	windows bound.Windows
	builder *model.Builder
	rand    *rng.Rand
	work    int

	// The grid has a row of cells for each processor, each pitch ticks long.
	cells int32
	pitch float64
	// crowd counts the tasks in each cell, and owner names the last to arrive.
	crowd, owner []int32
	// price of each column, and its running sum.
	price []float64
	dues  []model.Time

	spots []spot
	// late is the summed lateness of each task's edges.
	late []model.Time
	// An edge may be late by grace for free, and pays for at most worst.
	grace, worst model.Time
	// overlap is the cost of two tasks in one cell.
	overlap model.Time
	moved   []int32
}

// spot is where a task lies, in ticks and on the grid.
type spot struct {
	start, finish model.Time
	processor     int32
	first, end    int32
}

// New returns a search of a model that it suits.
func New(m *model.Model, windows bound.Windows) *Search {
	return &Search{
		model: m, windows: windows, builder: model.NewBuilder(m),
		spots: make([]spot, m.Tasks), late: make([]model.Time, m.Tasks),
	}
}

// Anneal aims at a makespan from a random start, until the job has used the
// given fraction of its allowance. It returns the valid schedule nearest to
// where it got.
func (s *Search) Anneal(job *search.Job, horizon model.Time, until float64) *model.Schedule {
	const movesBetweenPrices = 1024
	m := s.model
	s.rand = &job.Rand
	s.scatter(horizon)
	density := math.Sqrt(max(1, float64(m.Edges())/float64(m.Tasks)))
	from := job.Fraction()
	for job.Spend(s.work) && job.Fraction() < until {
		s.work = 0
		cooled := (job.Fraction() - from) / (until - from)
		temperature := float64(s.worst) * density * portable.Geometric(hottest, coldest, cooled)
		overlap := s.pitch * density
		s.overlap = model.Time(overlap * portable.Pow(hardening, cooled*cooled))
		s.reprice(overlap * pricing)
		for range movesBetweenPrices {
			s.propose(model.Time(temperature * s.rand.Exponential()))
		}
	}
	return s.settle()
}

func (s *Search) scatter(horizon model.Time) {
	m, typical := s.model, 0.0
	for v := range int32(m.Tasks) {
		typical += m.MeanDuration(v) / float64(m.Tasks)
	}
	s.cells = int32(max(1, min(maxCells, float64(horizon), math.Round(float64(horizon)*cellsPerTask/typical))))
	s.pitch = float64(horizon) / float64(s.cells)
	s.grace, s.worst = model.Time(s.pitch/2), model.Time(max(1, typical))
	s.crowd, s.owner = make([]int32, int(s.cells)*m.Processors), make([]int32, int(s.cells)*m.Processors)
	s.price, s.dues = make([]float64, s.cells), make([]model.Time, s.cells+1)
	for v := range int32(m.Tasks) {
		middle := (s.windows.Head[v] + horizon - s.windows.Tail[v] - m.Shortest[v]) / 2
		s.spots[v] = s.spotAt(v, m.RandomProcessor(v, s.rand), int32(float64(middle)/s.pitch))
		s.cover(v, 1)
	}
	for v := range s.late {
		s.late[v] = s.lateness(int32(v), &s.spots[v], model.Never)
	}
}

// reprice makes the columns that hold more than their share dearer. Without
// that, tasks bunch in the middle, where their edges are easiest to keep.
func (s *Search) reprice(step float64) {
	total := int32(0)
	for _, count := range s.crowd {
		total += count
	}
	share := float64(total) / float64(s.cells)
	for column := range s.price {
		count := int32(0)
		for cell := column; cell < len(s.crowd); cell += int(s.cells) {
			count += s.crowd[cell]
		}
		s.price[column] += step * (float64(count) - share) / float64(s.model.Processors)
		s.dues[column+1] = s.dues[column] + model.Time(s.price[column])
	}
	s.work += len(s.crowd)
}

// settle keeps every task's processor, and their order by midpoint.
func (s *Search) settle() *model.Schedule {
	where, middles := make([]int32, len(s.spots)), make([]model.Time, len(s.spots))
	for v, spot := range s.spots {
		where[v], middles[v] = spot.processor, spot.start+spot.finish
	}
	b := s.builder
	b.Build(s.model.Forward, b.Prioritize(s.model.Forward, middles), where)
	return b.Schedule()
}

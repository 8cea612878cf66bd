// Package soft searches with violations allowed, for processors that run one
// task at a time.
//
// Searches among valid schedules cannot rearrange a tight one, since any change
// pushes everything after it. These fix the makespan instead, give every task a
// free processor and start on a grid, and work away the lateness of edges and
// the overlap of tasks. What is left of those is for another search to repair.
package soft

import (
	"math"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/schedule/internal/bound"
	"github.com/placespan/placespan/schedule/internal/model"
)

// maxCells keeps the grid in the cache, at the cost of coarser cells.
const maxCells = 8000

// Suits reports whether the searches can work on a model.
func Suits(m *model.Model) bool {
	return !m.Shared() && !m.Pinned() && m.Tabulated() && m.Islands == nil && m.Processors > 1
}

// Search keeps the buffers of one worker between runs.
type Search struct {
	model   *model.Model
	windows bound.Windows
	builder *model.Builder
	rand    *rng.Rand
	work    int
	// typical is the mean duration over all tasks and processors, and at least 1.
	typical float64

	// The grid has a row of cells for each processor, each pitch ticks long.
	cells               int32
	pitch, cellsPerTick float64
	// crowd counts the tasks in each cell, and owner names the last to arrive.
	crowd, owner []int32

	spots []spot
	// reach holds the cells that each task's head and tail leave it.
	reach []stretch
	// late is the summed lateness of each task's edges.
	late []model.Time
	// An edge may be late by grace for free, and pays for at most worst.
	grace, worst model.Time

	annealer
	weights *weights
}

type stretch struct{ first, end int32 }

// spot is where a task lies, in ticks and on the grid.
type spot struct {
	start, finish model.Time
	processor     int32
	stretch
}

// New returns a search of a model that it suits.
func New(m *model.Model, windows bound.Windows) *Search {
	s := &Search{
		model: m, windows: windows, builder: model.NewBuilder(m), weights: newWeights(m),
		spots: make([]spot, m.Tasks), reach: make([]stretch, m.Tasks), late: make([]model.Time, m.Tasks),
	}
	for v := range int32(m.Tasks) {
		s.typical += m.MeanDuration(v) / float64(m.Tasks)
	}
	s.typical = max(1, s.typical)
	return s
}

// layOut makes a grid up to the horizon, and puts each task at the processor and start that it is given.
func (s *Search) layOut(horizon model.Time, cellsPerTask float64, place func(v int32) (q int32, start model.Time)) {
	m := s.model
	horizon = max(1, horizon)
	s.cells = int32(max(1, min(maxCells, float64(horizon), math.Round(float64(horizon)*cellsPerTask/s.typical))))
	s.pitch = float64(horizon) / float64(s.cells)
	s.cellsPerTick, s.grace, s.worst = 1/s.pitch, model.Time(s.pitch/2), model.Time(s.typical)
	s.crowd, s.owner = make([]int32, int(s.cells)*m.Processors), make([]int32, int(s.cells)*m.Processors)
	s.prices, s.dues = make([]float64, s.cells), make([]model.Time, s.cells+1)
	for v := range int32(m.Tasks) {
		q, start := place(v)
		s.reach[v] = stretch{s.cellAt(s.windows.Head[v]), s.cellAt(horizon - s.windows.Tail[v])}
		s.spots[v] = s.spotAt(v, q, s.cellAt(start))
		s.cover(v, 1)
	}
	for v := range s.late {
		s.late[v] = s.lateness(int32(v), &s.spots[v], model.Never)
	}
	s.work += len(s.crowd) + 50*m.Tasks
}

// settle returns the valid schedule that keeps every task's processor, and their order by midpoint.
func (s *Search) settle() *model.Schedule {
	where, middles := make([]int32, len(s.spots)), make([]model.Time, len(s.spots))
	for v, spot := range s.spots {
		where[v], middles[v] = spot.processor, spot.start+spot.finish
	}
	b := s.builder
	b.Build(s.model.Forward, b.Prioritize(s.model.Forward, middles), where)
	return b.Schedule()
}

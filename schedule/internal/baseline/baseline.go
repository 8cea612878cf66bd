// Package baseline holds the classic list schedulers. Each is an order of the
// tasks and a choice of processor over the shared builder, and so keeps every
// rule of the model.
package baseline

import (
	"math"

	"github.com/placespan/placespan/internal/keyheap"
	"github.com/placespan/placespan/internal/keysort"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
)

// Heuristic commits every task of a model to an empty, forward builder.
type Heuristic func(m *model.Model, b *Builder)

// Builder is a schedule in the making.
type Builder struct {
	*model.Builder
	// overdue reports whether time is up, or the search was cancelled.
	overdue   func() bool
	weighings int
	late      bool
}

// patience is the weighings between two looks at the clock, so that a graph of usual size is never cut short.
const patience = 1 << 22

// weighed counts offers that were compared, and reports whether the rest must be done in haste.
func (b *Builder) weighed(offers int) bool {
	if b.weighings += offers; b.weighings > patience {
		b.weighings, b.late = 0, b.overdue()
	}
	return b.late
}

// Build returns the heuristic's schedule. One that takes long cuts corners once it is overdue.
func (h Heuristic) Build(m *model.Model, overdue func() bool) *model.Schedule {
	b := &Builder{Builder: model.NewBuilder(m), overdue: overdue}
	b.Reset(m.Forward)
	h(m, b)
	return b.Schedule()
}

// Solve is the heuristic as a method.
func (h Heuristic) Solve(s *search.Search) error {
	s.Offer(h.Build(s.Model, func() bool { return s.Run.Left() == 0 }))
	s.RaiseCheaply()
	return nil
}

// frontier holds the tasks whose predecessors are all done, the highest priority first.
type frontier struct {
	model    *model.Model
	priority []float64
	missing  []int32
	ready    keyheap.Heap
}

// newFrontier takes priorities of 0 or more. Ties go to the lowest index.
func newFrontier(m *model.Model, priority []float64) *frontier {
	f := &frontier{model: m, priority: priority, missing: make([]int32, m.Tasks)}
	for v := range int32(m.Tasks) {
		if f.missing[v] = int32(len(m.Forward.In.Of(v))); f.missing[v] == 0 {
			f.push(v)
		}
	}
	return f
}

func (f *frontier) push(v int32) { f.ready.Push(-keysort.FloatKey(f.priority[v]), v) }

func (f *frontier) done(v int32) {
	for _, arc := range f.model.Forward.Out.Of(v) {
		if f.missing[arc.Task]--; f.missing[arc.Task] == 0 {
			f.push(arc.Task)
		}
	}
}

// all yields every task, each done when the next is asked for.
func (f *frontier) all(yield func(int32) bool) {
	for len(f.ready) > 0 {
		v := f.ready.Pop().Index
		if !yield(v) {
			return
		}
		f.done(v)
	}
}

// cheapest returns the offer with the least cost, and that cost. Ties go to the first candidate.
func (b *Builder) cheapest(v int32, fit model.Fit, cost func(int32, model.Offer) float64) (model.Offer, float64) {
	if b.weighed(b.Breadth()) {
		offer := b.Best(v)
		return offer, cost(v, offer)
	}
	best, least := model.Offer{Finish: model.Never}, math.Inf(1)
	for _, offer := range b.Offers(v, fit) {
		if own := cost(v, offer); own < least {
			best, least = offer, own
		}
	}
	best = b.OrAny(v, best)
	return best, cost(v, best)
}

func finish(_ int32, offer model.Offer) float64 { return float64(offer.Finish) }

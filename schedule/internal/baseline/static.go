package baseline

import (
	"math"
	"slices"

	"github.com/placespan/placespan/schedule/internal/model"
)

// HEFT takes the tasks by upward rank, and inserts each where it finishes first
// (Topcuoglu, Hariri and Wu).
func HEFT(m *model.Model, b *Builder) {
	for _, v := range b.ByFallingPriority(m.Forward, m.Forward.Ranks()) {
		b.Commit(v, b.Best(v))
	}
}

// CPOP takes the tasks by the longest path through them, and keeps a critical
// path on the processor that runs it fastest (Topcuoglu, Hariri and Wu).
func CPOP(m *model.Model, b *Builder) {
	through := m.Forward.Ranks()
	for v, downward := range m.Backward.Ranks() {
		through[v] = max(0, through[v]+downward-m.MeanDuration(int32(v)))
	}
	where := slices.Repeat([]int32{model.Anywhere}, m.Tasks)
	path, totals := criticalPath(m, through), make([]model.Time, m.Classes)
	for _, v := range path {
		for class, duration := range m.Durations(v) {
			totals[class] = min(model.Never, totals[class]+duration)
		}
	}
	for _, v := range path {
		where[v] = m.Members.Of(int32(slices.Index(totals, slices.Min(totals))))[0]
	}
	for v := range newFrontier(m, through).all {
		b.Place(v, where[v])
	}
}

// criticalPath follows the tasks that the longest paths go through.
func criticalPath(m *model.Model, through []float64) []int32 {
	longest := slices.Max(through) * (1 - 1e-12)
	path := []int32{m.Forward.Order[slices.IndexFunc(m.Forward.Order, func(v int32) bool { return through[v] >= longest })]}
	for {
		successors := m.Forward.Out.Of(path[len(path)-1])
		next := slices.IndexFunc(successors, func(arc model.Arc) bool { return through[arc.Task] >= longest })
		if next < 0 {
			return path
		}
		path = append(path, successors[next].Task)
	}
}

// PEFT is HEFT with a look ahead: an optimistic cost of the rest of the graph
// from each task and processor (Arabnejad and Barbosa).
func PEFT(m *model.Model, b *Builder) {
	link := m.MeanLink()
	optimistic, ranks := make([]float64, m.Tasks*m.Classes), make([]float64, m.Tasks)
	row := func(v int32) []float64 { return optimistic[int(v)*m.Classes:][:m.Classes] }
	// fromAnywhere is the least time from each task's start to the end.
	fromAnywhere := slices.Repeat([]float64{math.Inf(1)}, m.Tasks)
	for _, v := range m.Backward.Order {
		for class, duration := range m.Durations(v) {
			rest := 0.0
			for _, arc := range m.Forward.Out.Of(v) {
				here := row(arc.Task)[class] + float64(m.Durations(arc.Task)[class])
				rest = max(rest, min(here, fromAnywhere[arc.Task]+arc.MeanDelay(link)))
			}
			row(v)[class], fromAnywhere[v] = rest, min(fromAnywhere[v], rest+float64(duration))
			ranks[v] += float64(rest * float64(len(m.Members.Of(int32(class)))))
		}
	}
	cost := func(v int32, offer model.Offer) float64 {
		return float64(offer.Finish) + row(v)[m.Class[offer.Processor]]
	}
	for v := range newFrontier(m, ranks).all {
		offer, _ := b.cheapest(v, model.InGaps, cost)
		b.Commit(v, offer)
	}
}

// MCT takes the tasks in their given order, and appends each where it finishes first.
func MCT(m *model.Model, b *Builder) {
	for _, v := range m.Forward.Order {
		offer, _ := b.cheapest(v, model.AtEnd, finish)
		b.Commit(v, offer)
	}
}

// OLB takes the tasks in their given order, and appends each to the processor that is free first.
func OLB(m *model.Model, b *Builder) {
	for _, v := range m.Forward.Order {
		b.Commit(v, b.FirstFree(v))
	}
}

package baseline

import (
	"slices"

	"github.com/placespan/placespan/schedule/internal/model"
)

// ETF appends the ready task that can start first; ties go to the highest static
// level (Hwang, Chow, Anger and Lee).
func ETF(m *model.Model, b *Builder) {
	dynamic(m, b, staticLevels(m), lowest, func(_ int32, offer model.Offer) float64 { return float64(offer.Start) })
}

// DLS appends the pair of a ready task and a processor with the highest dynamic
// level: the static level, less the start, plus the time that the processor saves (Sih and Lee).
func DLS(m *model.Model, b *Builder) {
	levels := staticLevels(m)
	dynamic(m, b, levels, lowest, func(v int32, offer model.Offer) float64 {
		return float64(offer.Finish) - m.MeanDuration(v) - levels[v]
	})
}

// MinMin appends the ready task that can finish first.
func MinMin(m *model.Model, b *Builder) {
	dynamic(m, b, make([]float64, m.Tasks), lowest, finish)
}

// MaxMin appends the ready task whose earliest finish is the latest.
func MaxMin(m *model.Model, b *Builder) {
	dynamic(m, b, make([]float64, m.Tasks), highest, finish)
}

// staticLevels returns the longest path of mean durations from each task's start to the end.
func staticLevels(m *model.Model) []float64 {
	levels := make([]float64, m.Tasks)
	for _, v := range m.Backward.Order {
		for _, arc := range m.Forward.Out.Of(v) {
			levels[v] = max(levels[v], levels[arc.Task])
		}
		levels[v] += m.MeanDuration(v)
	}
	return levels
}

// preference says whether the task with the lowest or the highest cost goes next.
type preference float64

const lowest, highest preference = 1, -1

// candidate is a ready task with its cheapest offer.
type candidate struct {
	task  int32
	offer model.Offer
	cost  float64
}

// These methods weigh every ready task at every step. To keep them to about
// maxWeighings, they leave out the ready tasks of lowest priority on huge graphs.
const maxWeighings, fewestCandidates = 1 << 30, 16

// dynamic appends, step by step, the preferred ready task to its cheapest processor.
func dynamic(m *model.Model, b *Builder, priority []float64, prefer preference, cost func(int32, model.Offer) float64) {
	ready, room := newFrontier(m, priority), max(fewestCandidates, maxWeighings/(m.Tasks*b.Breadth()))
	weigh := func(v int32) candidate {
		offer, least := b.cheapest(v, model.AtEnd, cost)
		return candidate{v, offer, float64(least * float64(prefer))}
	}
	var candidates []candidate
	for range m.Tasks {
		if b.weighed(len(candidates)) {
			break
		}
		for len(ready.ready) > 0 && len(candidates) < room {
			candidates = append(candidates, weigh(ready.ready.Pop().Index))
		}
		first := 0
		for i, c := range candidates {
			if best := &candidates[first]; c.cost < best.cost || c.cost == best.cost && priority[c.task] > priority[best.task] {
				first = i
			}
		}
		chosen := candidates[first]
		b.Commit(chosen.task, chosen.offer)
		ready.done(chosen.task)
		// Only the processor just used has got worse, unless the task tied others to its island.
		candidates = slices.Delete(candidates, first, first+1)
		for i, c := range candidates {
			if c.offer.Processor == chosen.offer.Processor || m.Islands != nil {
				candidates[i] = weigh(c.task)
			}
		}
	}
	// What an overdue run has left goes by priority alone.
	for _, c := range candidates {
		ready.push(c.task)
	}
	for v := range ready.all {
		b.Commit(v, weigh(v).offer)
	}
}

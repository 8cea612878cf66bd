// Package evolve is a genetic search for processors with capacities, where what
// matters is which tasks pack well together.
//
// A child keeps a stretch of one parent's schedule, takes the other tasks in the
// order of the second parent, and is then packed backward and forward again
// (Valls, Ballestín and Quintanilla's justification).
package evolve

import (
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
)

const (
	// A child has up to mostMutations tasks moved, each by up to reach typical durations.
	mostMutations, reach = 8, 4
	// widestStretch is the longest part of a schedule that a crossing cuts out.
	widestStretch = 0.6
	// hopeless is how much longer than the worst member a child is when more packing will not save it.
	hopeless = 1.015
)

// Search is one population, kept between runs.
type Search struct {
	model   *model.Model
	builder *model.Builder
	population
	child  *member
	key    []int64
	forced []int32
}

// New returns a search with room for so many schedules.
func New(m *model.Model, size int) *Search {
	return &Search{
		model: m, builder: model.NewBuilder(m), population: population{size: size},
		key: make([]int64, m.Tasks), forced: make([]int32, m.Tasks),
	}
}

// Evolve breeds until the job's allowance ends. Over that time the population's
// age goes from one value to another, where 1 is the end of the whole search.
func (s *Search) Evolve(job *search.Job, from, to float64) {
	for job.Spend(s.builder.Work + s.work) {
		s.builder.Work, s.work = 0, 0
		d := s.model.Forward
		if job.Rand.Chance(0.5) {
			d = d.Opposite
		}
		if len(s.members) < s.size {
			s.sample(job, d)
		} else {
			s.cross(job, d)
		}
		if s.justify(job, d) {
			s.child = s.admit(s.child, from+float64((to-from)*job.Fraction()))
		}
	}
}

// keyScale leaves room below a tick for breaking ties.
func (s *Search) keyScale(makespan model.Time) float64 { return (1 << 40) / float64(max(1, makespan)) }

// sample sets keys that follow the longest remaining path, loosely.
func (s *Search) sample(job *search.Job, d *model.Direction) {
	noise := job.Rand.Float64()
	for v, remaining := range d.Remaining() {
		s.key[v] = -int64(float64(remaining+s.model.Shortest[v]) * (1 + float64(noise*job.Rand.Float64())))
		s.forced[v] = model.Anywhere
	}
}

func (s *Search) cross(job *search.Job, d *model.Direction) {
	r, side := &job.Rand, s.side(d)
	father, mother := s.pick(r), s.pick(r)
	scale := s.keyScale(father.makespan)
	length := float64(float64(father.makespan) * widestStretch * r.Float64())
	opens := model.Time((float64(father.makespan) - length) * r.Float64())
	closes := opens + model.Time(length)
	keepInside := r.Chance(0.5)
	for v, start := range father.start[side] {
		giver, tier := father, int64(0)
		switch {
		case start > closes:
			tier = 2
		case start >= opens:
			tier = 1
		}
		if (tier == 1) != keepInside {
			giver = mother
		}
		s.key[v] = tier<<42 + int64(float64(giver.start[side][v])*scale) + int64(r.Uint64()>>56)
		s.forced[v] = giver.where[v]
		if giver == mother {
			s.forced[v] = model.Anywhere
		}
	}
	for range r.IntN(mostMutations + 1) {
		v := r.IntN(len(s.key))
		s.key[v] += int64((r.Float64() - 0.5) * 2 * reach * min(s.model.Typical*scale, 1<<40))
		s.forced[v] = int32(r.IntN(s.model.Processors))
	}
	s.work += 5 * len(s.key)
}

func (s *Search) side(d *model.Direction) int {
	if d == s.model.Backward {
		return 1
	}
	return 0
}

// justify builds the child in direction d, and then back and forth while that shortens it.
func (s *Search) justify(job *search.Job, d *model.Direction) bool {
	m, b := s.model, s.builder
	if s.child == nil {
		s.child = newMember(m)
	}
	child, previous := s.child, model.Never
	for pass := 0; ; pass++ {
		b.Build(d, b.Prioritize(d, s.key), s.forced)
		job.Record(d, b.Where, b.Finish, b.Makespan)
		if pass == 1 && len(s.members) == s.size && float64(b.Makespan) > float64(s.worst)*hopeless {
			return false
		}
		starts, scale := child.start[s.side(d)], s.keyScale(b.Makespan)
		for v, finish := range b.Finish {
			starts[v] = finish - m.Duration(int32(v), b.Where[v])
			s.key[v] = int64(job.Rand.Uint64()>>56) - int64(float64(finish)*scale)
		}
		copy(s.forced, b.Where)
		if s.work += 3 * m.Tasks; b.Makespan >= previous {
			break
		}
		previous, d = b.Makespan, d.Opposite
	}
	child.makespan = b.Makespan
	copy(child.where, b.Where)
	return true
}

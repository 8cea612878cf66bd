// Package list is the forward-backward list search.
//
// The finish times of one schedule, shaken a little, are the priorities of the
// next, which is built in the opposite direction of time. Each such pass packs
// the tasks against the other end, and so closes holes that no single move
// would. Passes are accepted by annealing. It works on every model, since the
// builder keeps the rules.
package list

import (
	"github.com/placespan/placespan/internal/portable"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
)

const (
	// Temperatures are in units of makespan / tasks. Each run begins between
	// mildest and hottest, since problems differ in what they need, and cools by a fixed factor.
	mildest, hottest, cooling = 0.1, 0.8, 15
	// keepChance is the share of passes that keep most tasks on their processors.
	keepChance = 0.8
	// widestShake is the most that a priority moves, in typical durations.
	widestShake = 4
	// keyRange is what the makespan becomes as a key, whatever the size of a
	// tick. The lowest tieBits of a key are random.
	keyRange, tieBits = 1 << 40, 8
)

// Search keeps the buffers of one worker between runs.
type Search struct {
	model   *model.Model
	builder *model.Builder
	key     []int64
	forced  []int32

	// The current schedule, timed in its own direction.
	direction *model.Direction
	where     []int32
	finish    []model.Time
	makespan  model.Time
}

// New returns a search of the model.
func New(m *model.Model) *Search {
	return &Search{
		model: m, builder: model.NewBuilder(m),
		key: make([]int64, m.Tasks), forced: make([]int32, m.Tasks),
		where: make([]int32, m.Tasks), finish: make([]model.Time, m.Tasks),
	}
}

// Improve anneals from a schedule until the job has used the given fraction of its allowance.
func (s *Search) Improve(job *search.Job, start *model.Schedule, until float64) {
	s.direction, s.makespan = s.model.Forward, start.Makespan
	copy(s.where, start.Where)
	s.direction.Finishes(start, s.finish)
	job.Record(s.direction, s.where, s.finish, s.makespan)

	unit, from := float64(max(1, start.Makespan))/float64(s.model.Tasks), job.Fraction()
	first := unit * portable.Geometric(mildest, hottest, job.Rand.Float64())
	temperature, cooledAt := 0.0, -1.0
	for job.Charge(s.builder) && job.Fraction() < until {
		if job.Fraction() != cooledAt {
			cooledAt = job.Fraction()
			temperature = portable.Geometric(first, first/cooling, (cooledAt-from)/(until-from))
		}
		s.step(job, s.makespan+model.Time(temperature*job.Rand.Exponential()))
	}
}

// step makes a shaken pass and, if that is longer than the threshold, a plain
// pass back from it.
func (s *Search) step(job *search.Job, threshold model.Time) {
	b, d := s.builder, s.direction.Opposite
	keeping := s.shake(job)
	if !s.pass(job, d, model.Never) {
		return
	}
	if b.Makespan > threshold {
		for v, finish := range b.Finish {
			s.key[v] = -finish
		}
		if keeping {
			copy(s.forced, b.Where)
		}
		if d = d.Opposite; !s.pass(job, d, threshold) {
			return
		}
	}
	s.direction, s.makespan = d, b.Makespan
	s.where, b.Where = b.Where, s.where
	s.finish, b.Finish = b.Finish, s.finish
	job.Record(d, s.where, s.finish, s.makespan)
}

// shake sets the keys and the forced processors of the next pass, and reports
// whether it keeps any tasks where they are. Small changes are the likeliest.
func (s *Search) shake(job *search.Job) (keeping bool) {
	r, tasks := &job.Rand, s.model.Tasks
	scale := keyRange / float64(max(s.makespan, 1))
	reach := int64(min(s.model.Typical*scale, keyRange)*widestShake*r.Float64()) >> 16
	shaken, freed := uint16(0xffff*min(1, cubed(r.Float64())+1/float64(tasks))), uint32(1<<16)
	if keeping = r.Chance(keepChance); keeping {
		freed = uint32(0xffff * cubed(r.Float64()))
	}
	for v, finish := range s.finish {
		bits := r.Uint64()
		key := -int64(float64(finish) * scale)
		if uint16(bits) <= shaken {
			key += (int64(uint16(bits>>16)) - int64(uint16(bits>>32))) * reach
		}
		s.key[v], s.forced[v] = key<<tieBits|int64(uint8(bits>>16)), s.where[v]
		if uint32(bits>>48) < freed {
			s.forced[v] = model.Anywhere
		}
	}
	if r.Chance(0.5) {
		s.forced[r.IntN(tasks)] = int32(r.IntN(s.model.Processors))
	}
	s.builder.Work += 5 * tasks
	return keeping
}

func cubed(x float64) float64 { return float64(x * x * x) }

// pass builds a schedule, and reports whether it came to one within the limit.
func (s *Search) pass(job *search.Job, d *model.Direction, limit model.Time) bool {
	const tasksBetweenLooks = 256
	b, remaining := s.builder, d.Remaining()
	b.Reset(d)
	b.First = int32(job.Rand.IntN(s.model.Processors))
	for i, v := range b.Prioritize(d, s.key) {
		b.Place(v, s.forced[v])
		if b.Finish[v]+remaining[v] > limit || i%tasksBetweenLooks == tasksBetweenLooks-1 && !job.Charge(s.builder) {
			return false
		}
	}
	return true
}

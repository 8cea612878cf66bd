package evolve

import (
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/schedule/internal/model"
)

// spacing is how far apart members must be at first, against the first generation's spread.
const spacing = 0.35

// member is a schedule packed both ways.
type member struct {
	// start is indexed by direction, forward first, and is in that direction's time.
	start    [2][]model.Time
	where    []int32
	makespan model.Time
}

func newMember(m *model.Model) *member {
	return &member{start: [2][]model.Time{make([]model.Time, m.Tasks), make([]model.Time, m.Tasks)}, where: make([]int32, m.Tasks)}
}

// population keeps good schedules that differ from one another, by less and less as it ages.
type population struct {
	size    int
	members []*member
	worst   model.Time
	// spread is the mean distance between neighbours of the first generation.
	spread float64
	work   int
}

func (p *population) pick(r *rng.Rand) *member {
	a, b := p.members[r.IntN(len(p.members))], p.members[r.IntN(len(p.members))]
	if b.makespan < a.makespan {
		return b
	}
	return a
}

// distance sums how far the tasks' starts differ. It may stop once that is above limit.
func (p *population) distance(a, b *member, limit model.Time) model.Time {
	total, others := model.Time(0), b.start[0]
	for v, start := range a.start[0] {
		difference := start - others[v]
		if total += max(difference, -difference); total > limit {
			p.work += v
			return total
		}
	}
	p.work += len(others)
	return total
}

// admit lets a child replace the members near it if it is as good as they are,
// or else the worst. It returns a member that is no longer needed, or nil.
func (p *population) admit(child *member, age float64) (spare *member) {
	if len(p.members) < p.size {
		if len(p.members) > 0 {
			p.spread += float64(p.distance(child, p.members[len(p.members)-1], model.Never)) / float64(p.size-1)
		}
		p.members, p.worst = append(p.members, child), max(p.worst, child.makespan)
		return nil
	}
	if child.makespan > p.worst {
		return child
	}
	near := model.Time(p.spread * spacing * max(0, 1-age))
	victim, crowded := 0, false
	for i, other := range p.members {
		switch isNear := p.distance(child, other, near) <= near; {
		case isNear && other.makespan < child.makespan:
			return child
		case isNear && !crowded:
			victim, crowded = i, true
		case isNear == crowded && other.makespan > p.members[victim].makespan:
			victim = i
		}
	}
	spare, p.members[victim] = p.members[victim], child
	p.worst = 0
	for _, other := range p.members {
		p.worst = max(p.worst, other.makespan)
	}
	return spare
}

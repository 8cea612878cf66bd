package population

import (
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// A child competes with a member that it differs from in under this share of the units.
	similarShare = 0.1
	// A pool is renewed after so many children for each member, none of them a gain.
	staleRounds = 3
)

// pool is the population. Jobs read it during a batch, and it changes between them.
type pool struct {
	size    int
	members []model.Answer
	best    model.Answer
	// stale counts the children since one was better than the member it replaced.
	stale int
}

func (p *pool) full() bool { return len(p.members) == p.size }

// add lets an answer replace a similar member, or else the worst, if it is better.
func (p *pool) add(answer model.Answer) {
	if !answer.Found() {
		return
	}
	if answer.Cost < p.best.Cost {
		p.best = answer
	}
	if !p.full() {
		p.members = append(p.members, answer)
		return
	}
	worst, nearest, least := 0, 0, len(answer.At)
	for i, member := range p.members {
		if member.Cost > p.members[worst].Cost {
			worst = i
		}
		if differing := distance(member.At, answer.At); differing < least {
			nearest, least = i, differing
		}
	}
	rival := worst
	if float64(least) <= similarShare*float64(len(answer.At)) {
		rival = nearest
	}
	if p.stale++; answer.Cost < p.members[rival].Cost {
		p.stale = 0
	}
	if answer.Cost <= p.members[rival].Cost {
		p.members[rival] = answer
	}
}

// renew empties a pool that has stopped improving, so that new founders can look elsewhere.
func (p *pool) renew() {
	if p.stale > staleRounds*p.size {
		p.members, p.stale = p.members[:0], 0
	}
}

func distance(a, b []int32) (differing int) {
	for unit, k := range a {
		if b[unit] != k {
			differing++
		}
	}
	return differing
}

func (p *pool) parents(random *rng.Rand) (mother, father []int32) {
	first := random.IntN(len(p.members))
	second := (first + 1 + random.IntN(len(p.members)-1)) % len(p.members)
	return p.members[first].At, p.members[second].At
}

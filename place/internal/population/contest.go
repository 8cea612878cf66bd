package population

import (
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/model"
)

const (
	// A kernel's standing is the mean of about its last rememberedJobs.
	rememberedJobs = 8
	// Each has trialJobs before either is favoured, and then the weaker gets underdogShare.
	trialJobs     = 3
	underdogShare = 0.08
)

// contest tells which of two kernels makes the better answers.
type contest struct {
	// standing is the mean share of the pool that was cheaper than a kernel's answer.
	standing [2]float64
	jobs     [2]int
}

func (c *contest) record(kernel int, answer model.Answer, p *pool) {
	cheaper := 0.5
	for _, member := range p.members {
		if member.Cost <= answer.Cost {
			cheaper++
		}
	}
	c.jobs[kernel]++
	c.standing[kernel] += (cheaper/float64(len(p.members)+1) - c.standing[kernel]) / float64(min(c.jobs[kernel], rememberedJobs))
}

func (c *contest) pick(random *rng.Rand) (kernel int) {
	if min(c.jobs[0], c.jobs[1]) < trialJobs {
		return random.IntN(2)
	}
	if (c.standing[1] < c.standing[0]) != random.Chance(underdogShare) {
		return 1
	}
	return 0
}

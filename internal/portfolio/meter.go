package portfolio

import (
	"sync/atomic"
	"time"

	"github.com/placespan/placespan/internal/rng"
)

// pollInterval is the work between looks at the clock and the context: about
// 20 microseconds, a thousand times the cost of the look.
const pollInterval = 20_000

// noJob is above every job's index.
const noJob = 1 << 30

// Meter is one job's allowance and random stream. Only that job may use it.
type Meter struct {
	Rand rng.Rand

	run       *Run
	index     int64
	concluded *atomic.Int64 // the lowest index of a job that has concluded
	allowance float64
	began     time.Time

	work, evaluations int64
	nextPoll          int64
	fraction          float64

	publishedWork, publishedEvaluations int64

	_ [64]byte // keeps the meters of two threads off one cache line
}

// Spend records work done, and reports whether the job may go on.
func (m *Meter) Spend(work int) bool {
	m.work += int64(work)
	return m.work < m.nextPoll || m.poll()
}

// Evaluate asks to evaluate one whole answer at the given cost in work. It
// reports whether the budget allows that, and if so counts it.
func (m *Meter) Evaluate(work int) bool {
	if !m.Spend(work) || m.run.unit == evaluations && float64(m.evaluations) >= m.allowance {
		m.stop()
		return false
	}
	m.evaluations++
	return true
}

// Fraction returns how much of the allowance was used at the last look, from 0 to 1.
func (m *Meter) Fraction() float64 { return m.fraction }

// Improved reports a valid answer's objective, in the user's units.
func (m *Meter) Improved(objective float64) {
	m.publish()
	m.run.Improved(objective)
}

// Conclude says that this job has settled the problem, and ends its allowance.
// Under a counted budget the jobs before it go on, since on other threads one
// of them might have got there first.
func (m *Meter) Conclude() {
	for {
		lowest := m.concluded.Load()
		if lowest <= m.index || m.concluded.CompareAndSwap(lowest, m.index) {
			break
		}
	}
	m.stop()
}

func (m *Meter) begin() {
	m.began = time.Now()
	if m.run.unit == nanoseconds {
		m.allowance = min(m.allowance, m.run.total-float64(m.began.Sub(m.run.began)))
	}
}

func (m *Meter) used() float64 {
	switch m.run.unit {
	case nanoseconds:
		return float64(time.Since(m.began))
	case evaluations:
		return float64(m.evaluations)
	default:
		return float64(m.work)
	}
}

func (m *Meter) poll() bool {
	used := m.used()
	if m.fraction >= 1 || used >= m.allowance || m.run.ctx.Err() != nil || m.overtaken() {
		m.stop()
		return false
	}
	m.fraction = used / m.allowance
	m.nextPoll = m.work + pollInterval
	return true
}

func (m *Meter) overtaken() bool {
	lowest := m.concluded.Load()
	return lowest < m.index || m.run.unit == nanoseconds && lowest != noJob
}

func (m *Meter) stop() { m.fraction, m.nextPoll = 1, 0 }

func (m *Meter) publish() {
	m.run.work.Add(m.work - m.publishedWork)
	m.run.evaluations.Add(m.evaluations - m.publishedEvaluations)
	m.publishedWork, m.publishedEvaluations = m.work, m.evaluations
}

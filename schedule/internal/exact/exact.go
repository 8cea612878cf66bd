// Package exact is a branch and bound that proves small schedules optimal.
//
// It asks whether any schedule beats the best one known. As in Orr and Sinnen's
// allocation-ordering model, it first chooses processors and then orders the
// tasks that compete for one. After each choice it narrows every task's window
// on every processor, and strikes out the processors where none is left.
package exact

import (
	"math/bits"
	"slices"

	"github.com/placespan/placespan/schedule/internal/bound"
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
)

// set holds tasks or processors, one bit each.
type set uint64

// Largest is the most tasks, and the most processors, that the search takes.
const Largest = 64

func only(i int32) set         { return 1 << (i & 63) }
func (s set) has(i int32) bool { return s&only(i) != 0 }
func (s set) first() int32     { return int32(bits.TrailingZeros64(uint64(s))) }
func (s set) rest() set        { return s & (s - 1) }
func (s set) size() int        { return bits.OnesCount64(uint64(s)) }

// Suits reports whether the search can work on a model. Rounded capacities
// would make its proofs unsound.
func Suits(m *model.Model) bool {
	return m.Tasks <= Largest && m.Processors <= Largest && !m.Pinned() &&
		!slices.ContainsFunc(m.Resources, func(r model.Resource) bool { return !r.Exact })
}

// Strategy is a way to pick the next task. Each proves some problems far sooner than the other.
type Strategy int

// The strategies.
const (
	// ByFailures takes the task that has been in most dead ends, and starts over now and then.
	ByFailures Strategy = iota
	// ByWeight takes the task with the most work and data.
	ByWeight
)

// Search is a depth-first search that can be left and taken up again.
type Search struct {
	model    *model.Model
	strategy Strategy
	// duration is indexed like a node's times.
	duration []model.Time
	twins
	narrower

	// open[:depth] are the nodes still to explore, the next one last.
	open  []*node
	depth int
	// root covers every schedule not yet ruled out. Spare is scratch space.
	root, spare *node

	// score steers the choice of the next task.
	score             []float64
	lastFailed        int32
	failures, restart int
	builder           *model.Builder
}

// node is a set of schedules. Its arrays of two are indexed by direction, forward first.
type node struct {
	// domain holds the processors that each task may still use.
	domain []set
	// earlier holds the tasks that finish before each task starts, closed transitively.
	earlier [2][]set
	// notBefore holds the tasks that each must not precede, since another branch has those schedules.
	notBefore []set
	// head is each task's earliest start on each processor; the backward head is its tail.
	head [2][]model.Time
	// decided is the task whose choice made this node.
	decided int32
}

func newNode(m *model.Model) *node {
	n := &node{domain: make([]set, m.Tasks), notBefore: make([]set, m.Tasks)}
	for side := range 2 {
		n.earlier[side], n.head[side] = make([]set, m.Tasks), make([]model.Time, m.Tasks*m.Processors)
	}
	return n
}

func (n *node) set(other *node) {
	copy(n.domain, other.domain)
	copy(n.notBefore, other.notBefore)
	for side := range 2 {
		copy(n.earlier[side], other.earlier[side])
		copy(n.head[side], other.head[side])
	}
}

// order makes task u finish before task v starts.
func (n *node) order(u, v int32) {
	before, after := n.earlier[0][u]|only(u), n.earlier[1][v]|only(v)
	for s := after; s != 0; s = s.rest() {
		n.earlier[0][s.first()] |= before
	}
	for s := before; s != 0; s = s.rest() {
		n.earlier[1][s.first()] |= after
	}
}

// mayOrder reports whether the schedules in which u precedes v are this node's to search.
func (n *node) mayOrder(u, v int32) bool {
	after := n.earlier[1][v] | only(v)
	for s := n.earlier[0][u] | only(u); s != 0; s = s.rest() {
		if n.notBefore[s.first()]&after != 0 {
			return false
		}
	}
	return true
}

const firstRestart = 200

// New returns a search of a model that it suits.
func New(m *model.Model, windows bound.Windows, strategy Strategy) *Search {
	s := &Search{
		model: m, strategy: strategy, twins: findTwins(m), narrower: newNarrower(m), root: newNode(m), spare: newNode(m),
		score: make([]float64, m.Tasks), restart: firstRestart, builder: model.NewBuilder(m),
	}
	for v := range int32(m.Tasks) {
		for q := range int32(m.Processors) {
			if m.Duration(v, q) < model.Never {
				s.root.domain[v] |= only(q)
			}
			s.root.head[0][len(s.duration)], s.root.head[1][len(s.duration)] = windows.Head[v], windows.Tail[v]
			s.duration = append(s.duration, m.Duration(v, q))
		}
		for _, arc := range m.Forward.In.Of(v) {
			s.root.order(arc.Task, v)
		}
	}
	s.weigh()
	s.push(s.root)
	return s
}

// push opens a copy of a node.
func (s *Search) push(original *node) *node {
	if s.depth == len(s.open) {
		s.open = append(s.open, newNode(s.model))
	}
	n := s.open[s.depth]
	n.set(original)
	s.depth++
	s.work += len(s.duration) / 2
	return n
}

// Explore looks for schedules shorter than known, until the job's allowance ends.
// It returns a bound, which is 0 unless it has finished. Known must not rise between calls.
func (s *Search) Explore(job *search.Job, known model.Time) model.Time {
	for s.depth > 0 {
		s.limit = job.Below(min(known, job.Best.Makespan))
		if !job.Spend(s.work) {
			return 0
		}
		s.work = 0
		switch n := s.open[s.depth-1]; s.narrow(n) {
		case empty:
			s.fail(n)
		case stable:
			s.branch(job, n)
		case narrowing:
		}
	}
	job.Conclude()
	return job.Below(min(known, job.Best.Makespan)) + 1
}

// Shave returns a bound from low up to known: one more than the longest makespan
// that narrowing alone rules out.
func (s *Search) Shave(low, known model.Time) model.Time {
	const halvings = 12
	trial := newNode(s.model)
	for range halvings {
		if low >= known {
			break
		}
		trial.set(s.root)
		if s.limit = low + (known-low)/2; s.narrow(trial) == empty {
			low = s.limit + 1
		} else {
			known = s.limit
		}
	}
	return low
}

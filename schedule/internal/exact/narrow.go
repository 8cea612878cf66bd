package exact

import "github.com/placespan/placespan/schedule/internal/model"

// verdict is what narrowing made of a node.
type verdict int

const (
	empty     verdict = iota // it holds no schedule within the limit
	stable                   // nothing more follows
	narrowing                // more may follow
)

// narrower is the scratch space of narrowing one node.
type narrower struct {
	// limit is the longest makespan still of interest.
	limit model.Time
	work  int

	// fixed holds the tasks with one processor left, and used those processors.
	fixed, used set
	// queued holds, for each one-at-a-time processor, the fixed tasks that take time there.
	queued []set
	// soonest holds each task's two earliest finishes on different processors.
	soonest        []finishes
	changed        bool
	queue, choices ranking
	// culprit is the task that had no processor left, or -1.
	culprit int32
}

type finishes struct {
	first, second model.Time
	processor     int32
}

func newNarrower(m *model.Model) narrower {
	return narrower{queued: make([]set, m.Processors), soonest: make([]finishes, m.Tasks)}
}

func (s *Search) cell(v, q int32) int { return int(v)*s.model.Processors + int(q) }

// narrow tightens windows and domains in both directions. It returns after a
// bounded number of sweeps, since tiny durations can creep for long.
func (s *Search) narrow(n *node) verdict {
	const maxSweeps = 40
	s.culprit = -1
	calm := 0
	for sweep := 0; calm < 2; sweep++ {
		if sweep == maxSweeps {
			return narrowing
		}
		s.survey(n)
		if s.changed = false; !s.sweep(n, sweep%2) {
			return empty
		}
		if calm++; s.changed {
			calm = 0
		}
	}
	if s.overloaded(n) {
		return empty
	}
	return stable
}

func (s *Search) survey(n *node) {
	s.fixed, s.used = 0, 0
	clear(s.queued)
	for v, domain := range n.domain {
		if domain != 0 && domain.rest() == 0 {
			v, q := int32(v), domain.first()
			s.fixed, s.used = s.fixed|only(v), s.used|domain
			if s.duration[s.cell(v, q)] > 0 && s.model.OneAtATime(q) {
				s.queued[q] |= only(v)
			}
		}
	}
}

// sweep raises the heads of one side, and reports whether every task keeps a processor.
func (s *Search) sweep(n *node, side int) bool {
	d := s.model.Forward
	if side == 1 {
		d = d.Opposite
	}
	heads, tails := n.head[side], n.head[1-side]
	for _, v := range d.Order {
		soonest, domain := finishes{first: model.Never, second: model.Never}, n.domain[v]
		for left := domain; left != 0; left = left.rest() {
			q := left.first()
			cell := s.cell(v, q)
			var head model.Time
			if twin := (s.ofProcessor[q] &^ s.used).first(); twin < q && !s.used.has(q) {
				head = heads[s.cell(v, twin)]
			} else {
				head = s.earliestStart(n, side, d, v, q)
			}
			s.changed = s.changed || head > heads[cell]
			heads[cell] = head
			switch finish := head + s.duration[cell]; {
			case finish+tails[cell] > s.limit:
				domain, s.changed = domain&^only(q), true
			case finish < soonest.first:
				soonest = finishes{finish, soonest.first, q}
			default:
				soonest.second = min(soonest.second, finish)
			}
			s.work += 4
		}
		if n.domain[v], s.soonest[v] = domain, soonest; domain == 0 {
			s.culprit = v
			return false
		}
	}
	return true
}

// earliestStart returns when task v could start if it ran on processor q.
func (s *Search) earliestStart(n *node, side int, d *model.Direction, v, q int32) model.Time {
	heads, tails, cell := n.head[side], n.head[1-side], s.cell(v, q)
	head, duration := heads[cell], s.duration[cell]
	queue, choices := &s.queue, &s.choices
	queue.count, choices.count = 0, 0
	for others := s.queued[q] &^ only(v); others != 0; others = others.rest() {
		u := others.first()
		other := s.cell(u, q)
		if n.earlier[side][v].has(u) || duration > 0 && head+duration+s.duration[other]+tails[other] > s.limit {
			queue.add(heads[other], s.duration[other])
		}
		s.work += 4
	}
	head = max(head, queue.end())
	if !s.model.OneAtATime(q) {
		head = max(head, s.afterEarlier(n, side, v))
	}

	// Data that is late from elsewhere must be made here, and so joins the queue.
	for _, arc := range d.In.Of(v) {
		remote, other := s.remoteArrival(n, side, d, arc, q), s.cell(arc.Task, q)
		switch {
		case remote <= head:
		case !n.domain[arc.Task].has(q):
			head = remote
		default:
			head = max(head, min(remote, heads[other]+s.duration[other]))
			if s.model.OneAtATime(q) && s.duration[other] > 0 && !s.queued[q].has(arc.Task) {
				choices.add(-remote, int64(other))
			}
		}
		s.work += 6
	}
	for _, choice := range choices.items[:choices.count] {
		remote, other := -choice.key, choice.value
		queue.add(heads[other], s.duration[other])
		if head = max(head, min(remote, queue.end())); head >= remote {
			break
		}
		s.work += 10
	}
	s.work += 20
	return head
}

// afterEarlier covers the order chosen on processors that have no queue.
func (s *Search) afterEarlier(n *node, side int, v int32) model.Time {
	head := model.Time(0)
	for earlier := n.earlier[side][v] & s.fixed; earlier != 0; earlier = earlier.rest() {
		cell := s.cell(earlier.first(), n.domain[earlier.first()].first())
		head = max(head, n.head[side][cell]+s.duration[cell])
		s.work += 3
	}
	return head
}

// remoteArrival returns the earliest that an arc's data reaches q from another processor.
func (s *Search) remoteArrival(n *node, side int, d *model.Direction, arc model.Arc, q int32) model.Time {
	if network := &s.model.Network; network.Uniform() {
		if soonest := &s.soonest[arc.Task]; soonest.processor == q {
			return soonest.second + arc.Delay(network.Nearest)
		}
		return s.soonest[arc.Task].first + arc.Delay(network.Nearest)
	}
	arrival, links := model.Never, d.Into(q)
	for others := n.domain[arc.Task] &^ only(q); others != 0; others = others.rest() {
		cell := s.cell(arc.Task, others.first())
		arrival = min(arrival, n.head[side][cell]+s.duration[cell]+arc.Delay(links[others.first()]))
		s.work += 3
	}
	return arrival
}

package exact

import (
	"github.com/placespan/placespan/schedule/internal/model"
	"github.com/placespan/placespan/schedule/internal/search"
)

// weigh scores each task by its work and its heaviest edges, scaled to at most 1.
func (s *Search) weigh() {
	m, link, heaviest := s.model, s.model.MeanLink(), 1.0
	for v := range int32(m.Tasks) {
		s.score[v] = m.MeanDuration(v)
		for _, arcs := range [][]model.Arc{m.Forward.In.Of(v), m.Forward.Out.Of(v)} {
			for _, arc := range arcs {
				s.score[v] += arc.MeanDelay(link)
			}
		}
		heaviest = max(heaviest, s.score[v])
	}
	for v := range s.score {
		s.score[v] /= heaviest
	}
}

// fail closes the newest node, and learns from it which tasks to decide early.
func (s *Search) fail(n *node) {
	if s.depth--; s.strategy != ByFailures || s.depth == 0 {
		return
	}
	s.lastFailed = n.decided
	s.score[n.decided]++
	if s.culprit >= 0 {
		s.score[s.culprit]++
	}
	if s.failures++; s.failures == s.restart {
		s.failures, s.restart = 0, s.restart*3/2
		s.depth = 0
		s.push(s.root)
		for v := range s.score {
			s.score[v] /= 2
		}
	}
}

// branch splits the newest node, or records the schedule that it has come to.
func (s *Search) branch(job *search.Job, n *node) {
	if s.depth == 1 {
		s.root.set(n)
	}
	if v := s.nextTask(n); v >= 0 {
		s.branchOnProcessor(n, v)
	} else if rivals := s.conflict(n); rivals != 0 {
		s.branchOnOrder(n, rivals)
	} else {
		s.record(job, n)
	}
}

func (s *Search) nextTask(n *node) int32 {
	if s.strategy == ByFailures && !s.fixed.has(s.lastFailed) {
		return s.lastFailed
	}
	chosen, highest := int32(-1), -1.0
	for v, domain := range n.domain {
		score := s.score[v]
		if s.strategy == ByFailures {
			score /= float64((domain & s.used).size() + min(1, (domain&^s.used).size()))
		}
		if !s.fixed.has(int32(v)) && score > highest {
			chosen, highest = int32(v), score
		}
	}
	return chosen
}

// branchOnProcessor tries task v on its roomiest processor. The other branch
// rules out that choice together with its mirror images.
func (s *Search) branchOnProcessor(n *node, v int32) {
	chosen, shortest := int32(0), model.Never
	for domain := n.domain[v]; domain != 0; domain = domain.rest() {
		cell := s.cell(v, domain.first())
		if through := n.head[0][cell] + s.duration[cell] + n.head[1][cell]; through < shortest {
			chosen, shortest = domain.first(), through
		}
	}
	child := s.push(n)
	child.domain[v], child.decided, n.decided = only(chosen), v, v

	refuted, domain := only(chosen), n.domain[v]
	if !s.used.has(chosen) {
		refuted = s.ofProcessor[chosen] &^ s.used
	}
	for twins := s.ofTask[v]; twins != 0; twins = twins.rest() {
		if u := twins.first(); n.domain[u] == domain {
			n.domain[u] &^= refuted
		}
	}
}

// conflict returns tasks that overload a processor if all start at their heads,
// or none. Of several conflicts it takes that of the task with the least slack.
func (s *Search) conflict(n *node) set {
	var rivals set
	longest := model.Time(-1)
	for v, domain := range n.domain {
		v, q := int32(v), domain.first()
		cell := s.cell(v, q)
		moment := n.head[0][cell]
		through := moment + s.duration[cell] + n.head[1][cell]
		if through <= longest || s.duration[cell] == 0 {
			continue
		}
		var running set
		for u := range int32(s.model.Tasks) {
			if other := s.cell(u, q); n.domain[u] == domain && n.head[0][other] <= moment && moment < n.head[0][other]+s.duration[other] {
				running |= only(u)
			}
		}
		if s.work += 2 * s.model.Tasks; !s.fit(running, q) {
			rivals, longest = s.minimal(running, q), through
		}
	}
	return rivals
}

func (s *Search) fit(tasks set, q int32) bool {
	if s.model.OneAtATime(q) {
		return tasks.rest() == 0
	}
	for _, resource := range s.model.Resources {
		held := int64(0)
		for left := tasks; left != 0; left = left.rest() {
			held += resource.Demand[left.first()]
		}
		if s.work += 2 * tasks.size(); resource.Capacity[q] != model.NotCounted && held > resource.Capacity[q] {
			return false
		}
	}
	return true
}

// minimal drops tasks from a set that does not fit for as long as it still does not.
func (s *Search) minimal(tasks set, q int32) set {
	for left := tasks; left != 0; left = left.rest() {
		if fewer := tasks &^ only(left.first()); !s.fit(fewer, q) {
			tasks = fewer
		}
	}
	return tasks
}

// branchOnOrder uses that, of tasks that cannot all run at once, one ends before another starts.
func (s *Search) branchOnOrder(n *node, rivals set) {
	q := n.domain[rivals.first()].first()
	parent := s.spare
	parent.set(n)
	s.depth--
	firstChild := s.depth
	for firsts := rivals; firsts != 0; firsts = firsts.rest() {
		u := firsts.first()
		for seconds := rivals &^ only(u); seconds != 0; seconds = seconds.rest() {
			v := seconds.first()
			first, second := s.cell(u, q), s.cell(v, q)
			if parent.head[0][first]+s.duration[first]+s.duration[second]+parent.head[1][second] <= s.limit && parent.mayOrder(u, v) {
				child := s.push(parent)
				child.order(u, v)
				child.decided = v
				for _, later := range s.open[firstChild : s.depth-1] {
					later.notBefore[u] |= only(v)
				}
			}
		}
	}
}

// record builds the schedule of a node without conflicts. That lowers the limit,
// and the node stays open for what is shorter still.
func (s *Search) record(job *search.Job, n *node) {
	m, b := s.model, s.builder
	where, heads := make([]int32, m.Tasks), make([]model.Time, m.Tasks)
	for v, domain := range n.domain {
		where[v] = domain.first()
		heads[v] = n.head[0][s.cell(int32(v), where[v])]
	}
	if b.Build(m.Forward, b.Prioritize(m.Forward, heads), where) > s.limit {
		panic("exact: a node without conflicts has no schedule within the limit")
	}
	job.Record(m.Forward, b.Where, b.Finish, b.Makespan)
}

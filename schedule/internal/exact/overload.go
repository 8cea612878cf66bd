package exact

import "github.com/placespan/placespan/schedule/internal/model"

// ranking is a short list kept in order of rising key.
type ranking struct {
	count int
	items [Largest]ranked
}

type ranked struct{ key, value int64 }

func (r *ranking) add(key, value int64) {
	i := r.count
	for ; i > 0 && r.items[i-1].key > key; i-- {
		r.items[i] = r.items[i-1]
	}
	r.items[i] = ranked{key, value}
	r.count++
}

// end returns when tasks ranked by head, with their durations as values, are done on one processor.
func (r *ranking) end() model.Time {
	end := model.Time(0)
	for _, task := range r.items[:r.count] {
		end = max(end, task.key) + task.value
	}
	return end
}

// overloaded reports whether some tasks have more work than their windows have room.
func (s *Search) overloaded(n *node) bool {
	for used := s.used; used != 0; used = used.rest() {
		if s.queueOverloaded(n, used.first()) {
			return true
		}
	}
	return !s.model.Shared() && (s.platformOverloaded(n, 0) || s.platformOverloaded(n, 1))
}

// queueOverloaded tries every pair of a least head and a least tail on one processor.
func (s *Search) queueOverloaded(n *node, q int32) bool {
	byTail := &s.queue
	byTail.count = 0
	for tasks := s.queued[q]; tasks != 0; tasks = tasks.rest() {
		cell := s.cell(tasks.first(), q)
		byTail.add(-n.head[1][cell], int64(cell))
	}
	tasks := byTail.items[:byTail.count]
	for _, first := range tasks {
		head := n.head[0][first.value]
		end := head
		for _, task := range tasks {
			if n.head[0][task.value] >= head {
				if end += s.duration[task.value]; end-task.key > s.limit {
					return true
				}
			}
		}
	}
	s.work += 2 * len(tasks) * len(tasks)
	return false
}

// platformOverloaded takes the tasks by falling head on one side. Each such set
// has, on each processor, only the time between its least head and least tail there.
func (s *Search) platformOverloaded(n *node, side int) bool {
	heads, tails, byHead := n.head[side], n.head[1-side], &s.queue
	byHead.count = 0
	for v, domain := range n.domain {
		latest := model.Time(0)
		for ; domain != 0; domain = domain.rest() {
			latest = max(latest, heads[s.cell(int32(v), domain.first())])
		}
		byHead.add(-latest, int64(v))
	}
	var opens, closes, offered, room [Largest]model.Time
	var entered set
	spare := model.Time(0)
	for _, task := range byHead.items[:byHead.count] {
		v, least := int32(task.value), model.Never
		for domain := n.domain[v]; domain != 0; domain = domain.rest() {
			q := domain.first() % Largest
			cell := s.cell(v, q)
			if !entered.has(q) {
				entered, opens[q] = entered|only(q), model.Never
			}
			opens[q], closes[q] = min(opens[q], heads[cell]), max(closes[q], s.limit-tails[cell])
			offered[q], least = offered[q]+s.duration[cell], min(least, s.duration[cell])
			wider := min(offered[q], closes[q]-opens[q])
			spare, room[q] = spare+wider-room[q], wider
			s.work += 6
		}
		if spare -= least; spare < 0 {
			return true
		}
	}
	return false
}

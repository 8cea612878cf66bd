package model

import "slices"

// profile is what is free over time on a processor with capacities.
type profile struct {
	// steps are in order of time. The last, from the end of all tasks on, is empty.
	steps []step
	// more holds the words after the first, for each step.
	more   []uint64
	guards []uint64
}

// step lasts from its time to that of the next.
type step struct {
	from Time
	free uint64
}

func (p *profile) reset(capacity []uint64) {
	p.steps, p.more = append(p.steps[:0], step{free: capacity[0]}), append(p.more[:0], capacity[1:]...)
}

// at returns the step that holds a moment. It gallops from the back, where that usually is.
func (p *profile) at(moment Time) int {
	steps := p.steps
	after, stride := len(steps), 1
	for ; after > stride && steps[after-stride].from > moment; stride *= 2 {
		after -= stride
	}
	for stride /= 2; stride > 0; stride /= 2 {
		if after > stride && steps[after-stride].from > moment {
			after -= stride
		}
	}
	return after - 1
}

// earliest returns the first start from ready on at which need is free for the
// whole duration, with its step and the number of steps that it looked at. It
// may give up, with a start of limit or more.
func (p *profile) earliest(ready, duration, limit Time, need []uint64) (start Time, first, looks int) {
	steps, guard, word := p.steps, p.guards[0], need[0]
	begin := p.at(ready)
	start, first = ready, begin
	i := begin
	for ; i < len(steps)-1 && steps[i].from < start+duration; i++ {
		if (steps[i].free-word)&guard != guard || len(need) > 1 && !p.fitsMore(i, need[1:]) {
			if start, first = steps[i+1].from, i+1; start >= limit {
				break
			}
		}
	}
	return start, first, i - begin
}

func (p *profile) fitsMore(i int, need []uint64) bool {
	for w, free := range p.more[i*len(need):][:len(need)] {
		if guard := p.guards[w+1]; (free-need[w])&guard != guard {
			return false
		}
	}
	return true
}

// occupy takes the room that earliest found.
func (p *profile) occupy(start, finish Time, first int, need []uint64) {
	width := len(need) - 1
	if p.steps[first].from < start {
		p.cut(first, start, width)
		first++
	}
	for i := first; p.steps[i].from < finish; i++ {
		if i+1 == len(p.steps) || p.steps[i+1].from > finish {
			p.cut(i, finish, width)
		}
		p.steps[i].free -= need[0]
		for w, word := range need[1:] {
			p.more[i*width+w] -= word
		}
	}
}

// cut divides step i at a moment inside it.
func (p *profile) cut(i int, moment Time, width int) {
	p.steps = append(p.steps, step{})
	copy(p.steps[i+1:], p.steps[i:])
	p.steps[i+1].from = moment
	if width > 0 {
		p.more = slices.Insert(p.more, i*width, p.more[i*width:][:width]...)
	}
}

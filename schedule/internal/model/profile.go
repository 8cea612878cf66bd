package model

import (
	"slices"
	"sort"
)

// profile is what is free over time on a processor with capacities: steps that
// each last until the next. The last, from the end of all tasks on, is empty.
type profile struct {
	// blocks holds the steps in order. Each is its start followed by the packed
	// words of what is free. Blocks keep an insertion from moving all later steps.
	blocks [][]uint64
	guards []uint64
	// full has, for each kind of task, the spans in which one of them found no room, in
	// order. Later ones skip those, which keeps long profiles from taking quadratic time.
	full [][]span
}

// maxSteps is the size at which a block splits. A profile of one block is searched in full.
const maxSteps = 512

// cursor points at a step.
type cursor struct{ block, offset int32 }

func (p *profile) reset(capacity []uint64) {
	if p.blocks == nil {
		p.blocks = make([][]uint64, 1)
	}
	p.blocks = p.blocks[:1]
	p.blocks[0] = append(append(p.blocks[0][:0], 0), capacity...)
	for kind := range p.full {
		p.full[kind] = p.full[kind][:0]
	}
}

// at returns the step that holds a moment.
func (p *profile) at(moment Time) cursor {
	block := 0
	if len(p.blocks) > 1 {
		block = sort.Search(len(p.blocks), func(b int) bool { return Time(p.blocks[b][0]) > moment }) - 1
	}
	steps, stride, offset := p.blocks[block], len(p.guards)+1, 0
	for count := int(uint32(len(steps)) / uint32(stride)); count > 1; {
		half := count / 2
		// Masking, because a branch here is a coin toss.
		offset += half * stride &^ int((moment-Time(steps[offset+half*stride]))>>63)
		count -= half
	}
	return cursor{int32(block), int32(offset)}
}

// earliest returns the first start from ready on at which need is free for the
// whole duration, with its step and the number of steps that it looked at. It
// gives up at a start of limit or more, and returns that.
func (p *profile) earliest(ready, duration, limit Time, need []uint64) (start Time, first cursor, looks int) {
	guard, word, stride := p.guards[0], need[0], len(need)+1
	start, first = ready, p.at(ready)
	blocked := false
	for block, i := int(first.block), int(first.offset); block < len(p.blocks); block, i = block+1, 0 {
		for steps := p.blocks[block]; i < len(steps); i, looks = i+stride, looks+1 {
			from := Time(steps[i])
			if blocked {
				start, first = from, cursor{int32(block), int32(i)}
			}
			if from >= start+duration || start >= limit {
				return start, first, looks
			}
			blocked = (steps[i+1]-word)&guard != guard || stride > 2 && !fits(steps[i+1:], need, p.guards)
		}
	}
	return start, first, looks
}

func fits(free, need, guards []uint64) bool {
	for w, guard := range guards {
		if (free[w]-need[w])&guard != guard {
			return false
		}
	}
	return true
}

// earliestSkipping is earliest, except that it skips the spans that were full for
// earlier tasks of the kind, and joins them with what it finds full itself.
func (p *profile) earliestSkipping(ready, duration, limit Time, need []uint64, kind uint8) (start Time, first cursor, looks int) {
	const worthRemembering = 32 // steps
	if p.full == nil {
		p.full = make([][]span, kinds)
	}
	full := p.full[kind]
	low := sort.Search(len(full), func(i int) bool { return full[i].to >= ready })
	high := low
	for start = ready; ; {
		if high < len(full) && full[high].from <= start {
			start, high = max(start, full[high].to), high+1
			continue
		}
		stop := limit
		if high < len(full) {
			stop = min(limit, full[high].from)
		}
		var more int
		start, first, more = p.earliest(start, duration, stop, need)
		if looks += more; start < stop || start >= limit {
			break
		}
	}
	end := start
	if high < len(full) {
		end = min(end, full[high].from)
	}
	if high > low {
		p.full[kind] = slices.Replace(full, low, high, span{min(ready, full[low].from), end})
	} else if looks > worthRemembering && start > ready {
		p.full[kind] = slices.Insert(full, low, span{ready, end})
	}
	return start, first, looks
}

// occupy takes the room that earliest found.
func (p *profile) occupy(start, finish Time, at cursor, need []uint64) {
	stride, block, i := len(need)+1, int(at.block), int(at.offset)
	if Time(p.blocks[block][i]) < start {
		p.cut(block, i, start)
		i += stride
	}
	for steps := p.blocks[block]; ; {
		next := Never
		if i+stride < len(steps) {
			next = Time(steps[i+stride])
		} else if block+1 < len(p.blocks) {
			next = Time(p.blocks[block+1][0])
		}
		if next > finish {
			steps = p.cut(block, i, finish)
		}
		for w, word := range need {
			steps[i+1+w] -= word
		}
		if next >= finish {
			break
		}
		if i += stride; i == len(steps) {
			block, i = block+1, 0
			steps = p.blocks[block]
		}
	}
	p.splitIfFull(block)
	p.splitIfFull(int(at.block))
}

// cut divides a step at a moment inside it, and returns its block.
func (p *profile) cut(block, i int, moment Time) []uint64 {
	stride, old := len(p.guards)+1, p.blocks[block]
	steps := slices.Grow(old, stride)[:len(old)+stride]
	copy(steps[i+stride:], steps[i:])
	steps[i+stride], p.blocks[block] = uint64(moment), steps
	return steps
}

func (p *profile) splitIfFull(block int) {
	if steps, stride := p.blocks[block], len(p.guards)+1; len(steps) > maxSteps*stride {
		half := maxSteps / 2 * stride
		p.blocks[block] = steps[:half]
		p.blocks = slices.Insert(p.blocks, block+1, append(make([]uint64, 0, (maxSteps+2)*stride), steps[half:]...))
	}
}

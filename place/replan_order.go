package place

import "slices"

// Each search of the sequencer gets an equal part of totalLooks, and at least
// leastLooks, which keeps it near-linear. Small replans never reach the limit.
const (
	totalLooks = 2_000_000
	leastLooks = 16
	// spareLooks is the least for a spare processor, as giving up means downtime.
	spareLooks = 1024
)

// sequencer orders moves so that each finds room.
type sequencer struct {
	*instance
	room  room
	looks int
	done  []Move

	// pending holds the relocations, each with From where its replica is now.
	// One that is made has From equal to To.
	pending []Move
	// By processor, indexes into pending: of the replicas that wait for room there
	// where they run today, of those that wait parked or paused, and of those
	// that are on it and must leave.
	arriving, displaced, leaving [][]int
	// freed lists the processors that have gained room since they were last filled.
	freed []int
	// spare is where the look for a spare processor goes on.
	spare int
}

// order stops surplus replicas first and starts new ones last, which leaves the most room for the moves.
func (in *instance) order(changes []Move) []Move {
	q := sequencer{
		instance: in, room: in.currentRoom(), looks: max(totalLooks/(len(changes)+1), leastLooks),
		arriving: make([][]int, in.processors()), displaced: make([][]int, in.processors()),
		leaving: make([][]int, in.processors()), freed: slices.Clone(in.everyProcessor()),
	}
	var starts []Move
	for _, move := range changes {
		switch move.Action {
		case Stop:
			q.take(move)
		case Start:
			starts = append(starts, move)
		default:
			q.arriving[move.To] = append(q.arriving[move.To], len(q.pending))
			q.leaving[move.From] = append(q.leaving[move.From], len(q.pending))
			q.pending = append(q.pending, move)
		}
	}
	q.fillFreed()
	for k := range q.arriving {
		for len(q.arriving[k])+len(q.displaced[k]) > 0 {
			q.unblock(k)
			q.fillFreed()
		}
	}
	return append(q.done, starts...)
}

func (q *sequencer) take(move Move) {
	q.room.add(move.Module, move.To, 1)
	q.room.add(move.Module, move.From, -1)
	if q.done = append(q.done, move); move.From != Nowhere {
		q.freed = append(q.freed, move.From)
	}
}

// fillFreed serves displaced replicas last, so that one of them makes room for a whole run of exchanges.
func (q *sequencer) fillFreed() {
	for ; len(q.freed) > 0; q.freed = q.freed[1:] {
		k := q.freed[0]
		q.arriving[k] = q.fill(k, q.arriving[k], false)
		q.displaced[k] = q.fill(k, q.displaced[k], true)
	}
}

// fill brings in the replicas of a queue that fit on processor k, and returns the
// rest. It drops those that no longer wait in the way that the queue is for.
func (q *sequencer) fill(k int, queue []int, displaced bool) []int {
	var refused []int
	for ; len(queue) > 0 && len(refused) < q.looks; queue = queue[1:] {
		switch move := &q.pending[queue[0]]; {
		case move.From == k || (move.From != q.Modules[move.Module].Current[move.Replica]) != displaced:
		case q.room.fits(move.Module, k):
			q.take(*move)
			move.From = k
		default:
			refused = append(refused, queue[0])
		}
	}
	return append(queue, refused...)
}

// leavers returns the moves out of processor k, of which the first is still to be made.
func (q *sequencer) leavers(k int) []int {
	for len(q.leaving[k]) > 0 && q.pending[q.leaving[k][0]].From != k {
		q.leaving[k] = q.leaving[k][1:]
	}
	return q.leaving[k]
}

// unblock takes a replica out of the cycle that processor k waits for. There is
// one, since all that waits for k fits once all that must leave it has left.
func (q *sequencer) unblock(k int) {
	var best int
	bestRank, spare, looks := -1, Nowhere, q.looks
	for _, at := range q.cycleFrom(k) {
		for _, index := range q.leavers(at) {
			if looks--; looks < 0 && bestRank >= 0 {
				break
			}
			if q.pending[index].From != at {
				continue
			}
			to := q.findSpare(q.pending[index], &looks)
			if rank := q.rank(q.pending[index], to); rank > bestRank {
				best, bestRank, spare = index, rank, to
			}
			if bestRank == rankSpare+rankFrees+rankRedundant {
				looks = 0
			}
		}
	}
	q.displace(best, spare)
}

// What speaks for displacing a replica, the weightiest first.
const (
	rankSpare     = 4 // it keeps running
	rankRedundant = 2 // its module does
	rankFrees     = 1 // the next to arrive then fits
)

func (q *sequencer) rank(move Move, spare int) (rank int) {
	if spare != Nowhere {
		rank = rankSpare + rankRedundant
	} else if min(len(q.Modules[move.Module].Current), q.count(move.Module)) > 1 {
		rank = rankRedundant
	}
	q.room.add(move.Module, move.From, -1)
	if waiting := q.arriving[move.From]; len(waiting) > 0 && q.room.fits(q.pending[waiting[0]].Module, move.From) {
		rank += rankFrees
	}
	q.room.add(move.Module, move.From, 1)
	return rank
}

// cycleFrom follows blocked moves from processor k, and returns the processors
// on the cycle that they lead to, or the whole way if that is too long.
func (q *sequencer) cycleFrom(k int) []int {
	var way []int
	for seen := map[int]int{}; len(way) < q.looks && len(q.leavers(k)) > 0; k = q.pending[q.leavers(k)[0]].To {
		if first, again := seen[k]; again {
			return way[first:]
		}
		seen[k], way = len(way), append(way, k)
	}
	return way
}

// findSpare returns a processor that can take the replica meanwhile, or Nowhere.
// It has none for a replica that is parked already, so that moves come to an end.
func (q *sequencer) findSpare(move Move, looks *int) int {
	module := &q.Modules[move.Module]
	if move.From != module.Current[move.Replica] {
		return Nowhere
	}
	candidates := module.Allowed
	if candidates == nil {
		candidates = q.everyProcessor()
	}
	for range min(len(candidates), max(*looks, spareLooks)) {
		*looks--
		if k := candidates[q.spare%len(candidates)]; k != move.From && q.room.fits(move.Module, k) {
			return k
		}
		q.spare++
	}
	return Nowhere
}

// displace parks a replica on a spare processor, or pauses it.
func (q *sequencer) displace(index, spare int) {
	move := &q.pending[index]
	step := Move{Park, move.Module, move.Replica, move.From, spare}
	if move.From == q.Modules[move.Module].Current[move.Replica] {
		q.displaced[move.To] = append(q.displaced[move.To], index)
	}
	switch spare {
	case move.To:
		step.Action = Relocate
	case Nowhere:
		step.Action, move.Action = Pause, Resume
	default:
		q.leaving[spare] = append(q.leaving[spare], index)
	}
	q.take(step)
	move.From, q.freed = spare, append(q.freed, move.To)
}

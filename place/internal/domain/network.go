package domain

import (
	"math/bits"
	"slices"
)

const (
	// The distance between two domains is the mean over so many processors of each.
	samples = 6
	// No half gets less than one in leastHalf of the processors.
	leastHalf = 4
	// Arranging takes quadratic time, so more processors than this are halved in their own order.
	maxArranged = 2048
)

// Network returns the processors of any network, halved where the halves are
// farthest apart. No distance is above longest.
func Network(processors int, distance func(from, to int) int64, longest int64) *Group {
	// A round trip is scaled to just under MaxDistance, so that means keep their fractions.
	shift := bits.Len64(uint64(2*longest)) - bits.Len64(MaxDistance-1)
	n := network{order: Sequence(processors), between: func(a, b int32) int64 {
		trip := distance(int(a), int(b)) + distance(int(b), int(a))
		return trip << max(-shift, 0) >> max(shift, 0)
	}}
	group := flat(n.order, newLayout(n.divide(0, int32(processors)), n.apart, func(a, b int32) int64 { return n.between(n.order[a], n.order[b]) }))
	return &group
}

// network gives each domain a sample of its processors as its position.
type network struct {
	order   []int32
	between func(a, b int32) int64
}

func (n *network) divide(low, high int32) Domain {
	d, members := Domain{Low: low, High: high}, n.order[low:high]
	if len(members) > 1 {
		middle := (low + high) / 2
		if len(members) <= maxArranged {
			middle = low + int32(n.arrange(members))
		}
		d.Halves = []Domain{n.divide(low, middle), n.divide(middle, high)}
	}
	count := min(len(members), samples)
	for i := range count {
		d.position = append(d.position, members[(2*i+1)*len(members)/(2*count)])
	}
	return d
}

// arrange grows a set from the remotest member, always by the one that is nearest
// to the set and farthest from the rest. It leaves the members in that order, and
// returns the size at which set and rest are farthest apart on average.
func (n *network) arrange(members []int32) (size int) {
	count := len(members)
	toAll, toSet := make([]int64, count), make([]int64, count)
	for i, a := range members {
		for j, b := range members[:i] {
			distance := n.between(a, b)
			toAll[i], toAll[j] = toAll[i]+distance, toAll[j]+distance
		}
	}
	var across int64
	widest, next := -1.0, slices.Index(toAll, slices.Max(toAll))
	for taken := 1; taken < count; taken++ {
		last := taken - 1
		members[last], members[next] = members[next], members[last]
		toAll[last], toAll[next], toSet[last], toSet[next] = toAll[next], toAll[last], toSet[next], toSet[last]
		across += toAll[last] - 2*toSet[last]
		mean, smaller := float64(across)/float64(taken*(count-taken)), min(taken, count-taken)
		if leastHalf*smaller >= count && (mean > widest || mean == widest && smaller > min(size, count-size)) {
			widest, size = mean, taken
		}
		next = taken
		pull := func(i int) int64 { return int64(taken)*toAll[i] - int64(count)*toSet[i] }
		for i := taken; i < count; i++ {
			if toSet[i] += n.between(members[last], members[i]); pull(i) > pull(next) {
				next = i
			}
		}
	}
	return size
}

func (n *network) apart(a, b *Domain) (sum int64) {
	for _, p := range a.position {
		for _, q := range b.position {
			sum += n.between(p, q)
		}
	}
	return sum / int64(len(a.position)*len(b.position))
}

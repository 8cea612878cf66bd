package multilevel

import (
	"slices"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/cut"
)

const (
	// One round of recuts takes so many pairs for each part.
	pairsPerPart = 2
	// borderDraws is how long the look for a vertex on a border goes on.
	borderDraws = 1000
)

// recutter bisects the vertices of two parts afresh. That finds narrow places
// which are too far from the present border for an anneal to reach.
type recutter struct {
	*state
	task     *task
	meter    *portfolio.Meter
	members  [][]int32 // by part
	bisector cut.Bisector
	// inPair is 1 for the vertices in hand, and rank their place among those.
	inPair, rank []int32
}

// recut returns an answer that is no worse. It ends early if the meter reaches a fraction.
func (t *task) recut(a answer, until float64, meter *portfolio.Meter) answer {
	meter.Spend(stateWork * t.Extent())
	r := recutter{
		state: t.newState(t.Graph, slices.Clone(a.part)), task: t, meter: meter,
		members: make([][]int32, t.layout.Parts()), inPair: make([]int32, len(a.part)), rank: make([]int32, len(a.part)),
	}
	for v, p := range r.part {
		r.members[p] = append(r.members[p], int32(v))
	}
	for left := pairsPerPart * len(r.members); left > 0 && meter.Fraction() < until; left-- {
		if pair, found := r.neighbours(); found {
			r.try(pair)
		}
	}
	return answer{r.part, r.score}
}

// neighbours draws two parts that share a border.
func (r *recutter) neighbours() (pair [2]int32, found bool) {
	for range borderDraws {
		r.meter.Spend(visitWork)
		if v := int32(r.meter.Rand.IntN(len(r.part))); r.ties[v].outside > 0 {
			return [2]int32{r.part[v], r.across(v, int32(r.meter.Rand.IntN(int(r.ties[v].outside))))}, true
		}
	}
	return pair, false
}

// try bisects a pair of parts, and keeps the result unless it is worse.
func (r *recutter) try(pair [2]int32) {
	both := slices.Concat(r.members[pair[0]], r.members[pair[1]])
	for i, v := range both {
		r.inPair[v], r.rank[v] = 1, int32(i)
	}
	g := r.Induced(both, r.inPair, r.rank)
	request := cut.Request{
		Room:     [2][]int64{r.task.roomOf(pair[0]), r.task.roomOf(pair[1])},
		Distance: r.layout.Distance(pair[0], pair[1]), Bias: r.bias(both, pair),
	}
	before, was := r.score, make([]int32, len(both))
	for i, side := range r.bisector.Bisect(g, request, 1, r.meter) {
		v := both[i]
		was[i], r.inPair[v] = r.part[v], 0
		r.meter.Spend(2 * splitWork * (1 + len(r.Of(v))))
		r.send(v, pair[side])
	}
	if before.Beats(r.score) {
		for i, v := range both {
			r.send(v, was[i])
		}
		return
	}
	r.members[pair[0]], r.members[pair[1]] = r.members[pair[0]][:0], r.members[pair[1]][:0]
	for _, v := range both {
		r.members[r.part[v]] = append(r.members[r.part[v]], v)
	}
}

// bias returns how much more the second part costs each vertex than the first, by its edges to other parts.
func (r *recutter) bias(vertices []int32, pair [2]int32) []int64 {
	if r.layout.IsEven() {
		return nil
	}
	bias := make([]int64, len(vertices))
	for i, v := range vertices {
		for _, arc := range r.Of(v) {
			if other := r.part[arc.To]; r.inPair[arc.To] == 0 {
				bias[i] += int64(arc.Weight) * (r.layout.Distance(pair[1], other) - r.layout.Distance(pair[0], other))
			}
		}
	}
	return bias
}

// send moves v to a part, unless it is there or may not go.
func (s *state) send(v, to int32) {
	if s.part[v] != to && s.admits(to, v) {
		s.move(v, to, s.change(v, to))
	}
}

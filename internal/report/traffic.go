package report

import (
	"slices"

	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
)

// matrixRows is about the most rows that can be told apart.
const matrixRows = 96

// matrix is the volume from one band to another. Breaks are the rows at which a group begins.
type matrix struct {
	Names   []string    `json:"names"`
	Volumes [][]float64 `json:"volumes"`
	Breaks  []int       `json:"breaks"`
}

// end is the share of an edge's volume that the replicas at one place in the hierarchy's order have yet to send, or to receive.
type end struct {
	rank, band int
	share      float64
}

// traffic returns nil if there is none.
func (p *placement) traffic() *matrix {
	if !slices.ContainsFunc(p.Edges, func(e place.Edge) bool { return e.Volume > 0 }) {
		return nil
	}
	bands, bandOf := p.bands(matrixRows)
	m := &matrix{}
	for i, band := range bands {
		m.Names, m.Volumes = append(m.Names, band.name), append(m.Volumes, make([]float64, len(bands)))
		if i > 0 && band.group != bands[i-1].group {
			m.Breaks = append(m.Breaks, i)
		}
	}
	tiers, ends := p.tiers(), p.ends(bandOf)
	var senders, receivers []end
	for _, edge := range p.Edges {
		from, to := ends[edge.From], ends[edge.To]
		if len(from) == 1 && len(to) == 1 {
			m.Volumes[from[0].band][to[0].band] += edge.Volume
			continue
		}
		senders, receivers = append(senders[:0], from...), append(receivers[:0], to...)
		for _, groupAt := range tiers {
			m.sendWithin(groupAt, edge.Volume, senders, receivers)
		}
	}
	return m
}

func (p *placement) routesLocally() bool { return p.Platform.Network.Routing == platform.Local }

// tiers lists the ever wider groups within which traffic stays if it can, the last being
// the whole platform. Each gives for every rank the first rank of its group.
func (p *placement) tiers() (tiers [][]int) {
	if p.routesLocally() {
		alone := slices.Sorted(slices.Values(p.order))
		tiers = append(tiers, alone)
		for _, groupOf := range slices.Backward(p.groups) {
			groupAt := slices.Clone(alone)
			for rank := 1; rank < len(p.order); rank++ {
				if groupOf[p.order[rank]] == groupOf[p.order[rank-1]] {
					groupAt[rank] = groupAt[rank-1]
				}
			}
			tiers = append(tiers, groupAt)
		}
	}
	return append(tiers, make([]int, len(p.order)))
}

// ends lists each module's ends by rank: one a processor, or one a band if the routing tells no more apart.
func (p *placement) ends(bandOf []int) [][]end {
	rankOf := make([]int, len(p.order))
	for rank, k := range p.order {
		rankOf[k] = rank
	}
	all := make([][]end, len(p.of))
	for m, replicas := range p.of {
		own := make([]end, len(replicas))
		for i, k := range replicas {
			own[i] = end{rankOf[k], bandOf[k], 1 / float64(len(replicas))}
		}
		slices.SortFunc(own, func(a, b end) int { return a.rank - b.rank })
		all[m] = merged(own, func(a, b end) bool { return a.rank == b.rank || !p.routesLocally() && a.band == b.band })
	}
	return all
}

// merged adds up the shares of neighbours that belong together.
func merged(ends []end, together func(a, b end) bool) []end {
	if len(ends) == 1 {
		return ends
	}
	var sums []end
	for _, e := range ends {
		if last := len(sums) - 1; last >= 0 && together(sums[last], e) {
			sums[last].share += e.share
		} else {
			sums = append(sums, e)
		}
	}
	return sums
}

// sendWithin walks both sides by rank, a group at a time.
func (m *matrix) sendWithin(groupAt []int, volume float64, senders, receivers []end) {
	for len(senders) > 0 && len(receivers) > 0 {
		group := min(groupAt[senders[0].rank], groupAt[receivers[0].rank])
		inGroup := func(ends []end) (count int) {
			for count < len(ends) && groupAt[ends[count].rank] == group {
				count++
			}
			return count
		}
		sending, receiving := inGroup(senders), inGroup(receivers)
		if sending > 0 && receiving > 0 {
			m.send(volume, senders[:sending], receivers[:receiving])
		}
		senders, receivers = senders[sending:], receivers[receiving:]
	}
}

// send matches as much as it can, evenly over all pairs, and takes that from both sides' shares.
func (m *matrix) send(volume float64, senders, receivers []end) {
	offered, wanted := totalShare(senders), totalShare(receivers)
	if offered == 0 || wanted == 0 {
		return
	}
	sameBand := func(a, b end) bool { return a.band == b.band }
	columns := merged(receivers, sameBand)
	for _, s := range merged(senders, sameBand) {
		for _, r := range columns {
			m.Volumes[s.band][r.band] += volume * s.share * r.share / max(offered, wanted)
		}
	}
	for i := range senders {
		senders[i].share *= 1 - min(offered, wanted)/offered
	}
	for i := range receivers {
		receivers[i].share *= 1 - min(offered, wanted)/wanted
	}
}

func totalShare(ends []end) (total float64) {
	for _, e := range ends {
		total += e.share
	}
	return total
}

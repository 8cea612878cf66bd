package report

import (
	"slices"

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

// end is the share of an edge's volume that one processor has yet to send, or to receive.
type end struct {
	processor int
	share     float64
}

// traffic returns nil if there is none.
func (p *placement) traffic() *matrix {
	bands, bandOf := p.bands(matrixRows)
	m := &matrix{}
	for i, band := range bands {
		m.Names, m.Volumes = append(m.Names, band.name), append(m.Volumes, make([]float64, len(bands)))
		if i > 0 && band.group != bands[i-1].group {
			m.Breaks = append(m.Breaks, i)
		}
	}
	tiers, total := p.tiers(), 0.0
	for _, edge := range p.Edges {
		total += edge.Volume
		from, to := p.of[edge.From], p.of[edge.To]
		if len(from) == 1 && len(to) == 1 {
			m.Volumes[bandOf[from[0]]][bandOf[to[0]]] += edge.Volume
			continue
		}
		senders, receivers := ends(from), ends(to)
		for _, groupOf := range tiers {
			m.send(edge.Volume, senders, receivers, groupOf, bandOf)
		}
	}
	if total == 0 {
		return nil
	}
	return m
}

// tiers lists the ever wider groups within which traffic stays if it can. The last is the whole platform.
func (p *placement) tiers() (tiers [][]int) {
	if p.Platform.Network.Routing == platform.Local {
		tiers = append(slices.Clone(p.groups), slices.Sorted(slices.Values(p.order)))
		slices.Reverse(tiers)
	}
	return append(tiers, make([]int, len(p.order)))
}

func ends(replicas []int) (all []end) {
	for _, k := range slices.Sorted(slices.Values(replicas)) {
		if len(all) == 0 || all[len(all)-1].processor != k {
			all = append(all, end{processor: k})
		}
		all[len(all)-1].share += 1 / float64(len(replicas))
	}
	return all
}

// send matches as much as it can within each group, evenly over its pairs, and takes that from both sides' shares.
func (m *matrix) send(volume float64, senders, receivers []end, groupOf, bandOf []int) {
	offered, wanted := map[int]float64{}, map[int]float64{}
	within := map[int][]end{}
	for _, s := range senders {
		offered[groupOf[s.processor]] += s.share
	}
	for _, r := range receivers {
		g := groupOf[r.processor]
		wanted[g], within[g] = wanted[g]+r.share, append(within[g], r)
	}
	left := func(own, other float64) float64 { return 1 - min(own, other)/own }
	for i, s := range senders {
		g := groupOf[s.processor]
		if s.share == 0 || wanted[g] == 0 {
			continue
		}
		for _, r := range within[g] {
			m.Volumes[bandOf[s.processor]][bandOf[r.processor]] += volume * s.share * r.share / max(offered[g], wanted[g])
		}
		senders[i].share *= left(offered[g], wanted[g])
	}
	for i, r := range receivers {
		if g := groupOf[r.processor]; r.share > 0 {
			receivers[i].share *= left(wanted[g], offered[g])
		}
	}
}

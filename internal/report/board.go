package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/internal/summary"
	"github.com/placespan/placespan/place"
)

// roomyCards is the most cards that list their modules unasked.
const roomyCards = 32

// board is processors as cards. If it is Replanned, it also shows what they held before.
type board struct {
	Groups    []group `json:"groups"`
	Replanned bool    `json:"replanned"`
	Dense     bool    `json:"dense"`
}

type group struct {
	Name  string `json:"name"`
	Cards []card `json:"cards"`
}

type card struct {
	Name   string  `json:"name"`
	Held   string  `json:"held"`
	Empty  bool    `json:"empty"`
	Gauges []gauge `json:"gauges"`
	Chips  []chip  `json:"chips"`
}

// gauge has shares only where there is a limit.
type gauge struct {
	Resource string   `json:"resource"`
	Text     string   `json:"text"`
	Share    *float64 `json:"share,omitzero"`
	Before   *float64 `json:"before,omitzero"`
}

// chip is one module on a card. Count is empty for a single replica, and Change if their number stays.
type chip struct {
	Name   string `json:"name"`
	Count  string `json:"count,omitzero"`
	Change string `json:"change,omitzero"`
}

// The changes of a chip are also the classes of its style.
const arrives, leaves = "arrives", "leaves"

// board has about so many cards, each with at most so many gauges.
func (p *placement) board(cards, gauges int) *board {
	b := &board{Replanned: p.result.Replan != nil, Dense: len(p.order) > roomyCards}
	bands, bandOf := p.bands(cards)
	tallies, loads, before := p.tallies(len(bands), bandOf), place.Loads(p.Problem, p.result.Processors), p.loadsBefore()
	for i, band := range bands {
		if i == 0 || band.group != bands[i-1].group {
			b.Groups = append(b.Groups, group{Name: band.group})
		}
		c, last := newCard(band.name, tallies[i]), &b.Groups[len(b.Groups)-1]
		c.Gauges = fullest(newGauges(sumLoads(loads, band.processors), sumLoads(before, band.processors)), gauges)
		last.Cards = append(last.Cards, c)
	}
	return b
}

// newCard lists first the modules that change.
func newCard(name string, tallies []tally) card {
	c, held := card{Name: name, Held: "empty", Chips: make([]chip, 0, len(tallies))}, 0
	for _, changed := range []bool{true, false} {
		for _, t := range tallies {
			if changed == (t.before != t.after) {
				c.Chips, held = append(c.Chips, t.chip()), held+t.after
			}
		}
	}
	if c.Empty = held == 0; !c.Empty {
		c.Held = "holds " + display.Number(float64(held))
	}
	return c
}

func newGauges(loads, before []place.Load) (gauges []gauge) {
	usedBefore := map[string]float64{}
	for _, load := range before {
		usedBefore[load.Resource] = load.Used
	}
	for _, load := range loads {
		if load.Capacity == 0 {
			continue
		}
		g := gauge{Resource: load.Resource, Text: summary.LoadText(load)}
		if !math.IsInf(load.Capacity, 1) {
			if g.Share = new(load.Used / load.Capacity); before != nil {
				g.Before = new(usedBefore[load.Resource] / load.Capacity)
			}
		}
		gauges = append(gauges, g)
	}
	return gauges
}

// fullest leaves gauges in their order unless they are too many.
func fullest(gauges []gauge, most int) []gauge {
	if len(gauges) <= most {
		return gauges
	}
	none := new(0.0)
	slices.SortStableFunc(gauges, func(a, b gauge) int { return cmp.Compare(*cmp.Or(b.Share, none), *cmp.Or(a.Share, none)) })
	return gauges[:most]
}

// sumLoads relies on all processors listing the same resources in the same order. It is nil for nil loads.
func sumLoads(loads [][]place.Load, processors []int) []place.Load {
	if loads == nil {
		return nil
	}
	sums := slices.Clone(loads[processors[0]])
	for _, k := range processors[1:] {
		for i, load := range loads[k] {
			sums[i].Used += load.Used
			sums[i].Capacity += load.Capacity
		}
	}
	return sums
}

// loadsBefore returns the loads of the replicas that run today, or nil unless there is a replan.
func (p *placement) loadsBefore() [][]place.Load {
	if p.result.Replan == nil {
		return nil
	}
	tolerance, _ := p.EffectiveBalance()
	today := place.Problem{Platform: p.Platform, Balance: &tolerance} // a balance counts the modules without demands
	var processors []int
	for _, module := range p.Modules {
		if module.Replicas = len(module.Current); module.Replicas > 0 {
			today.Modules, processors = append(today.Modules, module), append(processors, module.Current...)
		}
	}
	return place.Loads(&today, processors)
}

// tally counts one module's replicas in one band.
type tally struct {
	name          string
	before, after int
}

// tallies lists each band's modules.
func (p *placement) tallies(bands int, bandOf []int) [][]tally {
	tallies, newest := make([][]tally, bands), slices.Repeat([]int{-1}, bands)
	on := func(module, processor int) *tally {
		b := bandOf[processor]
		if newest[b] != module {
			tallies[b], newest[b] = append(tallies[b], tally{name: p.Modules[module].Name}), module
		}
		return &tallies[b][len(tallies[b])-1]
	}
	for m, after := range p.of {
		before := after
		if p.result.Replan != nil {
			before = p.Modules[m].Current
		}
		for _, k := range after {
			on(m, k).after++
		}
		for _, k := range before {
			on(m, k).before++
		}
	}
	return tallies
}

func (t tally) chip() chip {
	c := chip{Name: t.name}
	switch {
	case t.after > t.before:
		c.Change = arrives
	case t.after < t.before:
		c.Change = leaves
	}
	switch {
	case t.before > 0 && t.after > 0 && t.before != t.after:
		c.Count = fmt.Sprintf("%d → %d", t.before, t.after)
	case max(t.before, t.after) > 1:
		c.Count = "×" + display.Number(float64(max(t.before, t.after)))
	}
	return c
}

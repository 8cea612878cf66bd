package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/internal/summary"
	"github.com/placespan/placespan/place"
)

// About the most cards on a page, and the most edges and moves that are listed.
const (
	pageCards   = 256
	listedEdges = 12
	listedMoves = 1000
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

// chip counts one module's replicas on a card.
type chip struct {
	Name   string `json:"name"`
	Count  int    `json:"count"`
	Before int    `json:"before"`
}

// placement is an answer with the processors of each module.
type placement struct {
	*place.Problem
	*hierarchy
	result *format.Result
	of     [][]int
}

func newPlacement(p *place.Problem, r *format.Result) (*placement, error) {
	of, rest := make([][]int, len(p.Modules)), r.Processors
	for m := range of {
		count := max(p.Modules[m].Replicas, 1)
		of[m], rest = rest[:count], rest[count:]
	}
	h, err := newHierarchy(&p.Platform)
	return &placement{p, h, r, of}, err
}

func (p *page) addPlacement(problem *format.Problem, r *format.Result) error {
	placed, err := newPlacement(problem.Place, r)
	if err != nil {
		return err
	}
	why, err := place.Explain(problem.Place, r.Processors)
	if err != nil {
		return err
	}
	about := costText(why)
	if len(placed.order) > roomyCards {
		about += " Search to see what a processor holds."
	}
	if len(placed.order) > pageCards {
		about += " Neighbours share a card: +3 stands for three more."
	}
	p.add(section{Title: "Placement", About: about, Wide: true, Board: placed.board(pageCards)})
	if r.Replan != nil && len(r.Replan.Moves) > 0 {
		p.add(movesSection(problem, r.Replan))
	}
	if traffic := placed.traffic(); traffic != nil {
		p.add(section{Title: "Traffic", About: "Volume from each row to each column. What is on the diagonal stays where it is.", Matrix: traffic})
	}
	if len(why.Edges) > 0 {
		list := newTable("llrr", "from", "to", "cost", "share")
		for _, dear := range why.Edges[:min(len(why.Edges), listedEdges)] {
			edge := placed.Edges[dear.Edge]
			list.add(placed.Modules[edge.From].Name, placed.Modules[edge.To].Name, display.Number(dear.Cost), display.Percent(dear.Cost/why.Cost))
		}
		p.add(section{Title: "Dearest edges", About: "Of " + display.Count(len(why.Edges), "edge") + " with any cost.", Table: list})
	}
	return nil
}

func costText(why *place.Explanation) string {
	var parts []string
	names := []string{"traffic", "running modules", "moves", "the price of processors"}
	for i, cost := range []float64{why.Parts.Edges, why.Parts.Modules, why.Parts.Moves, why.Parts.Prices} {
		if cost > 0 {
			parts = append(parts, display.Percent(cost/why.Cost)+" "+names[i])
		}
	}
	if parts == nil {
		return "This placement costs nothing."
	}
	return "The cost is " + strings.Join(parts, ", ") + "."
}

func movesSection(problem *format.Problem, plan *place.Replan) section {
	list := newTable("rl", "step", "action")
	for i, move := range plan.Moves[:min(len(plan.Moves), listedMoves)] {
		list.add(display.Number(float64(i+1)), problem.MoveText(move))
	}
	about := display.Count(len(plan.Moves), "step") + ", in order. A move starts the new copy before it stops the old."
	if len(plan.Moves) > listedMoves {
		about += " These are the first; --emit moves lists them all."
	}
	if plan.Broken != "" {
		about += " Today's placement is not valid: " + plan.Broken + "."
	}
	return section{Title: "Moves", About: about, Table: list}
}

func (p *placement) board(about int) *board {
	b := &board{Replanned: p.result.Replan != nil, Dense: len(p.order) > roomyCards}
	bands, bandOf := p.bands(about)
	chips, loads, before := p.chips(len(bands), bandOf), place.Loads(p.Problem, p.result.Processors), p.loadsBefore()
	for i, band := range bands {
		c, held := card{Name: band.name, Chips: chips[i], Held: "empty"}, 0
		for _, chip := range c.Chips {
			held += chip.Count
		}
		if held > 0 {
			c.Held = fmt.Sprint("holds ", display.Number(float64(held)))
		}
		for _, first := range loads[0] {
			load := sumLoads(loads, band.processors, first.Resource)
			g := gauge{Resource: load.Resource, Text: summary.LoadText(load)}
			if load.Capacity > 0 && !math.IsInf(load.Capacity, 1) {
				if g.Share = new(load.Used / load.Capacity); before != nil {
					g.Before = new(sumLoads(before, band.processors, load.Resource).Used / load.Capacity)
				}
			}
			if load.Capacity > 0 {
				c.Gauges = append(c.Gauges, g)
			}
		}
		if i == 0 || band.group != bands[i-1].group {
			b.Groups = append(b.Groups, group{Name: band.group})
		}
		last := &b.Groups[len(b.Groups)-1]
		last.Cards = append(last.Cards, c)
	}
	return b
}

func sumLoads(loads [][]place.Load, processors []int, resource string) place.Load {
	sum := place.Load{Resource: resource}
	for _, k := range processors {
		for _, load := range loads[k] {
			if load.Resource == resource {
				sum.Used, sum.Capacity = sum.Used+load.Used, sum.Capacity+load.Capacity
			}
		}
	}
	return sum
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

// chips lists each band's modules, those that change first.
func (p *placement) chips(bands int, bandOf []int) [][]chip {
	chips, newest := make([][]chip, bands), slices.Repeat([]int{-1}, bands)
	on := func(module, processor int) *chip {
		b := bandOf[processor]
		if newest[b] != module {
			chips[b], newest[b] = append(chips[b], chip{Name: p.Modules[module].Name}), module
		}
		return &chips[b][len(chips[b])-1]
	}
	for m, after := range p.of {
		before := after
		if p.result.Replan != nil {
			before = p.Modules[m].Current
		}
		for _, k := range after {
			on(m, k).Count++
		}
		for _, k := range before {
			on(m, k).Before++
		}
	}
	change := func(c chip) int { return min(max(c.Count-c.Before, c.Before-c.Count), 1) }
	for _, list := range chips {
		slices.SortStableFunc(list, func(a, b chip) int { return cmp.Compare(change(b), change(a)) })
	}
	return chips
}

package report

import (
	"strings"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/internal/summary"
	"github.com/placespan/placespan/place"
)

const (
	// pageCards is about the most cards on a page. Each has the pageGauges fullest of its gauges.
	pageCards, pageGauges = 256, 12
	// listedEdges is the most edges that are listed.
	listedEdges = 12
)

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
		count := p.Modules[m].Count()
		of[m], rest = rest[:count], rest[count:]
	}
	h, err := newHierarchy(&p.Platform)
	return &placement{p, h, r, of}, err
}

func (p *page) addPlacement(problem *place.Problem, r *format.Result, moves *summary.Table) error {
	placed, err := newPlacement(problem, r)
	if err != nil {
		return err
	}
	why, err := place.Explain(problem, r.Processors)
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
	p.add(section{Title: "Placement", About: about, Wide: true, Board: placed.board(pageCards, pageGauges)})
	if moves != nil {
		p.addSummary(moves)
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

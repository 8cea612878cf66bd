package summary

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

type placementExplanation struct {
	Kind string `json:"kind"`
	costs
	Processors []processorLoad `json:"processors"`
	Links      []linkLoad      `json:"links"`
	// FullProcessors and FullLinks count the capacities that are nearlyFull, listed or not.
	FullProcessors int `json:"tight_processor_count"`
	FullLinks      int `json:"tight_link_count"`
}

// nearlyFull is the share of a capacity from which it counts as tight.
const nearlyFull = 0.9

// costs is what the explanations of a placement and of a module share.
type costs struct {
	Cost  float64    `json:"cost"`
	Parts costParts  `json:"parts"`
	Edges []edgeCost `json:"edges"`
	// EdgeCount includes those past maxRanked.
	EdgeCount int `json:"edge_count"`
}

type costParts struct {
	Modules float64 `json:"modules"`
	Edges   float64 `json:"edges"`
	Moves   float64 `json:"moves"`
	Prices  float64 `json:"prices"`
}

type edgeCost struct {
	From   string  `json:"from"`
	To     string  `json:"to"`
	Volume float64 `json:"volume"`
	Cost   float64 `json:"cost"`
}

type processorLoad struct {
	Processor string  `json:"processor"`
	Resource  string  `json:"resource"`
	Used      float64 `json:"used"`
	Capacity  float64 `json:"capacity"`
}

type linkLoad struct {
	From     string  `json:"from"`
	To       string  `json:"to"`
	Used     float64 `json:"used"`
	Capacity float64 `json:"capacity"`
}

func namedCosts(p *place.Problem, cost float64, parts place.Costs, edges []place.EdgeCost) costs {
	named := costs{Cost: cost, Parts: costParts(parts), EdgeCount: len(edges)}
	for _, e := range first(edges, maxRanked) {
		edge := &p.Edges[e.Edge]
		named.Edges = append(named.Edges, edgeCost{p.Modules[edge.From].Name, p.Modules[edge.To].Name, edge.Volume, e.Cost})
	}
	return named
}

func (p *page) addCosts(label string, c costs) {
	p.addShares(label, c.Parts.Modules+c.Parts.Edges+c.Parts.Moves+c.Parts.Prices,
		[]share{{"module costs", c.Parts.Modules}, {"edges", c.Parts.Edges}, {"moves", c.Parts.Moves}, {"processor prices", c.Parts.Prices}})
	var table display.Table
	table.Add("Heaviest edges", "Volume", "Cost")
	for _, e := range first(c.Edges, shortList) {
		table.Add(arrow(item(e.From), item(e.To)), display.Number(e.Volume), display.Number(e.Cost))
	}
	p.addTable(&table, c.EdgeCount, 1, 2)
}

func explainPlacement(p *place.Problem, processors []int) (Explanation, error) {
	found, err := place.Explain(p, processors)
	if err != nil {
		return nil, err
	}
	e, all := &placementExplanation{Kind: "place", costs: namedCosts(p, found.Cost, found.Parts, found.Edges)}, p.Platform.Processors
	for i, l := range found.Processors {
		if i < maxRanked {
			e.Processors = append(e.Processors, processorLoad{all[l.Processor].Name, l.Resource, l.Used, l.Capacity})
		}
		if l.Used/l.Capacity >= nearlyFull {
			e.FullProcessors++
		}
	}
	for i, l := range found.Links {
		if i < maxRanked {
			e.Links = append(e.Links, linkLoad{all[l.From].Name, all[l.To].Name, l.Used, l.Capacity})
		}
		if l.Used/l.Capacity >= nearlyFull {
			e.FullLinks++
		}
	}
	return e, nil
}

func (e *placementExplanation) page(size string) page {
	out := page{title: size + ": what makes the cost"}
	out.addCosts("Cost", e.costs)
	var processors, links display.Table
	for _, l := range first(e.Processors, shortList) {
		processors.Add(display.Name(l.Processor, nameWidth), display.Name(l.Resource, nameWidth), loadGauge(l.Used, l.Capacity))
	}
	for _, l := range first(e.Links, shortList) {
		links.Add(arrow(display.Name(l.From, nameWidth), display.Name(l.To, nameWidth)), loadGauge(l.Used, l.Capacity))
	}
	out.addFullest("Fullest processors", e.FullProcessors, processors.Lines())
	out.addFullest("Fullest links", e.FullLinks, links.Lines())
	return out
}

func loadGauge(used, capacity float64) string {
	return gauge([]place.Load{{Used: used, Capacity: capacity}}, "")
}

func (p *page) addFullest(heading string, tight int, rows []string) {
	if len(rows) > 0 {
		p.add(append([]string{fmt.Sprintf("%s: %s at %s or more", heading, display.Count(tight, "limit"), display.Percent(nearlyFull))}, rows...))
	}
}

type moduleExplanation struct {
	Kind       string   `json:"kind"`
	Name       string   `json:"name"`
	Processors []string `json:"processors"`
	costs
	Alternatives []alternative `json:"alternatives"`
	Untried      int           `json:"untried"`
}

func explainModule(p *place.Problem, processors []int, module int) (Explanation, error) {
	found, err := place.ExplainModule(p, processors, module)
	if err != nil {
		return nil, err
	}
	e := &moduleExplanation{Kind: "module", Name: p.Modules[module].Name, costs: namedCosts(p, found.Cost, found.Parts, found.Edges), Untried: found.Untried}
	for _, k := range found.Processors {
		e.Processors = append(e.Processors, p.Platform.Processors[k].Name)
	}
	for _, a := range found.Alternatives {
		named := alternative{Processor: p.Platform.Processors[a.Processor].Name, From: e.Processors[a.Replica], Obstacles: a.Obstacles}
		if !slices.ContainsFunc(a.Obstacles, func(o solve.Obstacle) bool { return o.Rule == "route" }) {
			named.Change = &a.Change
		}
		if a.Swap != nil {
			named.Swap = &swap{p.Modules[a.Swap.Module].Name, a.Swap.Change}
		}
		e.Alternatives = append(e.Alternatives, named)
	}
	return e, nil
}

func (e *moduleExplanation) page(string) page {
	const maxNamed = 3
	hosts := slices.Compact(slices.Sorted(slices.Values(e.Processors)))
	where := display.Count(len(hosts), "processor")
	if len(hosts) <= maxNamed {
		for i, host := range hosts {
			hosts[i] = display.Name(host, nameWidth)
		}
		where = strings.Join(hosts, ", ")
	}
	out := page{title: item(e.Name) + " is on " + where}
	if len(e.Processors) > 1 {
		out.title = fmt.Sprintf("%s has %s on %s", item(e.Name), display.Count(len(e.Processors), "replica"), where)
	}
	out.title += ", in a placement that costs " + display.Number(e.Cost)
	out.addCosts("Its own part", e.costs)
	out.addAlternatives("Cost", e.Alternatives, e.Untried, len(hosts) > 1)
	return out
}

package place

import (
	"math"
	"strconv"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/platform"
)

// generator draws small problems that mix every feature of the model.
type generator struct {
	rng.Rand
	unit       float64 // costs and volumes are multiples of it
	amount     float64 // and demands of this
	processors int
}

func randomProblem(seed uint64, maxUnits, maxProcessors int) *Problem {
	g := generator{Rand: rng.New(seed, 0)}
	g.unit = []float64{1, 1, 0.1, 1e12, math.Pi}[g.IntN(5)]
	g.amount = []float64{1, 1, 0.25, 1 << 30, 1.0 / 3}[g.IntN(5)]
	g.processors = 1 + g.IntN(maxProcessors)
	p := &Problem{Platform: platform.Platform{Processors: platform.Numbered(g.processors)}}
	replicated := g.Chance(0.5)
	for left := 1 + g.IntN(maxUnits); left > 0; left -= p.Modules[len(p.Modules)-1].Count() {
		module := Module{Name: "m" + strconv.Itoa(len(p.Modules))}
		if replicated {
			module.Replicas = 1 + g.IntN(min(left, 3))
		}
		p.Modules = append(p.Modules, module)
	}
	for k := range p.Platform.Processors {
		p.Platform.Processors[k].Labels = map[string]string{"zone": strconv.Itoa(g.IntN(2)), "rack": strconv.Itoa(g.IntN(2))}
	}
	g.addEdges(p)
	g.addNetwork(&p.Platform.Network)
	for _, add := range []func(*Problem){g.addCapacities, g.addCapacities, g.addCosts, g.addPrices, g.addAllowed, g.addRules, g.addSpreads, g.addCurrent} {
		if g.Chance(0.3) {
			add(p)
		}
	}
	if g.Chance(0.15) {
		p.Balance = new(0.5)
	}
	return p
}

func (g *generator) values(count, limit int, unit float64) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = float64(g.IntN(limit)) * unit
		if unit == 0.1 {
			values[i] = math.Round(values[i]*10) / 10
		}
	}
	return values
}

func (g *generator) cost() float64 { return g.values(1, 10, g.unit)[0] }

func (g *generator) perProcessor(limit int, unit float64) PerProcessor {
	return g.values([]int{0, 1, 1, g.processors}[g.IntN(4)], limit, unit)
}

func (g *generator) matrix(limit int, unit float64) (rows [][]float64) {
	for range g.processors {
		rows = append(rows, g.values(g.processors, limit, unit))
	}
	return rows
}

func (g *generator) label() string { return []string{"", "zone"}[g.IntN(2)] }

func (g *generator) some(limit int, chance float64) []int {
	picked := []int{g.IntN(limit)}
	for i := range limit {
		if i != picked[0] && g.Chance(chance) {
			picked = append(picked, i)
		}
	}
	return picked
}

func (g *generator) addEdges(p *Problem) {
	tables := g.Chance(0.3)
	for range g.IntN(3 * len(p.Modules)) {
		edge := Edge{From: g.IntN(len(p.Modules)), To: g.IntN(len(p.Modules)), Volume: g.cost()}
		if tables && g.Chance(0.5) {
			edge.Cost = g.matrix(20, g.unit)
		}
		p.Edges = append(p.Edges, edge)
	}
}

func (g *generator) addNetwork(n *platform.Network) {
	switch g.IntN(6) {
	case 0:
		n.Distance = g.matrix(9, []float64{1, 0.1, math.E}[g.IntN(3)])
	case 1:
		n.Topology, n.Bandwidth = []string{"ring", "star", "debruijn"}[g.IntN(3)], float64(g.IntN(4))
	case 2:
		n.Links = []platform.Link{}
		for k := 1; k < g.processors; k++ {
			if g.Chance(0.7) {
				n.Links = append(n.Links, platform.Link{Between: [2]int{g.IntN(k), k}, Bandwidth: float64(g.IntN(4))})
			}
		}
	case 3, 4:
		n.Levels = []platform.Level{{Label: "zone", Distance: float64(g.IntN(20))}, {Label: "rack", Distance: float64(g.IntN(5))}}
		fallthrough
	default:
		if g.Chance(0.6) {
			n.Routing = platform.Local
			return
		}
	}
	if g.Chance(0.3) {
		n.Capacity = [][][]float64{g.matrix(15, g.unit), {{g.cost()}}}[g.IntN(2)]
	}
}

func (g *generator) addCapacities(p *Problem) {
	name := "r" + strconv.Itoa(len(p.Modules[0].Demand))
	for i := range p.Modules {
		if p.Modules[i].Demand == nil {
			p.Modules[i].Demand = Demand{}
		}
		p.Modules[i].Demand[name] = g.perProcessor(5, g.amount)
	}
	for k := range p.Platform.Processors {
		processor := &p.Platform.Processors[k]
		if processor.Capacity == nil {
			processor.Capacity = platform.Resources{}
		}
		processor.Capacity[name] = float64(2+g.IntN(1+3*p.replicas()/g.processors)) * g.amount
	}
}

func (g *generator) addCosts(p *Problem) {
	for i := range p.Modules {
		p.Modules[i].Cost = g.perProcessor(30, g.unit)
	}
}

func (g *generator) addPrices(p *Problem) {
	for k := range p.Platform.Processors {
		p.Platform.Processors[k].Price = g.cost()
	}
}

func (g *generator) addAllowed(p *Problem) {
	for _, i := range g.some(len(p.Modules), 0.5) {
		p.Modules[i].Allowed = g.some(g.processors, 0.5)
	}
}

func (g *generator) addRules(p *Problem) {
	for range 1 + g.IntN(2) {
		if members := g.some(len(p.Modules), 1/float64(len(p.Modules))); g.Chance(0.5) {
			p.Rules = append(p.Rules, Rule{Apart: members, Label: g.label()})
		} else {
			p.Rules = append(p.Rules, Rule{Together: members, Label: g.label()})
		}
	}
}

func (g *generator) addSpreads(p *Problem) {
	for _, i := range g.some(len(p.Modules), 0.3) {
		p.Modules[i].Spread = []Spread{{Label: g.label(), Skew: min(g.IntN(8), 1+g.IntN(2))}}
	}
}

func (g *generator) addCurrent(p *Problem) {
	for i := range p.Modules {
		for range g.IntN(p.Modules[i].Count() + 2) {
			p.Modules[i].Current = append(p.Modules[i].Current, g.IntN(g.processors))
		}
		p.Modules[i].MoveCost = g.cost()
	}
	if g.Chance(0.5) {
		p.Rules = append(p.Rules, Rule{MaxMoves: new(g.IntN(4))})
	}
}

// padded adds processors that nothing is allowed on, to reach the evaluator's
// ways for large problems. It reports false for a problem that cannot take them.
func padded(p *Problem, processors int) bool {
	n, count := &p.Platform.Network, len(p.Platform.Processors)
	if n.Distance != nil || len(n.Capacity) > 1 || n.Topology == "debruijn" {
		return false
	}
	for _, edge := range p.Edges {
		if edge.Cost != nil {
			return false
		}
	}
	pad := func(values PerProcessor) PerProcessor {
		if len(values) < 2 {
			return values
		}
		return append(values, make([]float64, processors-count)...)
	}
	p.Platform.Processors = append(p.Platform.Processors, platform.Numbered(processors)[count:]...)
	for i := range p.Modules {
		module := &p.Modules[i]
		module.Cost = pad(module.Cost)
		for name, amounts := range module.Demand {
			module.Demand[name] = pad(amounts)
		}
		if module.Allowed == nil {
			for k := range count {
				module.Allowed = append(module.Allowed, k)
			}
		}
	}
	return true
}

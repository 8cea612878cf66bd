package place

import (
	"slices"

	"github.com/placespan/placespan/internal/decimal"
	"github.com/placespan/placespan/place/internal/model"
)

// compiled is a problem in ticks. Costs are rounded down, so that a bound on the
// model holds for the problem.
type compiled struct {
	// safe accepts only valid placements. loose accepts them all, and serves
	// bounds and proofs. They are the same model unless a limit was rounded.
	safe, loose *model.Model
	cost        scale
	extent      extent
}

// extent is the range of a problem's numbers, in the user's units.
type extent struct {
	// dearest is the largest single cost. No placement's cost is above cost, nor
	// its excess over processors and links above load.
	dearest, cost, load float64
	// tick is what one tick of each kind of excess stands for.
	tick model.Weights
}

type compiler struct {
	*instance
	m *model.Model

	cost     scale
	distance decimal.Grid
	link     scale
	extent   extent

	// The most ticks by which a load may be overstated against its limit.
	resourceSlack []int64
	linkSlack     int64
}

func (in *instance) compile() compiled {
	c := compiler{instance: in, m: &model.Model{Processors: in.processors(), First: make([]int32, len(in.first))}}
	for i, first := range in.first {
		c.m.First[i] = int32(first)
	}
	c.compileResources()
	c.compileDistances()
	c.compileLinks()
	c.chooseCostScale()
	c.compileModules()
	c.compileRules()
	c.m.Connect(c.compileEdges())
	if c.linkSlack > 0 || slices.ContainsFunc(c.resourceSlack, func(slack int64) bool { return slack > 0 }) {
		return compiled{c.m, c.m.Loosened(c.resourceSlack, c.linkSlack), c.cost, c.extent}
	}
	return compiled{c.m, c.m, c.cost, c.extent}
}

// pairs returns the number of pairs of replicas that share an edge's traffic.
func (c *compiler) pairs(edge *Edge) int {
	if c.m.First[len(c.Modules)] == int32(len(c.Modules)) {
		return 1 // without a look at far parts of memory
	}
	return c.count(edge.From) * c.count(edge.To)
}

func (c *compiler) chooseCostScale() {
	var costs census
	for i := range c.Modules {
		module := &c.Modules[i]
		costs.addChoice(module.Cost, module.count())
		costs.addChoice([]float64{module.MoveCost}, module.count())
	}
	for _, processor := range c.Platform.Processors {
		costs.addChoice([]float64{processor.Price}, 1)
	}
	var volumes census
	for i := range c.Edges {
		edge := &c.Edges[i]
		costs.divideBy(c.pairs(edge))
		if edge.Cost == nil {
			volumes.addChoice([]float64{edge.Volume}, 1)
		}
		for _, row := range edge.Cost {
			costs.addChoice(row, 0)
		}
		costs.total += largestOf(edge.Cost)
	}
	var steps decimal.Survey
	step := c.distance.Value(1)
	steps.Add(step)
	costs.AddProducts(volumes.Survey, steps)
	costs.largest = max(costs.largest, volumes.largest*step)
	costs.total += float64(volumes.total * step * float64(max(c.m.MaxDistance, 1)))
	c.extent.cost, c.extent.dearest = costs.total, max(costs.largest, volumes.largest*step*float64(c.m.MaxDistance))
	c.cost = costs.scale()
	c.cost.exact = c.cost.exact && (c.distance.Exact || volumes.largest == 0)
}

func (c *compiler) compileModules() {
	m := c.m
	for i := range c.Modules {
		module := &c.Modules[i]
		if len(module.Cost) == 1 {
			m.Offset += c.cost.floor(module.Cost[0], 1) * int64(module.count())
		} else if len(module.Cost) > 1 {
			costs := make([]int64, m.Processors)
			for k, cost := range module.Cost {
				costs[k] = c.cost.floor(cost, 1)
			}
			set(&m.Costs, len(c.Modules), i, costs)
		}
		if module.Allowed != nil {
			allowed := make([]int32, len(module.Allowed))
			for a, k := range module.Allowed {
				allowed[a] = int32(k)
			}
			slices.Sort(allowed)
			set(&m.Allowed, len(c.Modules), i, slices.Compact(allowed))
		}
		if len(module.Current) > 0 {
			set(&m.Current, len(c.Modules), i, module.Current)
			set(&m.MoveCost, len(c.Modules), i, c.cost.floor(module.MoveCost, 1))
		}
	}
	for k, processor := range c.Platform.Processors {
		if processor.Price > 0 {
			set(&m.Prices, m.Processors, k, c.cost.floor(processor.Price, 1))
		}
	}
}

// set makes an optional list of the model when its first entry comes.
func set[T any](list *[]T, size, index int, value T) {
	if *list == nil {
		*list = make([]T, size)
	}
	(*list)[index] = value
}

func (c *compiler) compileRules() {
	m := c.m
	m.MaxMoves = int64(c.maxMoves())
	for _, rule := range c.Rules {
		members := model.Set{Modules: rule.members(), Grouping: c.groupings[rule.Label]}
		if len(rule.Apart) > 0 {
			m.Apart = append(m.Apart, members)
		} else if len(rule.Together) > 0 {
			m.Together = append(m.Together, members)
		}
	}
	for i := range c.Modules {
		for _, spread := range c.Modules[i].Spread {
			m.Spreads = append(m.Spreads, model.Spread{
				Set:      model.Set{Modules: []int{i}, Grouping: c.groupings[spread.Label]},
				Skew:     min(spread.Skew, c.count(i)),
				Eligible: c.spreadGroups(&c.Modules[i], spread.Label),
			})
		}
	}
}

func (c *compiler) compileEdges() (edges []model.Edge, tables []model.Table) {
	edges = make([]model.Edge, len(c.Edges))
	step := c.distance.Value(1)
	for i := range c.Edges {
		edge, pairs := &c.Edges[i], c.pairs(&c.Edges[i])
		edges[i] = model.Edge{From: int32(edge.From), To: int32(edge.To), Local: c.routedLocally(edge)}
		if c.m.LinkCapacity != nil {
			edges[i].Volume = c.link.ceil(edge.Volume, pairs)
		}
		if edge.Cost == nil {
			edges[i].Weight = c.cost.floor(edge.Volume*step, pairs)
			continue
		}
		tables = append(tables, model.Table{
			From: int32(edge.From), To: int32(edge.To), Largest: c.cost.floor(largestOf(edge.Cost), pairs),
			Cost: func(from, to int) int64 { return c.cost.floor(edge.Cost[from][to], pairs) },
		})
	}
	// Modules kept together count as neighbours, so that searches move them toward one another.
	for _, rule := range c.Rules {
		for i := 1; i < len(rule.Together); i++ {
			edges = append(edges, model.Edge{From: int32(rule.Together[i-1]), To: int32(rule.Together[i])})
		}
	}
	return edges, tables
}

func largestOf(table [][]float64) (largest float64) {
	for _, row := range table {
		for _, v := range row {
			if v > largest {
				largest = v
			}
		}
	}
	return largest
}

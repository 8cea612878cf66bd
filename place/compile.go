package place

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/decimal"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/ticks"
	"github.com/placespan/placespan/solve"
)

// compiled is a problem in ticks. Costs are rounded down, so that a bound on the
// model holds for the problem.
type compiled struct {
	// safe accepts only valid placements. loose accepts them all, and serves
	// bounds and proofs. They are the same model unless a limit was rounded.
	safe, loose *model.Model
	rounded     bool
	cost        ticks.Scale
	extent      extent
	// blind is a cost in ticks at or under which rounding hides too much of an answer's cost, or 0.
	blind int64
}

// blindShare is that cost as a share of the dearest placement's, where costs are rounded.
const blindShare = 1.0 / (1 << 16)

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
	// Costs, volumes and distances are cut down to numbers that still lead to a cost above the ceiling.
	ceiling, mostCost, mostVolume, mostDistance float64
	mostPairs                                   int

	cost     ticks.Scale
	distance decimal.Grid
	link     ticks.Scale
	extent   extent

	// The most ticks by which a load may be overstated against its limit.
	resourceSlack []int64
	linkSlack     int64
}

func (in *instance) compile() compiled { return in.compileUnder(math.Inf(1)) }

// compileUnder keeps the costs of the placements that are cheaper than a ceiling.
// The others may cost less than they should, but no less than the ceiling.
func (in *instance) compileUnder(ceiling float64) compiled {
	c := compiler{instance: in, ceiling: ceiling, m: &model.Model{Processors: in.processors(), First: make([]int32, len(in.first))}}
	for i, first := range in.first {
		c.m.First[i] = int32(first)
	}
	c.surveyEdges()
	c.compileResources()
	c.compileDistances()
	c.compileLinks()
	c.chooseCostScale()
	c.compileModules()
	c.compileRules()
	c.m.Connect(c.compileEdges())
	done := compiled{safe: c.m, loose: c.m, cost: c.cost, extent: c.extent}
	if c.linkSlack > 0 || slices.ContainsFunc(c.resourceSlack, func(slack int64) bool { return slack > 0 }) {
		done.loose, done.rounded = c.m.Loosened(c.resourceSlack, c.linkSlack), true
	}
	if c.m.Crowded() && !c.m.Tabled() {
		done.safe = c.m.ByTiers()
	}
	if !c.cost.Exact {
		done.blind = int64(c.cost.Ticks(c.extent.cost * blindShare))
	}
	return done
}

func (c *compiler) surveyEdges() {
	leastVolume := math.Inf(1)
	c.mostPairs = 1
	for i := range c.Edges {
		edge := &c.Edges[i]
		if c.mostPairs = max(c.mostPairs, c.pairs(edge)); edge.Volume > 0 && edge.Volume < leastVolume {
			leastVolume = edge.Volume
		}
	}
	c.mostCost, c.mostDistance = c.enough(1), c.enough(leastVolume)
}

// enough returns a round number that, times a factor and split among an edge's pairs, is above the ceiling.
func (c *compiler) enough(factor float64) float64 {
	most := c.ceiling * float64(c.mostPairs) / factor
	if !(most > 0 && most < solve.MaxValue) {
		return math.Inf(1)
	}
	_, exponent := math.Frexp(most)
	return math.Ldexp(1, exponent+1)
}

// pairs returns the number of pairs of replicas that share an edge's traffic.
func (c *compiler) pairs(edge *Edge) int {
	if c.m.First[len(c.Modules)] == int32(len(c.Modules)) {
		return 1 // without a look at far parts of memory
	}
	return c.count(edge.From) * c.count(edge.To)
}

func (c *compiler) chooseCostScale() {
	costs := ticks.Census{Most: c.mostCost}
	for i := range c.Modules {
		module := &c.Modules[i]
		costs.Count(module.Count(), module.Cost...)
		costs.Count(module.Count(), module.MoveCost)
	}
	for _, processor := range c.Platform.Processors {
		costs.Count(1, processor.Price)
	}
	volumes := ticks.Census{Most: c.mostVolume}
	for i := range c.Edges {
		edge := &c.Edges[i]
		costs.DivideBy(c.pairs(edge))
		if edge.Cost == nil {
			volumes.Count(1, edge.Volume)
		}
		for _, row := range edge.Cost {
			costs.Count(0, row...)
		}
		costs.Total += min(largestOf(edge.Cost), c.mostCost)
	}
	var steps decimal.Survey
	step := c.distance.Value(1)
	steps.Add(step)
	costs.AddProducts(volumes.Survey, steps)
	costs.Largest = max(costs.Largest, volumes.Largest*step)
	costs.Total += float64(volumes.Total * step * float64(max(c.m.MaxDistance, 1)))
	c.extent.cost, c.extent.dearest = costs.Total, max(costs.Largest, volumes.Largest*step*float64(c.m.MaxDistance))
	c.cost = costs.Scale()
	c.cost.Exact = c.cost.Exact && (c.distance.Exact || volumes.Largest == 0)
	c.m.Blurred = c.m.Blurred || c.cost.Blurs(&costs, 1, c.mostPairs) || c.cost.Blurs(&volumes, step, c.mostPairs)
}

// charge returns the ticks of one of some equal parts of a cost.
func (c *compiler) charge(cost float64, parts int) int64 {
	return c.cost.Floor(min(cost, c.mostCost), parts)
}

func (c *compiler) compileModules() {
	m := c.m
	for i := range c.Modules {
		module := &c.Modules[i]
		if len(module.Cost) == 1 {
			m.Offset += c.charge(module.Cost[0], 1) * int64(module.Count())
		} else if len(module.Cost) > 1 {
			costs := make([]int64, m.Processors)
			for k, cost := range module.Cost {
				costs[k] = c.charge(cost, 1)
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
			set(&m.MoveCost, len(c.Modules), i, c.charge(module.MoveCost, 1))
		}
	}
	for k, processor := range c.Platform.Processors {
		if processor.Price > 0 {
			set(&m.Prices, m.Processors, k, c.charge(processor.Price, 1))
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
			edges[i].Volume = c.link.Ceil(edge.Volume, pairs)
		}
		if edge.Cost == nil {
			edges[i].Weight = c.cost.Floor(min(edge.Volume, c.mostVolume)*step, pairs)
			continue
		}
		tables = append(tables, model.Table{
			From: int32(edge.From), To: int32(edge.To), Largest: c.charge(largestOf(edge.Cost), pairs),
			Cost: func(from, to int) int64 { return c.charge(edge.Cost[from][to], pairs) },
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

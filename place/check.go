package place

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/placespan/placespan/internal/decimal"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/place/internal/tally"
	"github.com/placespan/placespan/solve"
)

// Check returns the cost of a placement, which gives the processor of every
// replica as [Result.Processors] does. The error is a [*solve.InvalidAnswer] if
// the placement breaks a rule, and a [*solve.InputError] if the problem is at fault.
//
// Capacities hold exactly in decimals: 0.1 + 0.2 fits in 0.3.
func Check(p *Problem, processors []int) (cost float64, err error) {
	in, err := newInstance(p)
	if err != nil {
		return 0, err
	}
	return in.check(processors)
}

// checkValid is [Check] that keeps its findings.
func checkValid(p *Problem, processors []int) (*checker, error) {
	in, err := newInstance(p)
	if err != nil {
		return nil, err
	}
	c := in.checker(processors)
	c.checkAll()
	return c, c.broken.Err()
}

// checker judges one placement. It shares nothing with the searches' evaluator.
type checker struct {
	*instance
	placement []int
	// cost is the sum of the four kinds after it.
	cost, moduleCost, edgeCost, moveCost, price total
	moves                                       int
	// used is indexed by resource and processor, and links by from x processors + to.
	used  [][]decimal.Sum
	links map[int]*linkLoad
	// tallies keeps those of modules with many replicas, by module and tier, for all their edges.
	tallies map[[2]int]tally.Tally
	broken  solve.InvalidAnswer
	// obstacles holds the violations that broken describes.
	obstacles []solve.Obstacle
}

func (in *instance) checker(placement []int) *checker {
	return &checker{instance: in, placement: placement, links: map[int]*linkLoad{}, tallies: map[[2]int]tally.Tally{}}
}

func (in *instance) check(placement []int) (float64, error) {
	c := in.checker(placement)
	c.checkAll()
	return c.cost.value(), c.broken.Err()
}

// firstViolation returns a placement's cost and the first rule that it breaks, or "".
func (in *instance) firstViolation(placement []int) (cost float64, violation string) {
	c := in.checker(placement)
	if c.checkAll(); c.broken.Count > 0 {
		violation = c.broken.Violations[0]
	}
	return c.cost.value(), violation
}

func (c *checker) checkAll() {
	if replicas := c.units(); len(c.placement) != replicas {
		c.broken.Addf("the answer places %d modules, replicas counted, and the problem has %d", len(c.placement), replicas)
	} else if !allBelow(c.placement, c.processors()) {
		c.broken.Addf("the answer uses a processor outside 0 to %d", c.processors()-1)
	}
	if c.broken.Count > 0 {
		return
	}
	c.checkProcessors()
	for i := range c.Modules {
		c.checkModule(i)
	}
	c.checkMoves(c.moves, c.maxMoves())
	c.checkEdges()
	for i := range c.Rules {
		c.checkRule(i)
	}
}

func (c *checker) charge(kind *total, cost float64) {
	kind.add(cost)
	c.cost.add(cost)
}

// breaks records a violation, and gives its obstacle the same message.
func (c *checker) breaks(o solve.Obstacle, format string, args ...any) {
	described := len(c.broken.Violations)
	if c.broken.Addf(format, args...); len(c.broken.Violations) > described {
		o.Message = c.broken.Violations[described]
		c.obstacles = append(c.obstacles, o)
	}
}

// of returns the processors of a module's replicas.
func (c *checker) of(module int) []int {
	if len(c.placement) == len(c.Modules) {
		return c.placement[module : module+1] // without a look at another far part of memory
	}
	return c.placement[c.first[module]:c.first[module+1]]
}

func (c *checker) name(processor int) string { return c.Platform.Processors[processor].Name }

func (c *checker) checkProcessors() {
	for r := range c.resources {
		c.used = append(c.used, c.resources[r].used(c.Problem, c.placement))
		for k := range c.used[r] {
			c.checkLoad(&c.resources[r], k, &c.used[r][k])
		}
	}
	occupied := make([]bool, c.processors())
	for _, k := range c.placement {
		if !occupied[k] {
			occupied[k] = true
			c.charge(&c.price, c.Platform.Processors[k].Price)
		}
	}
}

func (c *checker) checkLoad(r *resource, k int, used *decimal.Sum) {
	if limit := r.limit[k]; !math.IsInf(limit, 1) && used.Exceeds(limit) {
		c.breaks(solve.Obstacle{Rule: "capacity", Resource: r.name, Excess: excess(used.Rat(), limit)},
			"processor %q holds %s of %q, over its limit of %s", c.name(k), unit.FormatAmount(used.Float64()), r.name, unit.FormatAmount(limit))
	}
}

func (c *checker) checkModule(i int) {
	module := &c.Modules[i]
	for _, k := range c.of(i) {
		c.charge(&c.moduleCost, module.Cost.On(k))
	}
	if module.Allowed != nil {
		c.checkAllowed(i)
	}
	if len(module.Current) > 0 {
		moved := min(len(module.Current), module.Count()) - stayers(module.Current, c.of(i))
		c.charge(&c.moveCost, float64(float64(moved)*module.MoveCost))
		c.moves += moved
	}
	for _, spread := range module.Spread {
		c.checkSpread(i, spread)
	}
}

func (c *checker) checkAllowed(i int) {
	module := &c.Modules[i]
	if c.count(i) == 1 && slices.Contains(module.Allowed, c.of(i)[0]) {
		return
	}
	held := tally.Of(c.of(i), nil)
	allows := c.allows(i, len(held))
	for _, h := range held {
		if !allows(h.Group) {
			c.breaks(solve.Obstacle{Rule: "allowed"}, "module %q is not allowed on %q", module.Name, c.name(h.Group))
		}
	}
}

// stayers returns how many running replicas can remain on their processors.
func stayers(current, planned []int) int {
	switch {
	case slices.Equal(current, planned):
		return len(current)
	case len(current) == 1 && len(planned) == 1:
		return 0
	}
	return tally.Shared(tally.Of(current, nil), tally.Of(planned, nil), func(now, then int) int { return min(now, then) })
}

func (c *checker) checkMoves(moves, limit int) {
	if moves > limit {
		c.breaks(solve.Obstacle{Rule: "max_moves", Excess: float64(moves - limit)},
			"%d modules move, and max_moves is %d", moves, limit)
	}
}

func (c *checker) checkSpread(module int, spread Spread) {
	held := tally.Of(c.of(module), c.groupings[spread.Label].Of)
	byCount := func(a, b tally.Holding) int { return cmp.Compare(a.Count, b.Count) }
	fewest, most := slices.MinFunc(held, byCount).Count, slices.MaxFunc(held, byCount).Count
	if len(held) < c.spreadGroups(&c.Modules[module], spread.Label) {
		fewest = 0
	}
	if most-fewest > spread.Skew {
		c.breaks(solve.Obstacle{Rule: "spread", Excess: float64(most - fewest - spread.Skew)},
			"module %q has %d replicas in one %s and %d in another, over its skew of %d",
			c.Modules[module].Name, most, groupName(spread.Label), fewest, spread.Skew)
	}
}

func (c *checker) checkRule(i int) {
	rule := &c.Rules[i]
	of := c.groupings[rule.Label].Of
	holder := make(map[int]string, len(rule.Apart))
	for _, member := range rule.members() {
		name := c.Modules[member].Name
		for _, k := range c.of(member) {
			other, taken := holder[of[k]]
			switch {
			case len(rule.Apart) > 0 && taken && other == name:
				c.breaks(solve.Obstacle{Rule: "apart"}, "two replicas of %q share a %s (%q), and rule %d keeps them apart", name, groupName(rule.Label), c.name(k), i+1)
			case len(rule.Apart) > 0 && taken:
				c.breaks(solve.Obstacle{Rule: "apart"}, "%q and %q share a %s (%q), and rule %d keeps them apart", other, name, groupName(rule.Label), c.name(k), i+1)
			case len(rule.Together) > 0 && !taken && len(holder) > 0:
				c.breaks(solve.Obstacle{Rule: "together"}, "%q (on %q) is in another %s than %q, and rule %d keeps them together",
					name, c.name(k), groupName(rule.Label), c.Modules[rule.Together[0]].Name, i+1)
			}
			holder[of[k]] = name
		}
	}
}

func groupName(label string) string {
	if label == "" {
		return "processor"
	}
	return fmt.Sprintf("%q group", label)
}

// total is a compensated sum, so that millions of terms lose no precision.
type total struct{ sum, lost float64 }

func (t *total) add(v float64) {
	sum := t.sum + v
	t.lost += min(t.sum, v) - (sum - max(t.sum, v))
	t.sum = sum
}

func (t *total) value() float64 { return t.sum + t.lost }

package place

import (
	"cmp"
	"fmt"
	"math"
	"slices"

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

// checker judges one placement. It shares nothing with the searches' evaluator.
type checker struct {
	*instance
	placement []int
	cost      total
	broken    solve.InvalidAnswer
}

func (in *instance) check(placement []int) (float64, error) {
	c := checker{instance: in, placement: placement}
	if replicas := in.first[len(in.Modules)]; len(placement) != replicas {
		c.broken.Addf("the answer places %d modules, replicas counted, and the problem has %d", len(placement), replicas)
	} else if !allBelow(placement, in.processors()) {
		c.broken.Addf("the answer uses a processor outside 0 to %d", in.processors()-1)
	}
	if c.broken.Count > 0 {
		return 0, c.broken.Err()
	}
	c.checkProcessors()
	c.checkModules()
	c.checkEdges()
	c.checkRules()
	return c.cost.value(), c.broken.Err()
}

// of returns the processors of a module's replicas.
func (c *checker) of(module int) []int { return c.placement[c.first[module]:c.first[module+1]] }

func (c *checker) name(processor int) string { return c.Platform.Processors[processor].Name }

func (c *checker) checkProcessors() {
	for _, r := range c.resources {
		used := r.used(c.Problem, c.placement)
		for k, limit := range r.limit {
			if !math.IsInf(limit, 1) && used[k].Exceeds(limit) {
				c.broken.Addf("processor %q holds %s of %q, over its limit of %s", c.name(k), number(used[k].Float64()), r.name, number(limit))
			}
		}
	}
	occupied := make([]bool, c.processors())
	for _, k := range c.placement {
		if !occupied[k] {
			occupied[k] = true
			c.cost.add(c.Platform.Processors[k].Price)
		}
	}
}

func (c *checker) checkModules() {
	moves := 0
	for i := range c.Modules {
		module := &c.Modules[i]
		for _, k := range c.of(i) {
			c.cost.add(module.Cost.On(k))
		}
		if module.Allowed != nil {
			for _, held := range tally(c.of(i), nil) {
				if !slices.Contains(module.Allowed, held.group) {
					c.broken.Addf("module %q is not allowed on %q", module.Name, c.name(held.group))
				}
			}
		}
		if len(module.Current) > 0 {
			moved := min(len(module.Current), module.count()) - overlap(tally(module.Current, nil), 1, tally(c.of(i), nil), 1)
			c.cost.add(float64(float64(moved) * module.MoveCost))
			moves += moved
		}
		for _, spread := range module.Spread {
			c.checkSpread(i, spread)
		}
	}
	if limit := c.maxMoves(); moves > limit {
		c.broken.Addf("%d modules move, and max_moves is %d", moves, limit)
	}
}

func (c *checker) checkSpread(module int, spread Spread) {
	held := tally(c.of(module), c.groupings[spread.Label].Of)
	byCount := func(a, b holding) int { return cmp.Compare(a.count, b.count) }
	fewest, most := slices.MinFunc(held, byCount).count, slices.MaxFunc(held, byCount).count
	if len(held) < c.spreadGroups(&c.Modules[module], spread.Label) {
		fewest = 0
	}
	if most-fewest > spread.Skew {
		c.broken.Addf("module %q has %d replicas in one %s and %d in another, over its skew of %d",
			c.Modules[module].Name, most, groupName(spread.Label), fewest, spread.Skew)
	}
}

func (c *checker) checkRules() {
	for i, rule := range c.Rules {
		of := c.groupings[rule.Label].Of
		holder := map[int]string{}
		for _, member := range rule.members() {
			name := c.Modules[member].Name
			for _, k := range c.of(member) {
				other, taken := holder[of[k]]
				switch {
				case len(rule.Apart) > 0 && taken:
					c.broken.Addf("%q and %q share a %s (%q), and rule %d keeps them apart", other, name, groupName(rule.Label), c.name(k), i+1)
				case len(rule.Together) > 0 && !taken && len(holder) > 0:
					c.broken.Addf("%q (on %q) is in another %s than %q, and rule %d keeps them together",
						name, c.name(k), groupName(rule.Label), c.Modules[rule.Together[0]].Name, i+1)
				}
				holder[of[k]] = name
			}
		}
	}
}

func groupName(label string) string {
	if label == "" {
		return "processor"
	}
	return fmt.Sprintf("%q group", label)
}

// holding is a number of replicas in one group, or on one processor.
type holding struct{ group, count int }

// tally counts processors by group, in the groups' order. Without groups, each
// processor is one.
func tally(processors, groupOf []int) []holding {
	groups := slices.Clone(processors)
	if groupOf != nil {
		for i, k := range groups {
			groups[i] = groupOf[k]
		}
	}
	slices.Sort(groups)
	var held []holding
	for i, group := range groups {
		if i == 0 || group != groups[i-1] {
			held = append(held, holding{group: group})
		}
		held[len(held)-1].count++
	}
	return held
}

// overlap sums, over the groups, the smaller of two weighted tallies.
func overlap(a []holding, weightA int, b []holding, weightB int) int {
	sum := 0
	for _, held := range a {
		if i, found := slices.BinarySearchFunc(b, held.group, func(h holding, group int) int { return h.group - group }); found {
			sum += min(held.count*weightA, b[i].count*weightB)
		}
	}
	return sum
}

// total is a compensated sum, so that millions of terms lose no precision.
type total struct{ sum, lost float64 }

func (t *total) add(v float64) {
	sum := t.sum + v
	t.lost += min(t.sum, v) - (sum - max(t.sum, v))
	t.sum = sum
}

func (t *total) value() float64 { return t.sum + t.lost }

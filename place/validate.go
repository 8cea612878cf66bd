package place

import (
	"fmt"
	"slices"

	"github.com/placespan/placespan/internal/nameindex"
	"github.com/placespan/placespan/internal/suggest"
	"github.com/placespan/placespan/solve"
)

// Validate returns a [*solve.InputError] for the first fault of the problem. A
// problem that merely has no valid placement is not at fault.
func (p *Problem) Validate() error {
	if err := p.Platform.Validate(); err != nil {
		return err
	}
	if p.Balance != nil && !solve.Usable(*p.Balance) {
		return solve.Inputf("the balance is %v; give 0 or more, such as 3%%", *p.Balance)
	}
	v := validator{Problem: p, listed: p.Platform.ResourceNames(), labels: map[string]bool{"": true}}
	for _, validate := range []func() error{v.modules, v.edges, v.rules} {
		if err := validate(); err != nil {
			return err
		}
	}
	return nil
}

// validator's methods that return a string describe a fault, or return "".
type validator struct {
	*Problem
	listed []string        // the resources that some processor lists
	labels map[string]bool // the labels found so far
}

func (v *validator) modules() error {
	if len(v.Modules) == 0 {
		return solve.Inputf("there are no modules; list some")
	}
	named := nameindex.New(len(v.Modules))
	replicas := 0
	for i := range v.Modules {
		module := &v.Modules[i]
		if module.Name == "" {
			return solve.Modules.Errorf(i, "module %d has no name; give it one", i+1)
		}
		if _, added := named.Add(module.Name); !added {
			return solve.Modules.Errorf(i, "two modules are named %q; rename one, or use replicas", module.Name)
		}
		if fault := v.module(module); fault != "" {
			return solve.Modules.Errorf(i, "module %q %s", module.Name, fault)
		}
		if module.Count() > solve.MaxItems-replicas {
			return solve.Modules.Errorf(i, "module %q takes the problem past the limit of %d modules, replicas counted",
				module.Name, solve.MaxItems)
		}
		replicas += module.Count()
	}
	return nil
}

func (v *validator) module(module *Module) string {
	switch count := len(v.Platform.Processors); {
	case module.Replicas < 0:
		return fmt.Sprintf("has %d replicas; give 1 or more", module.Replicas)
	case !solve.Usable(module.MoveCost):
		return fmt.Sprintf("has move cost %v; give a number from 0 to %g", module.MoveCost, solve.MaxValue)
	case !allBelow(module.Allowed, count):
		return fmt.Sprintf("is allowed on processors %v; give indexes from 0 to %d", module.Allowed, count-1)
	case !allBelow(module.Current, count):
		return fmt.Sprintf("is now on processors %v; give indexes from 0 to %d", module.Current, count-1)
	}
	if fault := v.values(module.Cost); fault != "" {
		return "has a cost " + fault
	}
	for _, spread := range module.Spread {
		if spread.Skew < 0 {
			return fmt.Sprintf("has a spread with skew %d; give 0 or more", spread.Skew)
		}
		if fault := v.label(spread.Label); fault != "" {
			return "cannot be spread: " + fault
		}
	}
	return v.demand(module.Demand)
}

// demand describes the fault of the alphabetically first faulty resource.
func (v *validator) demand(demand Demand) (fault string) {
	first := ""
	for name, amounts := range demand {
		if fault != "" && name > first {
			continue
		}
		if _, listed := slices.BinarySearch(v.listed, name); !listed && len(v.listed) > 0 {
			first, fault = name, fmt.Sprintf("demands %q, which no processor lists%s", name, suggest.Hint(name, slices.Values(v.listed)))
		} else if wrong := v.values(amounts); wrong != "" {
			first, fault = name, fmt.Sprintf("has a demand for %q %s", name, wrong)
		}
	}
	return fault
}

func (v *validator) values(values []float64) string {
	if count := len(v.Platform.Processors); len(values) > 1 && len(values) != count {
		return fmt.Sprintf("with %d values for %d processors; give one each", len(values), count)
	}
	for _, value := range values {
		if !solve.Usable(value) {
			return fmt.Sprintf("of %v; give a number from 0 to %g", value, solve.MaxValue)
		}
	}
	return ""
}

func (v *validator) label(label string) string {
	if !v.labels[label] {
		if err := v.Platform.RequireLabel(label); err != nil {
			return err.Error()
		}
		v.labels[label] = true
	}
	return ""
}

func (v *validator) edges() error {
	if len(v.Edges) > solve.MaxEdges {
		return solve.Inputf("%d edges are past the limit of %d", len(v.Edges), solve.MaxEdges)
	}
	for i := range v.Edges {
		edge := &v.Edges[i]
		if min(edge.From, edge.To) < 0 || max(edge.From, edge.To) >= len(v.Modules) {
			return solve.Edges.Errorf(i, "an edge joins modules %d and %d; give indexes from 0 to %d", edge.From, edge.To, len(v.Modules)-1)
		}
		if fault := v.edge(edge); fault != "" {
			return solve.Edges.Errorf(i, "the edge from %q to %q %s", v.Modules[edge.From].Name, v.Modules[edge.To].Name, fault)
		}
	}
	return nil
}

func (v *validator) edge(edge *Edge) string {
	count := len(v.Platform.Processors)
	switch {
	case !solve.Usable(edge.Volume):
		return fmt.Sprintf("has volume %v; give a number from 0 to %g", edge.Volume, solve.MaxValue)
	case edge.Cost != nil && len(edge.Cost) != count:
		return fmt.Sprintf("has a cost table of %d rows for %d processors; give one row each", len(edge.Cost), count)
	}
	for k, row := range edge.Cost {
		if len(row) != count {
			return fmt.Sprintf("has %d values in row %d of its cost table, for %d processors; give one each", len(row), k+1, count)
		}
		if fault := v.values(row); fault != "" {
			return fmt.Sprintf("has, in row %d of its table, a cost %s", k+1, fault)
		}
	}
	return ""
}

func (v *validator) rules() error {
	for i := range v.Rules {
		if fault := v.rule(&v.Rules[i]); fault != "" {
			return solve.Rules.Errorf(i, "rule %d %s", i+1, fault)
		}
	}
	return nil
}

func (v *validator) rule(rule *Rule) string {
	kinds := min(len(rule.Apart), 1) + min(len(rule.Together), 1)
	if rule.MaxMoves != nil {
		kinds++
	}
	members := rule.members()
	switch {
	case kinds != 1:
		return "must have exactly one of apart, together and max_moves"
	case rule.MaxMoves != nil && *rule.MaxMoves < 0:
		return fmt.Sprintf("has max_moves %d; give 0 or more", *rule.MaxMoves)
	case rule.MaxMoves != nil && rule.Label != "":
		return fmt.Sprintf("has the label %q, which max_moves does not take; remove it", rule.Label)
	case !allBelow(members, len(v.Modules)):
		return fmt.Sprintf("lists modules %v; give indexes from 0 to %d", members, len(v.Modules)-1)
	}
	sorted := slices.Sorted(slices.Values(members))
	for i := 1; i < len(sorted); i++ {
		if sorted[i] == sorted[i-1] {
			return fmt.Sprintf("lists %q twice; once covers all its replicas", v.Modules[sorted[i]].Name)
		}
	}
	if fault := v.label(rule.Label); fault != "" {
		return "cannot apply: " + fault
	}
	return ""
}

func allBelow(indexes []int, limit int) bool {
	return !slices.ContainsFunc(indexes, func(index int) bool { return index < 0 || index >= limit })
}

package place

import (
	"cmp"
	"slices"

	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/tally"
	"github.com/placespan/placespan/platform"
)

// instance is a valid problem with what follows from it, in the user's numbers.
type instance struct {
	*Problem
	routes    *platform.Routes
	resources []resource
	// first[i] is the place of module i's first replica in a placement. One
	// more entry holds the number of replicas.
	first []int
	// tiers is set on the default network, on levels and on trees, and runs from the widest to the processors.
	tiers []tier
	// groupings holds the labels that rules use, and "" for single processors.
	groupings map[string]model.Grouping
}

// tier is a level of the hierarchy. Traffic that leaves its groups, and stays
// inside those of the tier above, goes this distance.
type tier struct {
	model.Grouping
	distance float64
}

func newInstance(p *Problem) (*instance, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	routes, err := p.Platform.Routes()
	if err != nil {
		return nil, err
	}
	return p.instance(routes), nil
}

// instance is [newInstance] for a problem that is known to be valid.
func (p *Problem) instance(routes *platform.Routes) *instance {
	in := &instance{Problem: p, routes: routes, resources: p.resources(), first: make([]int, len(p.Modules)+1)}
	in.groupings = map[string]model.Grouping{"": {Of: indexes(in.processors()), Count: in.processors()}}
	for i := range p.Modules {
		in.first[i+1] = in.first[i] + p.Modules[i].Count()
		for _, spread := range p.Modules[i].Spread {
			in.addGrouping(spread.Label)
		}
	}
	for _, rule := range p.Rules {
		in.addGrouping(rule.Label)
	}
	if routes.Shape.Kind == platform.Tree {
		in.addTreeTiers()
	} else if routes.Shape.Kind == platform.Full || p.Platform.Network.Levels != nil {
		in.addTiers()
	}
	return in
}

func (in *instance) processors() int { return len(in.Platform.Processors) }

func (in *instance) everyProcessor() []int { return in.groupings[""].Of }

// units returns the number of replicas.
func (in *instance) units() int { return in.first[len(in.Modules)] }

func (in *instance) count(module int) int { return in.first[module+1] - in.first[module] }

func (in *instance) addGrouping(label string) {
	if _, known := in.groupings[label]; !known {
		of, values := in.Platform.Groups(label)
		in.groupings[label] = model.Grouping{Of: of, Count: len(values)}
	}
}

// addTiers nests the levels: two racks of one name in different zones are two groups.
func (in *instance) addTiers() {
	above := make([]int, in.processors())
	for _, level := range in.Platform.Network.Levels {
		of, _ := in.Platform.Groups(level.Label)
		numbers := map[[2]int]int{}
		for k := range of {
			path := [2]int{above[k], of[k]}
			if _, known := numbers[path]; !known {
				numbers[path] = len(numbers)
			}
			of[k] = numbers[path]
		}
		in.tiers, above = append(in.tiers, tier{model.Grouping{Of: of, Count: len(numbers)}, level.Distance}), of
	}
	in.tiers = append(in.tiers, tier{in.groupings[""], 1 / cmp.Or(in.Platform.Network.Bandwidth, 1)})
}

func (in *instance) addTreeTiers() {
	shape, below := in.routes.Shape, in.processors()
	for level, size := range shape.Sizes {
		below /= size
		of := make([]int, in.processors())
		for k := range of {
			of[k] = k / below
		}
		distance := shape.Hops[level] / cmp.Or(in.Platform.Network.Bandwidth, 1)
		in.tiers = append(in.tiers, tier{model.Grouping{Of: of, Count: len(of) / below}, distance})
	}
}

// open lists in order the processors that a module is allowed on.
func (in *instance) open(module int) []int {
	allowed := in.Modules[module].Allowed
	if allowed == nil {
		return in.everyProcessor()
	}
	allowed = slices.Clone(allowed)
	slices.Sort(allowed)
	return slices.Compact(allowed)
}

// scannedLookups is the most scans of a list that take less time than sorting it.
const scannedLookups = 16

// allows returns a test of whether a module is allowed on a processor, for about so many lookups.
func (in *instance) allows(module, lookups int) func(k int) bool {
	if allowed := in.Modules[module].Allowed; allowed == nil || lookups <= scannedLookups {
		return func(k int) bool { return allowed == nil || slices.Contains(allowed, k) }
	}
	open := in.open(module)
	return func(k int) bool {
		_, found := slices.BinarySearch(open, k)
		return found
	}
}

// routedLocally reports whether an edge's traffic seeks the nearest replicas.
// With a single replica at one end there is no choice, and the routings agree.
func (in *instance) routedLocally(edge *Edge) bool {
	return in.Platform.Network.Routing == platform.Local && edge.Cost == nil && in.count(edge.From) > 1 && in.count(edge.To) > 1
}

// spreadGroups returns how many groups a module's spread runs over: those with
// a processor that it is allowed on.
func (in *instance) spreadGroups(module *Module, label string) int {
	if module.Allowed == nil {
		return in.groupings[label].Count
	}
	return len(tally.Of(module.Allowed, in.groupings[label].Of))
}

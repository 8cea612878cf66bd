package platform

import (
	"maps"
	"slices"
	"strings"

	"github.com/placespan/placespan/internal/suggest"
	"github.com/placespan/placespan/solve"
)

// Validate returns a [*solve.InputError] for the first fault of the platform.
func (p *Platform) Validate() error {
	if err := p.validateProcessors(); err != nil {
		return err
	}
	return p.validateNetwork()
}

func (p *Platform) validateProcessors() error {
	switch count := len(p.Processors); {
	case count == 0:
		return solve.Inputf("there are no processors; list some, or give a platform such as --on 4")
	case count > solve.MaxProcessors:
		return solve.Inputf("%d processors are past the limit of %d", count, solve.MaxProcessors)
	}
	named := make(map[string]bool, len(p.Processors))
	for k, processor := range p.Processors {
		name := processor.Name
		switch {
		case name == "":
			return solve.Processors.Errorf(k, "processor %d has no name; give it one", k+1)
		case named[name]:
			return solve.Processors.Errorf(k, "two processors are named %q; rename one", name)
		case !usableRate(processor.Speed):
			return solve.Processors.Errorf(k, "processor %q has speed %v; give a positive number", name, processor.Speed)
		case !solve.Usable(processor.Price):
			return solve.Processors.Errorf(k, "processor %q has price %v; give a number from 0 to %v", name, processor.Price, solve.MaxValue)
		}
		if resource, found := processor.Capacity.Unusable(); found {
			return solve.Processors.Errorf(k, "processor %q has capacity %v of %q; give a number from 0 to %v",
				name, processor.Capacity[resource], resource, solve.MaxValue)
		}
		named[name] = true
	}
	return nil
}

// Unusable returns the alphabetically first resource whose amount is negative,
// not a number or past [solve.MaxValue].
func (r Resources) Unusable() (resource string, found bool) {
	for name, amount := range r {
		if !solve.Usable(amount) && (!found || name < resource) {
			resource, found = name, true
		}
	}
	return resource, found
}

// usableRate accepts 0, which stands for the default, and divisors with a usable inverse.
func usableRate(rate float64) bool { return rate == 0 || solve.Usable(rate) && solve.Usable(1/rate) }

func (p *Platform) validateNetwork() error {
	n := &p.Network
	var given []string
	for key, set := range map[string]bool{
		"topology": n.Topology != "", "links": n.Links != nil, "levels": n.Levels != nil, "distance": n.Distance != nil,
	} {
		if set {
			given = append(given, key)
		}
	}
	slices.Sort(given)
	switch {
	case len(given) > 1:
		return solve.Inputf("the network has %s; give only one of them", strings.Join(given, " and "))
	case !usableRate(n.Bandwidth):
		return solve.Inputf("the network has bandwidth %v; give a positive number", n.Bandwidth)
	case n.Bandwidth != 0 && n.Distance != nil:
		return solve.Inputf("the network has a bandwidth and a distance matrix, which is used as given; drop one")
	case !solve.Usable(n.Latency):
		return solve.Inputf("the network has latency %v; give a number from 0 to %v", n.Latency, solve.MaxValue)
	case n.Routing != "" && n.Routing != Even && n.Routing != Local:
		return solve.Inputf("unknown routing %q; give even or local", n.Routing)
	case n.Routing == Local && (n.Capacity != nil || len(given) == 1 && n.Levels == nil):
		return solve.Inputf("local routing needs the default network or levels, without link capacities; use even routing")
	}
	for _, validate := range []func() error{p.validateTopology, p.validateLinks, p.validateLevels, p.validateMatrices} {
		if err := validate(); err != nil {
			return err
		}
	}
	return nil
}

func (p *Platform) validateTopology() error {
	shape, err := p.shape()
	if err == nil && shape.count() != len(p.Processors) {
		return solve.Inputf("topology %q joins %d processors, and there are %d; make them agree",
			p.Network.Topology, shape.count(), len(p.Processors))
	}
	return err
}

func (p *Platform) validateLinks() error {
	count := len(p.Processors)
	if p.Network.Links != nil && count > solve.MaxTabulatedProcessors {
		return solve.Inputf("%d processors are past the limit of %d for a network of links; use a topology or levels",
			count, solve.MaxTabulatedProcessors)
	}
	linked := make(map[[2]int]bool, len(p.Network.Links))
	for i, link := range p.Network.Links {
		pair := [2]int{slices.Min(link.Between[:]), slices.Max(link.Between[:])}
		if pair[0] < 0 || pair[1] >= count {
			return solve.Links.Errorf(i, "a link joins processors %v, and there are %d", link.Between, count)
		}
		a, b := p.Processors[pair[0]].Name, p.Processors[pair[1]].Name
		switch {
		case a == b:
			return solve.Links.Errorf(i, "a link joins %q to itself; remove it", a)
		case linked[pair]:
			return solve.Links.Errorf(i, "%q and %q are linked twice; a link works both ways, so keep one", a, b)
		case !usableRate(link.Bandwidth):
			return solve.Links.Errorf(i, "the link of %q and %q has bandwidth %v; give a positive number", a, b, link.Bandwidth)
		case !solve.Usable(link.Latency):
			return solve.Links.Errorf(i, "the link of %q and %q has latency %v; give a number from 0 to %v", a, b, link.Latency, solve.MaxValue)
		}
		linked[pair] = true
	}
	return nil
}

func (p *Platform) validateLevels() error {
	for _, level := range p.Network.Levels {
		if !solve.Usable(level.Distance) {
			return solve.Inputf("level %q has distance %v; give a number from 0 to %v", level.Label, level.Distance, solve.MaxValue)
		}
		if err := p.RequireLabel(level.Label); err != nil {
			return err
		}
	}
	return nil
}

// RequireLabel returns a [*solve.InputError] if no processor has the label.
func (p *Platform) RequireLabel(label string) error {
	known := map[string]string{}
	for _, processor := range p.Processors {
		if _, has := processor.Labels[label]; has {
			return nil
		}
		maps.Copy(known, processor.Labels)
	}
	return solve.Inputf("no processor has the label %q%s", label, suggest.Hint(label, maps.Keys(known)))
}

func (p *Platform) validateMatrices() error {
	n := &p.Network
	if n.Distance != nil {
		if err := validateMatrix("distance", n.Distance, len(p.Processors)); err != nil {
			return err
		}
	}
	switch {
	case n.Capacity == nil:
		return nil
	case len(n.Capacity) == 1 && len(n.Capacity[0]) == 1:
		return validateMatrix("capacity", n.Capacity, 1)
	}
	return validateMatrix("capacity", n.Capacity, len(p.Processors))
}

func validateMatrix(name string, matrix [][]float64, size int) error {
	if size > solve.MaxTabulatedProcessors {
		return solve.Inputf("%d processors are past the limit of %d for a %s matrix", size, solve.MaxTabulatedProcessors, name)
	}
	if len(matrix) != size {
		return solve.Inputf("the network's %s matrix has %d rows for %d processors; give one row each", name, len(matrix), size)
	}
	for from, row := range matrix {
		if len(row) != size {
			return solve.Inputf("row %d of the network's %s matrix has %d values for %d processors; give one each",
				from+1, name, len(row), size)
		}
		if to := slices.IndexFunc(row, func(v float64) bool { return !solve.Usable(v) }); to >= 0 {
			return solve.Inputf("row %d, column %d of the network's %s matrix is %v; give a number from 0 to %v", from+1, to+1, name, row[to], solve.MaxValue)
		}
	}
	return nil
}

// Package sizing answers how large a platform is worth paying for: it schedules
// one task graph on platforms of several sizes.
package sizing

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// Dimension is what grows: [Processors], or a resource that each processor has, such as cores.
type Dimension string

// Processors grows the number of processors, which must all be alike.
const Processors Dimension = "processors"

// Usual returns the cores of a platform that is one machine with cores, and otherwise the processors.
func Usual(p *schedule.Problem) Dimension {
	if machines := p.Platform.Processors; len(machines) == 1 && machines[0].Capacity[schedule.Cores] > 0 {
		return schedule.Cores
	}
	return Processors
}

// Resize returns the problem on a platform of another size. It shares the tasks and edges.
func (d Dimension) Resize(p *schedule.Problem, size float64) (*schedule.Problem, error) {
	resized := *p
	if len(p.Platform.Processors) == 0 {
		resized.Platform.Processors = platform.Numbered(1)
	}
	if d == Processors {
		return &resized, replicate(&resized, size)
	}
	machines := slices.Clone(resized.Platform.Processors)
	if known := p.Platform.ResourceNames(); d != schedule.Cores && !slices.Contains(known, string(d)) {
		growable := slices.Compact(slices.Sorted(slices.Values(append(known, schedule.Cores, string(Processors)))))
		return nil, solve.Inputf("no processor has %q; vary one of %s, or give it a capacity, as in --on 1 --capacity cores=8,memory=64Gi",
			d, strings.Join(growable, ", "))
	}
	for k := range machines {
		capacity := platform.Resources{}
		maps.Copy(capacity, machines[k].Capacity)
		capacity[string(d)] = size
		machines[k].Capacity = capacity
	}
	resized.Platform.Processors = machines
	return &resized, nil
}

func replicate(p *schedule.Problem, size float64) error {
	first, network := p.Platform.Processors[0], &p.Platform.Network
	unlike := func(other platform.Processor) bool {
		return other.Speed != first.Speed || other.Price != first.Price || !maps.Equal(other.Capacity, first.Capacity)
	}
	switch {
	case size < 1 || size > solve.MaxProcessors || size != math.Trunc(size):
		return solve.Inputf("there cannot be %v processors; give a whole number from 1 to %d", size, solve.MaxProcessors)
	case slices.ContainsFunc(p.Platform.Processors, unlike):
		return solve.Inputf("the processors differ, so there is no one kind to have more of; describe one, as in --on 1 --capacity cores=8")
	case network.Links != nil || network.Levels != nil || network.Distance != nil:
		return solve.Inputf("the network does not say where more processors would go; use a preset, such as --on 2 or --on ring:4")
	}
	if v := slices.IndexFunc(p.Tasks, func(t schedule.Task) bool { return t.Time != nil || t.Allowed != nil }); v >= 0 {
		return solve.Tasks.Errorf(v, "task %q names its processors, so their number cannot change; give it work instead", p.Tasks[v].Name)
	}
	routes, err := p.Platform.Routes()
	if err != nil {
		return err
	}
	if len(routes.Shape.Sizes) > 1 || routes.Shape.Kind == platform.Tree {
		return solve.Inputf("a %s has no single size to vary; use a preset such as --on 2 or --on ring:4", routes.Shape.Kind)
	}
	network.Topology = fmt.Sprintf("%s:%v", routes.Shape.Kind, size)
	p.Platform.Processors = platform.Numbered(int(size))
	for k := range p.Platform.Processors {
		first.Name = p.Platform.Processors[k].Name
		p.Platform.Processors[k] = first
	}
	return nil
}

// price returns what one unit of the dimension costs an hour, by the price of each processor or
// core, or if that is 0 by the processors' own. A unit of capacity is one on every processor.
func (d Dimension) price(p *schedule.Problem, each float64) float64 {
	switch {
	case each > 0 && d == Processors:
		return each
	case each > 0:
		return each * float64(max(len(p.Platform.Processors), 1))
	}
	total := 0.0
	for _, processor := range p.Platform.Processors {
		if d == Processors {
			return processor.Price
		}
		if amount := processor.Capacity[string(d)]; amount > 0 {
			total += processor.Price / amount
		}
	}
	return total
}

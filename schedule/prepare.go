package schedule

import (
	"cmp"

	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// instance is a valid problem, indexed but still in the user's numbers. Its
// methods are the one statement of what times, delays and demands mean.
type instance struct {
	*Problem
	routes    *platform.Routes
	resources []string
	// inputs lists what each task waits for, with repeated edges merged.
	inputs graph.Lists[input]
	// order is topological, and otherwise the problem's own.
	order []int32
}

type input struct {
	from   int32
	volume float64
}

func prepare(p *Problem) (*instance, error) {
	switch {
	case len(p.Tasks) == 0:
		return nil, solve.Inputf("there are no tasks; list at least one")
	case len(p.Tasks) > solve.MaxItems:
		return nil, solve.Inputf("%d tasks are past the limit of %d", len(p.Tasks), solve.MaxItems)
	case len(p.Edges) > solve.MaxEdges:
		return nil, solve.Inputf("%d edges are past the limit of %d", len(p.Edges), solve.MaxEdges)
	}
	// Hashing the names takes as long as all the rest.
	nameFault := make(chan error, 1)
	go func() { nameFault <- p.validateNames() }()
	in, err := index(p)
	return in, cmp.Or(<-nameFault, err)
}

func index(p *Problem) (*instance, error) {
	in := &instance{Problem: p, resources: p.Platform.ResourceNames()}
	if err := p.validateEdges(); err != nil {
		return nil, err
	}
	in.inputs = mergedInputs(p)
	var cycle []int32
	if in.order, cycle = graph.Topological(&in.inputs, func(i input) int32 { return i.from }); cycle != nil {
		return nil, p.cycleError(cycle)
	}
	var err error
	if in.routes, err = p.Platform.Routes(); err != nil {
		return nil, err
	}
	return in, p.validateTasks(in.resources)
}

func mergedInputs(p *Problem) graph.Lists[input] {
	inputs := graph.Group(len(p.Tasks), func(yield func(int32, input) bool) {
		for _, edge := range p.Edges {
			yield(int32(edge.To), input{int32(edge.From), edge.Volume})
		}
	})
	type sighting struct{ toPlusOne, position int32 }
	latest, all := make([]sighting, len(p.Tasks)), inputs.Items()
	inputs.Filter(func(to int32, next input, position int32) bool {
		if seen := latest[next.from]; seen.toPlusOne == to+1 {
			all[seen.position].volume += next.volume
			return false
		}
		latest[next.from] = sighting{to + 1, position}
		return true
	})
	return inputs
}

func (in *instance) time(task *Task, q int) float64 { return task.TimeOn(&in.Platform, q) }

// delay returns how long a volume travels, which is +Inf without a route.
func (in *instance) delay(volume float64, from, to int) float64 {
	if volume == 0 || from == to {
		return 0
	}
	route := in.routes.Between(from, to)
	return float64(volume*route.Distance) + route.Latency
}

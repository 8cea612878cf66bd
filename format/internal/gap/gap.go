// Package gap reads generalised assignment problems as the OR-Library has them:
// agents and jobs, then costs and weights by agent and job, then capacities.
package gap

import (
	"fmt"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/words"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

const resource = "weight"

// Read reads a placement of jobs on agents, at the lowest cost.
func Read(f *source.File, settings source.Settings) (*source.Problem, error) {
	s := words.New(f, '#')
	agents := s.Whole("the number of agents", 1, solve.MaxProcessors)
	jobs := s.Whole("the number of jobs", 1, solve.MaxItems)
	if on := settings.Platform; on != nil && len(on.Processors) != agents {
		s.Failf(source.Nowhere, "the file has costs for %s, and --on gives %s; make them agree",
			source.Count(agents, "agent"), source.Count(len(on.Processors), "processor"))
	}
	if !s.Expect(agents*(2*jobs+1), fmt.Sprintf("the file has %s and %s", source.Count(agents, "agent"), source.Count(jobs, "job"))) {
		return nil, s.Err
	}
	costs, weights := s.Matrix("a cost", agents, jobs), s.Matrix("a weight", agents, jobs)
	p := &place.Problem{Modules: source.NumberedModules(jobs), Platform: platform.Platform{Processors: platform.Numbered(agents)}}
	for job := range p.Modules {
		p.Modules[job].Cost = column(costs, job)
		p.Modules[job].Demand = place.Demand{resource: column(weights, job)}
	}
	for agent := range agents {
		p.Platform.Processors[agent].Capacity = platform.Resources{resource: s.Value("a capacity")}
	}
	return &source.Problem{Place: p, Unusable: s.Unusable}, s.Err
}

func column(matrix [][]float64, j int) place.PerProcessor {
	values := make(place.PerProcessor, len(matrix))
	for i, row := range matrix {
		values[i] = row[j]
	}
	return values
}

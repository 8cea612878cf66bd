package format

import (
	"io"
	"slices"

	"github.com/placespan/placespan/format/internal/ninja"
	"github.com/placespan/placespan/internal/lane"
)

// prepareNinja copies a build file so that the jobs of each lane wait for one another.
func prepareNinja(p *Problem, options EmitOptions) (Emitter, error) {
	manifest, err := ninja.ReadManifest(options.Manifest)
	if err != nil {
		return nil, err
	}
	tasks := p.Schedule.Tasks
	for i := range tasks {
		if tasks[i].Work == 0 && tasks[i].Time == nil {
			continue
		}
		if err := manifest.Require(tasks[i].Name); err != nil {
			return nil, err
		}
	}
	return func(w io.Writer, r *Result) error {
		var chains [][]string
		for _, jobs := range slices.Concat(lane.Assign(r.Slots, len(p.Platform().Processors))...) {
			chain := make([]string, len(jobs))
			for i, task := range jobs {
				chain[i] = tasks[task].Name
			}
			chains = append(chains, chain)
		}
		return manifest.WriteOrdered(w, chains)
	}, nil
}

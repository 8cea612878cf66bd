// Package qaplib reads the quadratic assignment problems of QAPLIB: a size, a
// matrix of volumes and a matrix of distances.
package qaplib

import (
	"fmt"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/words"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// slots is the resource that keeps one module to a processor.
const slots = "slots"

// Read reads a placement.
func Read(f *source.File, _ source.Settings) (*source.Problem, error) {
	s := words.New(f, '#')
	size := s.Whole("the size", 1, solve.MaxTabulatedProcessors)
	if !s.Expect(2*size*size, fmt.Sprintf("the size is %d", size)) {
		return nil, s.Err
	}
	p := &place.Problem{Modules: source.NumberedModules(size)}
	for from := range size {
		for to := range size {
			if volume := s.Value("a volume"); volume > 0 {
				p.Edges = append(p.Edges, place.Edge{From: from, To: to, Volume: volume})
			}
		}
	}
	p.Platform.Processors = platform.Numbered(size)
	p.Platform.Network.Distance = s.Matrix("a distance", size, size)
	demand, capacity := place.Demand{slots: {1}}, platform.Resources{slots: 1}
	for i := range size {
		p.Modules[i].Demand, p.Platform.Processors[i].Capacity = demand, capacity
	}
	return &source.Problem{Place: p, Unusable: s.Unusable}, s.Err
}

package format

import (
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/dot"
	"github.com/placespan/placespan/format/internal/native"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

var problemWriters = map[string]func(io.Writer, *source.Problem) error{
	"dot":  dot.Write,
	"json": native.WriteJSON,
	"mps":  writeMPS,
	"yaml": native.WriteYAML,
}

func writeMPS(w io.Writer, p *source.Problem) error {
	if p.Place == nil {
		return solve.Inputf("MPS holds placements, and this is a task graph to schedule; write it as yaml, json or dot")
	}
	return place.WriteMPS(w, p.Place)
}

// WriteProblem writes p as "yaml" or "json", which read back as the same problem,
// or its graph alone as "dot". The problem needs no processors, but every index
// in it must be in range. A whole placement can also be "mps": see [place.WriteMPS].
func WriteProblem(w io.Writer, form string, p *Problem) error {
	write, known := problemWriters[form]
	if !known {
		return solve.Inputf("cannot write a problem as %q; give one of %s", form, strings.Join(slices.Sorted(maps.Keys(problemWriters)), ", "))
	}
	return write(w, &source.Problem{Schedule: p.Schedule, Place: p.Place})
}

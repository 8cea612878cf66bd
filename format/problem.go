package format

import (
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/cluster"
	"github.com/placespan/placespan/format/internal/dot"
	"github.com/placespan/placespan/format/internal/kube"
	"github.com/placespan/placespan/format/internal/native"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// Problem is a problem of either kind. Exactly one of Schedule and Place is set.
type Problem struct {
	Schedule *schedule.Problem
	Place    *place.Problem
	// Input is how the problem was read. Results record it, so that a check can read it alike.
	Input Input
	// Notes tell what reading assumed or changed. Show them to the user.
	Notes []string
	// Observed is nil unless the input records a real run.
	Observed *Observed

	pastTests bool
	// fits end Notes with fitNotes of their own.
	fits     []source.Fit
	fitNotes int
	cluster  *cluster.Cluster
	kube     *kube.Cluster
	file     *source.File
	offset   func(list solve.List, index int) int
}

// Observed is a real run that an input records: its wall time as Makespan, and
// as Workers the most jobs seen running at once, or 0 if that is not known.
type Observed = source.Observed

// Locate adds the file and line to a [*solve.InputError] about an entry of the
// problem, and returns any other error as it is. The methods of Problem do so
// themselves; it is for the errors of packages schedule and place.
func (p *Problem) Locate(err error) error {
	fault, ok := errors.AsType[*solve.InputError](err)
	if !ok || fault.List == "" || fault.File != "" || p.file == nil {
		return err
	}
	located := *fault
	located.File = p.file.Name
	if p.offset != nil {
		located.Line = p.file.Line(p.offset(fault.List, fault.Index))
	}
	return &located
}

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

// Package openmpi reads the files that Open MPI's monitoring writes, one for each rank.
package openmpi

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/traffic"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

const (
	extension = ".prof"
	howTo     = "record a run with mpirun --mca pml_monitoring_enable 2 --mca pml_monitoring_enable_output 3 --mca pml_monitoring_filename FOLDER/NAME"
)

// run is what the profiles of all ranks say together.
type run struct {
	// files has the name of each rank's file.
	files map[int]string
	// world is the size of MPI_COMM_WORLD that the file worldFile states, or 0.
	world     int
	worldFile string
	// ranks is 1 above the highest rank mentioned.
	ranks int
	edges []place.Edge
}

// Read reads the profiles of one run, all of which must be there.
func Read(all *source.File, _ source.Settings) (*source.Problem, error) {
	r := run{files: map[int]string{}}
	for f, err := range all.Files(extension) {
		if err == nil {
			err = r.readFile(f)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(r.files) == 0 {
		return nil, all.Errorf(source.Nowhere, "the folder has no %s files; %s", extension, howTo)
	}
	if len(r.files) < r.ranks {
		return nil, r.missing()
	}
	return &source.Problem{Place: traffic.Ranks(r.ranks, r.edges)}, nil
}

// add takes in a profile that has been read to its end.
func (r *run) add(p *profile) error {
	if !p.whole {
		return p.file.Errorf(p.offset, "the profile ends before its line %q; copy it again, once the run has ended", lastHeading)
	}
	if p.rank == unknown {
		if _, p.rank, _ = splitName(p.file.Name); p.rank == unknown {
			return p.file.Errorf(p.offset, "neither the profile nor its name tells its rank; keep the name that Open MPI gave it, such as app.0.prof")
		}
	}
	if other, repeated := r.files[p.rank]; repeated {
		return p.file.Errorf(p.offset, "rank %d has a profile in %s too; give the files of one run", p.rank, other)
	}
	r.files[p.rank], r.ranks = p.file.Name, max(r.ranks, p.rank+1, p.world)
	switch {
	case p.world == 0:
	case r.world == 0:
		r.world, r.worldFile = p.world, p.file.Name
	case r.world != p.world:
		return p.file.Errorf(p.offset, "this run had %s, and that of %s had %d; give the files of one run", source.Count(p.world, "rank"), r.worldFile, r.world)
	}
	return p.file.Within(p.offset, r.ranks, solve.MaxItems, "ranks")
}

// missing names the first file that is not there, after the pattern of one that is.
func (r *run) missing() error {
	rank := 0
	for r.files[rank] != "" {
		rank++
	}
	fault := solve.Inputf("the profile of rank %d is missing", rank)
	if before, other, after := splitName(r.files[slices.Min(slices.Collect(maps.Keys(r.files)))]); other != unknown {
		fault.File = before + strconv.Itoa(rank) + after
	}
	if more := r.ranks - len(r.files) - 1; more > 0 {
		fault.Message += fmt.Sprintf(", with %d more", more)
	}
	fault.Message += fmt.Sprintf("; give the files of all %d ranks, from every host", r.ranks)
	return fault
}

// splitName finds the rank in a name such as app.7.prof.
func splitName(name string) (before string, rank int, after string) {
	end := max(0, strings.LastIndex(name, extension))
	digits := strings.TrimPrefix(filepath.Ext(name[:end]), ".")
	number, ok := unit.Digits(digits)
	if !ok {
		return "", unknown, ""
	}
	return name[:end-len(digits)], int(number), name[end:]
}

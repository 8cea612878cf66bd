package format

import (
	"cmp"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/solve"
)

// StoredResult is a result as a file holds it, by names. [StoredResult.Bind] ties it to a problem.
type StoredResult struct {
	// Input and ProblemHash say how the problem was read, and what it was.
	// They are empty if the file does not record them.
	Input       Input
	ProblemHash string

	file    string
	outcome solve.Outcome
	stats   *resultStats
	sweep   *sweepRecord
	jitter  *Jitter
	// list is empty if the file has no entries to tell its kind by.
	list    solve.List
	entries []storedEntry
}

type storedEntry struct {
	name, processor string
	replica         int
	start, end      float64
	hasReplica      bool
	hasEnd          bool
}

// ReadResultFile reads a result in JSON or CSV, which another tool may have
// made. A task needs a name, a processor and a start; a module a name and a processor.
func ReadResultFile(path string) (*StoredResult, error) {
	f, err := source.Open(path)
	if err != nil {
		return nil, err
	}
	return readResult(f)
}

// ReadResult is [ReadResultFile] for a stream, which messages call name.
func ReadResult(r io.Reader, name string) (*StoredResult, error) {
	f, err := source.Load(r, name)
	if err != nil {
		return nil, err
	}
	return readResult(f)
}

func readResult(f *source.File) (*StoredResult, error) {
	if err := cmp.Or(f.RequireText(), f.RequireUTF8()); err != nil {
		return nil, err
	}
	s := &StoredResult{file: f.Name, outcome: solve.Outcome{Objective: math.Inf(1)}}
	read := s.readCSV
	if source.Extension(f.Name) == ".json" || startsAsJSON(f) {
		read = s.readJSON
	}
	if err := read(f); err != nil {
		return nil, err
	}
	if s.Input.On != "" && s.Input.onFile() {
		s.Input.On = findNear(s.Input.On, f.Name)
	}
	for _, recorded := range []*string{&s.Input.Times, &s.Input.Hostfile, &s.Input.Hwloc, &s.Input.Topology, &s.Input.Traffic, &s.Input.Prices} {
		if *recorded != "" {
			*recorded = findNear(*recorded, f.Name)
		}
	}
	return s, nil
}

// isResult tells what [WriteResult] wrote by its first key.
func isResult(f *source.File) bool {
	const head = 64
	return strings.HasPrefix(strings.Join(strings.Fields(f.Text[:min(len(f.Text), head)]), ""), `{"format":"`+resultFormat+`"`)
}

// startsAsJSON tells a map, or a list of maps, from a table.
func startsAsJSON(f *source.File) bool {
	return strings.HasPrefix(strings.TrimLeft(f.Text, "[ \t\r\n"), "{")
}

// findNear finds a file by the path that a run was given. That run's working
// directory is not recorded, so that results are the same on every machine, but
// it is most likely this one, or one that holds the result.
func findNear(path, result string) string {
	candidates := []string{path}
	if folder, err := filepath.Abs(result); err == nil {
		for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
			candidates = append(candidates, filepath.Join(filepath.Dir(folder), path))
		}
	}
	for _, candidate := range append(candidates, filepath.Join(filepath.Dir(result), filepath.Base(path))) {
		if _, err := os.Stat(candidate); err == nil {
			return candidate
		}
	}
	return path
}

package workflow

import (
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// NoteStorage tells that transfers are not timed, wherever there could be any.
func NoteStorage(p *source.Problem, timed bool) {
	p.Fits = append(p.Fits, func(on *platform.Platform) []string {
		if timed || len(on.Processors) == 1 {
			return nil
		}
		return []string{"assumed shared storage, so passing files between machines takes no time; " +
			"to count it, give --on with a bandwidth, as in --bandwidth 125MB/s"}
	})
}

// TimesTransfers reports whether a platform, which may be nil, says how fast
// bytes travel. The default of one unit a second is no answer for bytes.
func TimesTransfers(on *platform.Platform) (bool, error) {
	if on == nil {
		return false, nil
	}
	n := &on.Network
	rated := len(n.Links) > 0 && !slices.ContainsFunc(n.Links, func(l platform.Link) bool { return l.Bandwidth == 0 })
	switch {
	case n.Bandwidth > 0 || n.Distance != nil || rated:
		return true, nil
	case n.Latency > 0 || n.Links != nil || n.Levels != nil:
		return false, solve.Inputf("the workflow's files are measured in bytes, and the network has no bandwidth; give one, such as 125MB/s")
	}
	return false, nil
}

// File is a file that a task reads or writes.
type File struct {
	Name  string
	Bytes float64
}

// Files are those of one task.
type Files struct{ Inputs, Outputs []File }

func byName(a, b File) int { return strings.Compare(a.Name, b.Name) }

// SetVolumes gives each edge the bytes of the files that its first task writes
// and its second reads, at the size that the writer states.
func SetVolumes(edges []schedule.Edge, tasks int, files func(task int) *Files) {
	distinct := func(list []File) []File {
		slices.SortStableFunc(list, byName)
		return slices.CompactFunc(list, func(a, b File) bool { return a.Name == b.Name })
	}
	for task := range tasks {
		f := files(task)
		f.Inputs, f.Outputs = distinct(f.Inputs), distinct(f.Outputs)
	}
	for i, e := range edges {
		edges[i].Volume = sharedBytes(files(e.From).Outputs, files(e.To).Inputs)
	}
}

// sharedBytes walks the shorter list, so that a wide split or merge is not quadratic.
func sharedBytes(outputs, inputs []File) (bytes float64) {
	if len(outputs) <= len(inputs) {
		for _, output := range outputs {
			if _, read := slices.BinarySearchFunc(inputs, output, byName); read {
				bytes += output.Bytes
			}
		}
		return bytes
	}
	for _, input := range inputs {
		if i, written := slices.BinarySearchFunc(outputs, input, byName); written {
			bytes += outputs[i].Bytes
		}
	}
	return bytes
}

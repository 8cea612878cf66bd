package workflow

import (
	"slices"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/platform"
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

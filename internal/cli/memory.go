package cli

import (
	"os"
	"runtime/debug"

	"github.com/placespan/placespan/format"
)

// A very large placement holds most of its memory to the end, so that the
// collector's default would double it for the sake of a few scratch graphs.
const (
	thriftyGCPercent = 40
	thriftyEntries   = 500_000
)

// A packed graph takes about heapPerByte of memory for each of its bytes. A small
// file gains nothing from huge pages, and more of them than mostInHugePages measured slower.
const (
	leastHugePageFile = 256 << 10
	heapPerByte       = 100
	mostInHugePages   = 128 << 20
)

func tuneForReading(path string) {
	if info, err := os.Stat(path); err == nil && info.Size() >= leastHugePageFile {
		askForHugePages(int(min(heapPerByte*info.Size(), mostInHugePages)))
	}
}

// tuneForSearch leaves the user's own GOGC alone.
func tuneForSearch(problem *format.Problem) (restore func()) {
	if problem.Place == nil || problem.Entries() < thriftyEntries || os.Getenv("GOGC") != "" {
		return func() {}
	}
	before := debug.SetGCPercent(thriftyGCPercent)
	return func() { debug.SetGCPercent(before) }
}

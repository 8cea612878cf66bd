package cli

import (
	"os"
	"runtime/debug"

	"github.com/placespan/placespan/format"
)

// The YAML and DOT parsers build large trees, which the collector scans again
// and again to free little. Running it less often makes them about 5% faster,
// at a cost in memory that only a file of moderate size can afford.
const (
	relaxedGCPercent = 400
	maxRelaxedFile   = 64 << 20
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

func tuneForReading(path string) (restore func()) {
	info, err := os.Stat(path)
	if err == nil && info.Size() >= leastHugePageFile {
		askForHugePages(int(min(heapPerByte*info.Size(), mostInHugePages)))
	}
	return setGCPercentIf(err == nil && info.Size() < maxRelaxedFile, relaxedGCPercent)
}

func tuneForSearch(problem *format.Problem) (restore func()) {
	return setGCPercentIf(problem.Place != nil && problem.Entries() >= thriftyEntries, thriftyGCPercent)
}

// setGCPercentIf leaves the user's own GOGC alone.
func setGCPercentIf(wanted bool, percent int) (restore func()) {
	if !wanted || os.Getenv("GOGC") != "" {
		return func() {}
	}
	before := debug.SetGCPercent(percent)
	return func() { debug.SetGCPercent(before) }
}

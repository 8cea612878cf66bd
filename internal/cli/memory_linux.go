package cli

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// askForHugePages has the next so many bytes of the heap mapped in huge pages, on a kernel
// that gives them on request. Page faults otherwise take a quarter of a short run.
func askForHugePages(size int) {
	_ = unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE) // a refusal costs only speed
	runtime.GC()                                             // frees the untouched block, for the problem to take its place
}

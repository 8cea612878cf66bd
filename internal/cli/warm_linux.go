package cli

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// warmStep is small enough not to hold up the runtime's own calls to the kernel.
const warmStep = 1 << 20

// warmHeap has an idle core map the next so many bytes of the heap. Page faults
// otherwise take a quarter of a short run, while it reads and compiles on one core.
// Mapping a page never changes what it holds, so the heap may be in use meanwhile.
func warmHeap(size int) {
	start := uintptr(unsafe.Pointer(unsafe.SliceData(make([]byte, size))))
	runtime.GC() // frees the block, for the problem to take its place
	go func() {
		for offset := 0; offset+warmStep <= size; offset += warmStep {
			if _, _, refusal := unix.Syscall(unix.SYS_MADVISE, start+uintptr(offset), warmStep, unix.MADV_POPULATE_WRITE); refusal != 0 {
				return
			}
		}
	}()
}

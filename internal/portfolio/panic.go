package portfolio

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
)

// jobPanic carries a panic, with its stack, from a job's goroutine to the
// caller's, where it can be recovered.
type jobPanic struct{ report string }

func (p *jobPanic) Error() string { return p.report }

// capture must be deferred directly.
func capture(into *atomic.Pointer[jobPanic]) {
	if cause := recover(); cause != nil {
		into.Store(&jobPanic{fmt.Sprintf("%v\n%s", cause, debug.Stack())})
	}
}

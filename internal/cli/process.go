package cli

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// interruptGrace is how long after one signal others are ignored: timeout(1)
// and process managers send theirs to the process and again to its group.
const interruptGrace = time.Second

// interruptible returns a context that Ctrl-C and SIGTERM cancel. A later
// signal ends the process at once.
func interruptible(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() { time.AfterFunc(interruptGrace, stop) })
	return ctx, stop
}

// inBackground starts compute if it is needed, and returns a function that
// waits for its value, or gives the zero value.
func inBackground[T any](needed bool, compute func() T) func() T {
	if !needed {
		return func() (zero T) { return zero }
	}
	value := sync.OnceValue(compute)
	go func() {
		defer func() { _ = recover() }() // value panics again in whoever waits for it
		value()
	}()
	return value
}

package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// interruptGrace is how long after one signal others are ignored: timeout(1)
// and process managers send theirs to the process and again to its group.
const interruptGrace = time.Second

var errInterrupted = errors.New("interrupted")

// stopWork, if it is set, asks running work to end with what it has.
var stopWork atomic.Pointer[context.CancelCauseFunc]

// interruptible returns a context that the first signal cancels, in place of ending the process.
func interruptible(parent context.Context) context.Context {
	ctx, cancel := context.WithCancelCause(parent)
	stopWork.Store(&cancel)
	return ctx
}

// watchSignals takes over Ctrl-C, SIGTERM and SIGHUP for the life of the process.
func watchSignals() {
	// A write to a closed pipe now fails, and does not end a process that has files to write.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		received := <-signals
		if stop := stopWork.Load(); stop != nil {
			(*stop)(errInterrupted)
			for first := time.Now(); time.Since(first) < interruptGrace; {
				received = <-signals
			}
			go warnf(os.Stderr, "ended by a second signal; what was not yet written is lost")
			time.Sleep(lastWordsWait)
		}
		abandonDrafts()
		dieOf(received.(syscall.Signal))
	}()
}

// lastWordsWait bounds the wait for a message, as standard error may be a pipe that nobody reads.
const lastWordsWait = 50 * time.Millisecond

// dieOf ends the process by the signal itself where it can, which tells a shell to leave its loop too.
func dieOf(received syscall.Signal) {
	signal.Reset(received)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(received) == nil {
		time.Sleep(interruptGrace)
	}
	os.Exit(exitSignal + int(received))
}

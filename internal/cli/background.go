package cli

import "sync"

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

// Package lazy keeps patterns that few commands need from slowing the start of every one.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles a valid pattern when it is first called.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

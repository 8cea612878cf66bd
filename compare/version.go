package compare

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"sync"
)

// codeVersion differs between any two builds whose methods could differ. A
// version tells that only for source that is committed and unchanged.
var codeVersion = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append([]*debug.Module{&info.Main}, info.Deps...) {
			if module.Path == "github.com/placespan/placespan" && module.Replace == nil &&
				strings.HasPrefix(module.Version, "v") && !strings.HasSuffix(module.Version, "+dirty") {
				return module.Version
			}
		}
	}
	path, _ := os.Executable() // without a path, reading fails
	program, err := os.ReadFile(path)
	if err != nil {
		return rand.Text() // better to repeat runs than to reuse stale ones
	}
	return fmt.Sprintf("%x", sha256.Sum256(program))
})

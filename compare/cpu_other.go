//go:build !linux && !darwin

package compare

import "time"

// threadTime is not known on this system.
func threadTime() time.Duration { return 0 }

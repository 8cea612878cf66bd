// Package bound proves makespans that no schedule can beat.
package bound

import (
	"github.com/placespan/placespan/schedule/internal/model"
)

// Quick returns the longest chain of least durations.
func Quick(m *model.Model) model.Time {
	bound := model.Time(0)
	for v, remaining := range m.Forward.Remaining() {
		bound = max(bound, m.Forward.Release[v]+m.Shortest[v]+remaining)
	}
	return bound
}

package format

import (
	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// Find returns the index of the task or module with a name, in a valid problem.
// If there is none, the error is a [*solve.InputError] that gives the nearest name.
func (p *Problem) Find(name string) (int, error) {
	var index *names.Index
	if p.Schedule != nil {
		index = names.Of("task", p.Schedule.Tasks, func(t *schedule.Task) string { return t.Name })
	} else {
		index = names.Of("module", p.Place.Modules, func(m *place.Module) string { return m.Name })
	}
	number, found := index.Find(name)
	if !found {
		return 0, solve.Inputf("%s", index.Unknown(name))
	}
	return number, nil
}

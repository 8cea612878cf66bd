package display

import (
	"fmt"

	"github.com/placespan/placespan/place"
)

// Move describes a move of a placement in one line, for a person.
func Move(p *place.Problem, move place.Move) string {
	module, processors := &p.Modules[move.Module], p.Platform.Processors
	text := fmt.Sprintf("%s %s", move.Action, module.Name)
	if max(module.Replicas, len(module.Current)) > 1 {
		text += fmt.Sprintf(" #%d", move.Replica)
	}
	switch {
	case move.From == place.Nowhere:
		text += " on " + processors[move.To].Name
	case move.To == place.Nowhere:
		text += " on " + processors[move.From].Name
	default:
		text += " from " + processors[move.From].Name + " to " + processors[move.To].Name
	}
	return Printable(text)
}

package format

import (
	"bufio"
	"fmt"
	"io"

	"github.com/placespan/placespan/format/internal/output"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/place"
)

// replanRecord is what a JSON result says of a replan, beside its moves.
type replanRecord struct {
	Before  float64  `json:"cost_before"`
	Broken  string   `json:"broken_before,omitzero"`
	Emptied []string `json:"emptied"`
	Paused  int      `json:"paused"`
}

func recordReplan(p *Problem, plan *place.Replan) *replanRecord {
	if plan == nil {
		return nil
	}
	record := &replanRecord{Before: plan.Before, Broken: plan.Broken, Paused: plan.Count(place.Pause)}
	for _, k := range plan.Emptied {
		record.Emptied = append(record.Emptied, p.Platform().Processors[k].Name)
	}
	return record
}

// writeMovesJSON writes a further key of an object, with one move on a line.
func writeMovesJSON(out *output.Buffer, p *Problem, moves []place.Move) {
	end := func(key string, k int) {
		if k != place.Nowhere {
			out.Raw(key)
			out.JSON(p.Platform().Processors[k].Name)
		}
	}
	out.Raw(",\n  \"moves\": [")
	opening, closing := "\n    {\"action\": ", "]"
	for _, move := range moves {
		out.Raw(opening)
		out.JSON(string(move.Action))
		out.Raw(`, "name": `)
		out.JSON(p.Place.Modules[move.Module].Name)
		out.Raw(`, "replica": `)
		out.Number(float64(move.Replica))
		end(`, "from": `, move.From)
		end(`, "to": `, move.To)
		opening, closing = "},\n    {\"action\": ", "}\n  ]"
	}
	out.Raw(closing)
}

// MoveText describes a move of a placement in one line, for a person.
func (p *Problem) MoveText(move place.Move) string {
	module, processors := &p.Place.Modules[move.Module], p.Platform().Processors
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
	return display.Printable(text)
}

// writeMoves lists the moves in order. Where nothing runs yet, each starts a replica.
func writeMoves(w io.Writer, p *Problem, r *Result) (err error) {
	plan := r.Replan
	if plan == nil {
		if plan, err = place.Moves(p.Place, r.Processors); err != nil {
			return err
		}
	}
	out := bufio.NewWriter(w)
	for _, move := range plan.Moves {
		fmt.Fprintln(out, p.MoveText(move))
	}
	return out.Flush()
}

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
		fmt.Fprintln(out, display.Move(p.Place, move))
	}
	return out.Flush()
}

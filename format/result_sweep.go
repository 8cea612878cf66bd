package format

import (
	"cmp"
	"math"

	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/schedule/sizing"
	"github.com/placespan/placespan/solve"
)

// sweepRecord is a sweep as a JSON result holds it.
type sweepRecord struct {
	Dimension  sizing.Dimension `json:"dimension"`
	Deadline   float64          `json:"deadline,omitzero"`
	Knee       float64          `json:"knee,omitzero"`
	Chosen     float64          `json:"chosen,omitzero"`
	Unfinished bool             `json:"unfinished,omitzero"`
	Points     []pointRecord    `json:"points"`
}

type pointRecord struct {
	Size       float64      `json:"size"`
	Status     solve.Status `json:"status"`
	Makespan   *float64     `json:"makespan"`
	Bound      *float64     `json:"bound"`
	Speedup    float64      `json:"speedup,omitzero"`
	Efficiency float64      `json:"efficiency,omitzero"`
	Price      float64      `json:"price,omitzero"`
}

func recordSweep(answer *sizing.Answer) *sweepRecord {
	if answer == nil {
		return nil
	}
	record := &sweepRecord{Dimension: answer.Dimension, Deadline: answer.Deadline, Unfinished: answer.Unfinished}
	for i, p := range answer.Points {
		record.Points = append(record.Points, pointRecord{p.Size, p.Status, unit.Finite(p.Objective), unit.Finite(p.Bound), p.Speedup, p.Efficiency, p.Cost})
		if i == answer.Knee {
			record.Knee = p.Size
		}
		if i == answer.Chosen {
			record.Chosen = p.Size
		}
	}
	return record
}

func (record *sweepRecord) answer() *sizing.Answer {
	if record == nil {
		return nil
	}
	answer := &sizing.Answer{Question: sizing.Question{Dimension: record.Dimension, Deadline: record.Deadline}, Knee: -1, Chosen: -1, Unfinished: record.Unfinished}
	none := new(math.Inf(1))
	for i, p := range record.Points {
		outcome := solve.Outcome{Status: p.Status, Objective: *cmp.Or(p.Makespan, none), Bound: *cmp.Or(p.Bound, none)}
		answer.Points = append(answer.Points, sizing.Point{Size: p.Size, Outcome: outcome, Speedup: p.Speedup, Efficiency: p.Efficiency, Cost: p.Price})
		if p.Size == record.Knee {
			answer.Knee = i
		}
		if p.Size == record.Chosen {
			answer.Chosen = i
		}
	}
	return answer
}

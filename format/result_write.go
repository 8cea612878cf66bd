package format

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/placespan/placespan/format/internal/output"
	"github.com/placespan/placespan/format/kubeplan"
	"github.com/placespan/placespan/internal/sheet"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/solve"
)

const (
	resultFormat = "placespan/v1"
	scheduleKind = "schedule"
	placeKind    = "place"
)

// resultHeader is what a JSON result holds ahead of its entries.
type resultHeader struct {
	Format      string           `json:"format"`
	Kind        string           `json:"kind"`
	Status      solve.Status     `json:"status"`
	Objective   *float64         `json:"objective"`
	Bound       *float64         `json:"bound"`
	StoppedBy   solve.StopReason `json:"stopped_by"`
	Algorithm   string           `json:"algorithm"`
	Seed        uint64           `json:"seed"`
	Reason      string           `json:"reason,omitzero"`
	Notes       []string         `json:"notes,omitempty"`
	Input       Input            `json:"input,omitzero"`
	ProblemHash string           `json:"problem_hash,omitzero"`
	Sweep       *sweepRecord     `json:"sweep,omitzero"`
	Jitter      *Jitter          `json:"jitter,omitzero"`
	Replan      *replanRecord    `json:"replan,omitzero"`
	Traffic     *Traffic         `json:"traffic,omitzero"`
	Kubernetes  *kubeplan.Report `json:"kubernetes,omitzero"`
	Stats       *resultStats     `json:"stats,omitzero"`
}

type resultStats struct {
	Seconds     float64 `json:"seconds"`
	Threads     int     `json:"threads"`
	Work        int64   `json:"work"`
	Evaluations int64   `json:"evaluations"`
	Curve       []Point `json:"curve,omitempty"`
}

// WriteResult writes the answer to p as "json" or "csv". The same result gives the same bytes.
func WriteResult(w io.Writer, form string, p *Problem, r *Result) error {
	switch entries := r.entries(p); {
	case entries > 0 && entries != p.Entries():
		return fmt.Errorf("the result has %d entries, and its problem needs %d", entries, p.Entries())
	case form == "json":
		return writeResultJSON(w, p, r)
	case form == "csv":
		return writeResultCSV(w, p, r)
	}
	return solve.Inputf("cannot write a result as %q; give json or csv", form)
}

func (r *Result) header(p *Problem) resultHeader {
	o := &r.Outcome
	header := resultHeader{
		Format: resultFormat, Status: o.Status, Objective: unit.Finite(o.Objective), Bound: unit.Finite(o.Bound),
		StoppedBy: o.StoppedBy, Algorithm: o.Algorithm, Seed: o.Seed, Reason: o.Reason,
		Notes: p.Notes, Input: p.Input, ProblemHash: r.ProblemHash, Sweep: recordSweep(r.Sweep), Jitter: r.Jitter,
		Traffic: p.Traffic(r), Kubernetes: p.ClusterReport(r),
		Replan: recordReplan(p, r.Replan),
	}
	header.Kind, _ = p.kind()
	if r.ProblemHash == "" {
		header.ProblemHash = p.Hash()
	}
	if r.WithStats {
		header.Stats = &resultStats{o.Stats.Elapsed.Seconds(), o.Stats.Threads, o.Stats.Work, o.Stats.Evaluations, r.Curve}
	}
	return header
}

// writeResultJSON writes the entries by hand, one on a line, as there may be millions.
func writeResultJSON(w io.Writer, p *Problem, r *Result) error {
	header, err := json.Marshal(r.header(p), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	out, processors := output.New(w), p.Platform().Processors
	_, list := p.kind()
	out.Raw(strings.TrimSuffix(string(header), "\n}"))
	if r.Replan != nil {
		writeMovesJSON(out, p, r.Replan.Moves)
	}
	out.Raw(",\n  \"" + string(list) + "\": [")
	opening, closing := "\n    {\"name\": ", "]\n}\n"
	begin := func(name string) {
		out.Raw(opening)
		out.JSON(name)
		opening, closing = "},\n    {\"name\": ", "}\n  ]\n}\n"
	}
	if p.Schedule != nil {
		for i, slot := range r.Slots {
			begin(p.Schedule.Tasks[i].Name)
			out.Raw(`, "processor": `)
			out.JSON(processors[slot.Processor].Name)
			out.Raw(`, "start": `)
			out.Number(slot.Start)
			out.Raw(`, "end": `)
			out.Number(slot.End)
		}
	} else if len(r.Processors) > 0 {
		for i, replica := range p.replicas() {
			begin(replica.module)
			out.Raw(`, "replica": `)
			out.Number(float64(replica.number))
			out.Raw(`, "processor": `)
			out.JSON(processors[r.Processors[i]].Name)
		}
	}
	out.Raw(closing)
	return out.Flush()
}

func writeResultCSV(w io.Writer, p *Problem, r *Result) error {
	table, processors := csv.NewWriter(w), p.Platform().Processors
	row := func(cells ...string) { _ = table.Write(cells) } // Error reports it
	if p.Schedule != nil {
		row("name", "processor", "start", "end")
		for i, slot := range r.Slots {
			row(sheet.AsText(p.Schedule.Tasks[i].Name), sheet.AsText(processors[slot.Processor].Name), unit.Format(slot.Start), unit.Format(slot.End))
		}
	} else if row("name", "replica", "processor"); len(r.Processors) > 0 {
		for i, replica := range p.replicas() {
			row(sheet.AsText(replica.module), strconv.Itoa(replica.number), sheet.AsText(processors[r.Processors[i]].Name))
		}
	}
	table.Flush()
	return table.Error()
}

package summary

import (
	"fmt"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/schedule"
)

type scheduleExplanation struct {
	Kind     string     `json:"kind"`
	Makespan float64    `json:"makespan"`
	Packed   float64    `json:"packed"`
	Parts    chainParts `json:"parts"`
	Chain    []link     `json:"chain"`
	Speedups []speedup  `json:"speedups"`
	// SpeedupCount includes those past maxRanked.
	SpeedupCount int `json:"speedup_count"`
}

type chainParts struct {
	Work     float64 `json:"work"`
	Transfer float64 `json:"transfer"`
	Wait     float64 `json:"wait"`
	Release  float64 `json:"release"`
	Idle     float64 `json:"idle"`
}

type link struct {
	Kind      schedule.LinkKind `json:"kind"`
	Task      string            `json:"task"`
	Processor string            `json:"processor"`
	Other     string            `json:"other,omitzero"`
	Start     float64           `json:"start"`
	End       float64           `json:"end"`
}

type speedup struct {
	Task string  `json:"task"`
	Time float64 `json:"time"`
	Gain float64 `json:"gain"`
}

func explainSchedule(p *schedule.Problem, slots []schedule.Slot) (Explanation, error) {
	found, err := schedule.Explain(p, slots)
	if err != nil {
		return nil, err
	}
	e := &scheduleExplanation{
		Kind: "schedule", Makespan: found.Makespan, Packed: found.Packed, Chain: namedLinks(p, slots, found.Chain), SpeedupCount: len(found.Speedups),
		Parts: chainParts{found.Total(schedule.Work), found.Total(schedule.Transfer), found.Total(schedule.Wait), found.Total(schedule.Release), found.Total(schedule.Idle)},
	}
	for _, s := range first(found.Speedups, maxRanked) {
		e.Speedups = append(e.Speedups, speedup{p.Tasks[s.Task].Name, s.Time, s.Gain})
	}
	return e, nil
}

func namedLinks(p *schedule.Problem, slots []schedule.Slot, links []schedule.Link) []link {
	named := make([]link, len(links))
	for i, l := range links {
		named[i] = link{Kind: l.Kind, Task: p.Tasks[l.Task].Name, Processor: p.Platform.Processors[slots[l.Task].Processor].Name, Start: l.Start, End: l.End}
		if l.Other != schedule.NoTask {
			named[i].Other = p.Tasks[l.Other].Name
		}
	}
	return named
}

func (e *scheduleExplanation) page(size string) page {
	out := page{title: size + ": what limits the makespan"}
	out.addShares("Makespan", e.Makespan, []share{
		{"work", e.Parts.Work}, {"transfers", e.Parts.Transfer}, {"waiting for a processor", e.Parts.Wait},
		{"waiting for a release", e.Parts.Release}, {"needless idle time", e.Parts.Idle},
	})
	out.addLinks("Critical chain", e.Chain)
	out.addPacked(e.Makespan, e.Packed)
	var table display.Table
	table.Add("Worth speeding up", "Time", "Saves up to")
	for _, s := range first(e.Speedups, shortList) {
		remark := ""
		if s.Gain < s.Time {
			remark = "then another chain decides"
		}
		table.Add(item(s.Task), display.Number(s.Time), display.Number(s.Gain), remark)
	}
	out.addTable(&table, e.SpeedupCount, 1, 2)
	if e.SpeedupCount == 0 && e.Packed > 0 {
		out.addText("Speeding up one task alone saves nothing: some chain without it is just as long.")
	}
	return out
}

func (p *page) addPacked(makespan, packed float64) {
	if packed < makespan {
		p.addText(fmt.Sprintf("If every task started as soon as its turn came, the makespan would be %s. The figures below count from that.", display.Number(packed)))
	}
}

// addLinks keeps the longest links of a long chain, in their order.
func (p *page) addLinks(heading string, links []link) {
	shown := longest(len(links), longList, func(i int) float64 { return links[i].End - links[i].Start })
	if len(shown) < len(links) {
		heading += fmt.Sprintf(": the longest %d of %s links", len(shown), whole(len(links)))
	}
	var table display.Table
	table.Add("From", "For")
	for _, i := range shown {
		table.Add(display.Number(links[i].Start), display.Number(links[i].End-links[i].Start))
	}
	table.AlignRight(0, 1)
	rows, margin := table.Lines(), table.Width()+display.Gutter
	lines := beside(rows[0], margin, []string{heading})
	for row, i := range shown {
		lines = append(lines, beside(rows[row+1], margin, []string{links[i].describe()})...)
	}
	p.add(lines)
}

func (l link) describe() string {
	task, processor := item(l.Task), display.Name(l.Processor, nameWidth)
	switch l.Kind {
	case schedule.Release:
		return task + " waits for its release"
	case schedule.Transfer:
		return task + " waits for data from " + item(l.Other)
	case schedule.Wait:
		return task + " waits for " + processor + ", held last by " + item(l.Other)
	case schedule.Idle:
		return task + " could start, and does not"
	default:
		return task + " runs on " + processor
	}
}

type taskExplanation struct {
	Kind         string        `json:"kind"`
	Name         string        `json:"name"`
	Processor    string        `json:"processor"`
	Start        float64       `json:"start"`
	End          float64       `json:"end"`
	Makespan     float64       `json:"makespan"`
	Packed       float64       `json:"packed"`
	Slack        float64       `json:"slack"`
	Gain         float64       `json:"gain"`
	Links        []link        `json:"links"`
	Inputs       []arrival     `json:"inputs"`
	Alternatives []alternative `json:"alternatives"`
	Untried      int           `json:"untried"`
}

type arrival struct {
	Task      string  `json:"task"`
	Processor string  `json:"processor"`
	At        float64 `json:"at"`
}

func explainTask(p *schedule.Problem, slots []schedule.Slot, task int) (Explanation, error) {
	found, err := schedule.ExplainTask(p, slots, task)
	if err != nil {
		return nil, err
	}
	slot, processors := slots[task], p.Platform.Processors
	e := &taskExplanation{
		Kind: "task", Name: p.Tasks[task].Name, Processor: processors[slot.Processor].Name, Start: slot.Start, End: slot.End,
		Makespan: found.Makespan, Packed: found.Packed, Slack: found.Slack, Gain: found.Gain,
		Links: namedLinks(p, slots, found.Links), Untried: found.Untried,
	}
	for _, input := range found.Inputs {
		e.Inputs = append(e.Inputs, arrival{p.Tasks[input.Task].Name, processors[slots[input.Task].Processor].Name, input.At})
	}
	for _, a := range found.Alternatives {
		named := alternative{Processor: processors[a.Processor].Name, From: e.Processor, Obstacles: a.Obstacles}
		if len(a.Obstacles) == 0 {
			named.Change = &a.Change
		}
		e.Alternatives = append(e.Alternatives, named)
	}
	return e, nil
}

func (e *taskExplanation) page(string) page {
	out := page{title: fmt.Sprintf("%s runs on %s from %s to %s", item(e.Name), display.Name(e.Processor, nameWidth), display.Number(e.Start), display.Number(e.End))}
	slack, gain := "it could end this much later at no cost", "the most that speeding it up would save"
	if e.Slack == 0 {
		slack = "any delay adds to the makespan"
	}
	if e.Gain == 0 {
		gain = "speeding it up alone saves nothing"
	}
	var figures, inputs display.Table
	figures.Add("Makespan", display.Number(e.Makespan))
	figures.Add("Slack", display.Number(e.Slack), slack)
	figures.Add("Gain", display.Number(e.Gain), gain)
	figures.AlignRight(1)
	out.add(figures.Lines())
	out.addLinks("What it does", e.Links)
	inputs.Add("Needs", "On", "There at")
	for _, input := range first(e.Inputs, shortList) {
		inputs.Add(item(input.Task), display.Name(input.Processor, nameWidth), display.Number(input.At))
	}
	out.addTable(&inputs, len(e.Inputs), 2)
	out.addPacked(e.Makespan, e.Packed)
	out.addAlternatives("Makespan", e.Alternatives, e.Untried, false)
	return out
}

package dot

import (
	"io"
	"strings"

	"github.com/placespan/placespan/format/internal/output"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/schedule"
)

// Write writes the graph of a problem, without its platform, demands or rules.
func Write(w io.Writer, p *source.Problem) error {
	out := writer{output.New(w)}
	out.Raw("digraph {\n")
	if s := p.Schedule; s != nil {
		for i := range s.Tasks {
			out.node(s.Tasks[i].Name)
			out.weight(work(&s.Tasks[i]))
		}
		for _, e := range s.Edges {
			out.edge(s.Tasks[e.From].Name, s.Tasks[e.To].Name, e.Volume)
		}
	} else {
		for i := range p.Place.Modules {
			out.node(p.Place.Modules[i].Name)
			out.Raw(";\n")
		}
		for _, e := range p.Place.Edges {
			out.edge(p.Place.Modules[e.From].Name, p.Place.Modules[e.To].Name, e.Volume)
		}
	}
	out.Raw("}\n")
	return out.Flush()
}

// work is the mean time of a task that has one for each processor.
func work(task *schedule.Task) float64 {
	sum, count := task.Work, 0.0
	for _, time := range task.Time {
		if time != schedule.Forbidden {
			sum, count = sum+time, count+1
		}
	}
	return sum / max(count, 1)
}

type writer struct{ *output.Buffer }

// escaper parts a CRLF with a continued line, since reading takes CRLF for LF.
var escaper = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\r\n", "\r\\\n\n")

func (w writer) id(prefix, name string) {
	w.Raw(prefix + `"` + escaper.Replace(name) + `"`)
}

func (w writer) node(name string) { w.id("  ", name) }

func (w writer) edge(from, to string, volume float64) {
	w.node(from)
	w.id(" -> ", to)
	w.weight(volume)
}

// weight is quoted, as DOT's numerals have no exponents.
func (w writer) weight(value float64) {
	w.Raw(` [Weight="`)
	w.Number(value)
	w.Raw("\"];\n")
}

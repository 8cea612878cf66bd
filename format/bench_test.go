package format_test

import (
	"fmt"
	"io"
	"strconv"
	"testing"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
)

// layered has layers of 100 tasks, each of which waits for three of the layer before.
func layered(tasks int) *format.Problem {
	const width = 100
	p := &schedule.Problem{Platform: platform.Platform{Processors: platform.Numbered(16)}}
	for i := range tasks {
		p.Tasks = append(p.Tasks, schedule.Task{Name: "t" + strconv.Itoa(i), Work: float64(1 + i*37%100)})
		for j := 0; j < 3 && i >= width; j++ {
			p.Edges = append(p.Edges, schedule.Edge{From: i/width*width - width + (i*7+j*31)%width, To: i, Volume: float64(1 + (i+j)*13%100)})
		}
	}
	return &format.Problem{Schedule: p}
}

// tabled is a chain of modules with a cost table on every edge.
func tabled(modules, processors int) *format.Problem {
	p := &place.Problem{Platform: platform.Platform{Processors: platform.Numbered(processors)}}
	table := make([][]float64, processors)
	for i := range processors * processors {
		table[i/processors] = append(table[i/processors], float64(1+i*i%97))
	}
	for i := range modules {
		p.Modules = append(p.Modules, place.Module{Name: "m" + strconv.Itoa(i)})
		p.Edges = append(p.Edges, place.Edge{From: i / 2, To: i, Volume: 1, Cost: table})
	}
	return &format.Problem{Place: p}
}

// meshText is a square mesh as a METIS file.
func meshText(side int) []byte {
	text := fmt.Appendf(nil, "%d %d\n", side*side, 2*side*(side-1))
	for v := range side * side {
		for _, w := range []int{v - side, v - 1, v + 1, v + side} {
			if w >= 0 && w < side*side && (w/side == v/side || w%side == v%side) {
				text = fmt.Appendf(text, " %d", w+1)
			}
		}
		text = append(text, '\n')
	}
	return text
}

func BenchmarkReadFile(b *testing.B) {
	for _, c := range []struct {
		name    string
		content func() []byte
	}{
		{"million-tasks.json", func() []byte { return written(b, "json", layered(1_000_000)) }},
		{"cost-tables.json", func() []byte { return written(b, "json", tabled(500, 100)) }},
		{"100000-tasks.yaml", func() []byte { return written(b, "yaml", layered(100_000)) }},
		{"100000-tasks.dot", func() []byte { return written(b, "dot", layered(100_000)) }},
		{"250000-vertices.graph", func() []byte { return meshText(500) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			content := c.content()
			path := saved(b, c.name, content)
			b.SetBytes(int64(len(content)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := format.ReadFile(path, format.Input{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkHash(b *testing.B) {
	p := layered(1_000_000)
	for b.Loop() {
		p.Hash()
	}
}

func BenchmarkWriteResult(b *testing.B) {
	p, r := layered(1_000_000), &format.Result{}
	for i, task := range p.Schedule.Tasks {
		r.Slots = append(r.Slots, schedule.Slot{Processor: i % 16, Start: float64(3 * i), End: float64(3*i) + task.Work})
	}
	for b.Loop() {
		if err := format.WriteResult(io.Discard, "json", p, r); err != nil {
			b.Fatal(err)
		}
	}
}

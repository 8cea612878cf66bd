// Package dot reads and writes Graphviz's language. Weight is a node's work and
// an edge's volume.
//
// The parser is our own because gonum's builds a syntax tree, which has no line
// numbers and takes thirty times the size of its file. A test holds the two together.
package dot

import (
	"fmt"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/unit"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// Read reads a task graph. A node without a Weight has work 1, and an edge without one volume 0.
func Read(f *source.File, _ source.Settings) (*source.Problem, error) {
	g, err := ParseGraph(f, 0, Keys{"weight"})
	if err != nil {
		return nil, err
	}
	w := weights{Graph: g}
	tasks, assumed := make([]schedule.Task, len(g.Nodes)), 0
	for i, node := range g.Nodes {
		work, given := w.read(node.Attributes[0], unit.Duration)
		if !given {
			work = 1
			assumed++
		}
		tasks[i] = schedule.Task{Name: g.Names.Name(i), Work: work}
	}
	edges := make([]schedule.Edge, len(g.Edges))
	for i, edge := range g.Edges {
		volume, _ := w.read(edge.Attributes[0], unit.Amount)
		edges[i] = schedule.Edge{From: int(edge.From), To: int(edge.To), Volume: volume}
	}
	p := &source.Problem{Schedule: &schedule.Problem{Tasks: tasks, Edges: edges}, Unusable: w.unusable}
	if assumed > 0 {
		p.Notes = []string{fmt.Sprintf("assumed work 1 for %s without a Weight", source.Count(assumed, "task"))}
	}
	p.Offset = func(list solve.List, index int) int { return offset(f, list, index) }
	return p, w.err
}

// offset parses the file again, so that only a fault pays for the graph's memory.
func offset(f *source.File, list solve.List, index int) int {
	g, _ := ParseGraph(f, 0, Keys{})
	switch {
	case list == solve.Tasks && index < len(g.Nodes):
		return int(g.Nodes[index].At)
	case list == solve.Edges && index < len(g.Edges):
		return int(g.Edges[index].At)
	}
	return source.Nowhere
}

type weights struct {
	*Graph
	unusable source.Unusable
	err      error
}

// read takes "" as not given, which is how Graphviz writes that.
func (w *weights) read(id ID, parse func(string) (float64, error)) (weight float64, given bool) {
	text := w.Text(id)
	if text == "" {
		return 0, false
	}
	weight, err := parse(text)
	if err != nil && w.err == nil {
		w.err = w.file.Errorf(int(id), "Weight %s %v", source.Quote(text), err)
	}
	return w.unusable.Screen(weight, int(id), "Weight"), true
}

// Package dot reads and writes Graphviz's language. Weight is a node's work and
// an edge's volume.
//
// The parser is our own because gonum's builds a syntax tree, which has no line
// numbers and takes thirty times the size of its file. A test holds the two together.
package dot

import (
	"fmt"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// Read reads a task graph. A node without a Weight has work 1, and an edge without one volume 0.
func Read(f *source.File, _ source.Settings) (*source.Problem, error) {
	g, err := parse(f)
	if err != nil {
		return nil, err
	}
	w := weights{file: f}
	tasks, assumed := make([]schedule.Task, len(g.nodes)), 0
	for i, node := range g.nodes {
		work, given := w.read(node.weight, unit.Duration)
		if !given {
			work = 1
			assumed++
		}
		tasks[i] = schedule.Task{Name: node.at.textIn(f), Work: work}
	}
	edges := make([]schedule.Edge, len(g.edges))
	for i, edge := range g.edges {
		volume, _ := w.read(edge.weight, unit.Amount)
		edges[i] = schedule.Edge{From: int(edge.from), To: int(edge.to), Volume: volume}
	}
	p := &source.Problem{Schedule: &schedule.Problem{Tasks: tasks, Edges: edges}, Unusable: w.unusable}
	if assumed > 0 {
		p.Notes = []string{fmt.Sprintf("assumed work 1 for %s without a Weight", source.Count(assumed, "task"))}
	}
	if g.unread != "" {
		p.Notes = append(p.Notes, fmt.Sprintf("assumed volume 0 for edges without a Weight; if %s is their volume, call it Weight", source.Quote(g.unread)))
	}
	p.Offset = func(list solve.List, index int) int { return offset(f, list, index) }
	return p, w.err
}

// offset parses the file again, so that only a fault pays for the graph's memory.
func offset(f *source.File, list solve.List, index int) int {
	g, _ := parse(f)
	switch {
	case list == solve.Tasks && index < len(g.nodes):
		return int(g.nodes[index].at)
	case list == solve.Edges && index < len(g.edges):
		return int(g.edges[index].at)
	}
	return source.Nowhere
}

type weights struct {
	file     *source.File
	unusable source.Unusable
	err      error
}

// read takes "" as not given, which is how Graphviz writes that.
func (w *weights) read(at place, parse func(string) (float64, error)) (weight float64, given bool) {
	text := at.textIn(w.file)
	if text == "" {
		return 0, false
	}
	weight, err := parse(text)
	if err != nil && w.err == nil {
		w.err = w.file.Errorf(int(at), "Weight %s %v", source.Quote(text), err)
	}
	return w.unusable.Screen(weight, int(at), "Weight"), true
}

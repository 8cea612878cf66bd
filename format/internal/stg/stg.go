// Package stg reads the Standard Task Graph format of the Kasahara laboratory:
// a count, and then each task's number, time and predecessors.
package stg

import (
	"strconv"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/words"
	"github.com/placespan/placespan/format/internal/workflow"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// dummies is the number of tasks of zero time that open and close a graph. The
// count at the top should leave them out, but in some published files it does not.
const dummies = 2

// Read reads a task graph, with or without a communication cost after each predecessor.
func Read(f *source.File, _ source.Settings) (*source.Problem, error) {
	// Nothing marks the variant, but the tasks' numbers are in sequence under only one reading.
	g := read(f, false)
	if g.Err != nil {
		if other := read(f, true); other.Err == nil || len(other.Tasks) > len(g.Tasks) {
			g = other
		}
	}
	return &source.Problem{Schedule: &g.Problem, Unusable: g.Unusable, Offset: workflow.Offsets(&g.Problem, func(task int) int { return g.offsets[task] })}, g.Err
}

type graph struct {
	*words.Scanner
	schedule.Problem
	// first is the number of the first task.
	first int
	// offsets says where each task starts.
	offsets []int
}

func read(f *source.File, withCosts bool) *graph {
	g := &graph{Scanner: words.New(f, '#')}
	header := g.Offset()
	count := g.Whole("the number of tasks", 0, solve.MaxItems-dummies)
	for len(g.Tasks) < count+dummies && g.More() {
		g.task(withCosts)
	}
	switch found := len(g.Tasks); {
	case g.More():
		g.Failf(g.Offset(), "there is more than the %s that the first line counts and two dummies; correct the count", source.Count(count, "task"))
	case found != count+dummies && (found != count || g.lacksLastDummy()):
		g.Failf(header, "the first line counts %s, and the file has %d with its dummies; check that it is whole", source.Count(count, "task"), found)
	}
	for _, edge := range g.Edges {
		if edge.From >= len(g.Tasks) {
			g.Failf(g.offsets[edge.To], "predecessor %d is not a task; the last is %d", g.first+edge.From, g.first+len(g.Tasks)-1)
		}
	}
	return g
}

// lacksLastDummy tells a file that was cut short from one that counts its dummies.
func (g *graph) lacksLastDummy() bool {
	return len(g.Tasks) > 0 && g.first == 0 && g.Tasks[0].Work == 0 && g.Tasks[len(g.Tasks)-1].Work != 0
}

func (g *graph) task(withCosts bool) {
	at, index := g.Offset(), len(g.Tasks)
	number := g.Whole("a task's number", 0, solve.MaxItems)
	if index == 0 {
		g.first = min(number, 1)
	}
	if number != g.first+index {
		g.Failf(at, "task %d stands where task %d should; check it, and the count of predecessors before it", number, g.first+index)
		return
	}
	g.Tasks = append(g.Tasks, schedule.Task{Name: strconv.Itoa(number), Work: g.Value("a task's time")})
	g.offsets = append(g.offsets, at)
	predecessors := g.Whole("the number of predecessors", 0, solve.MaxEdges-len(g.Edges))
	for ; predecessors > 0 && g.Err == nil; predecessors-- {
		edge := schedule.Edge{From: g.Whole("a predecessor", g.first, solve.MaxItems) - g.first, To: index}
		if withCosts {
			edge.Volume = g.Value("a communication cost")
		}
		g.Edges = append(g.Edges, edge)
	}
}

package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/internal/graph"
	"github.com/placespan/placespan/internal/lane"
	"github.com/placespan/placespan/schedule"
)

const (
	// A task graph is drawn only while it can be read.
	maxGraphTasks = 60
	maxGraphEdges = 150
	// maxEdges keeps a page within what a browser parses in seconds.
	maxEdges = 2_000_000
)

// gantt holds tasks and edges as columns.
type gantt struct {
	Makespan   float64  `json:"makespan"`
	Processors []string `json:"processors"`
	// FirstRow has the first row of each processor, and then the number of rows.
	FirstRow  []int     `json:"firstRow"`
	Tracks    []track   `json:"tracks"`
	Name      []string  `json:"name"`
	Processor []int     `json:"processor"`
	Start     []float64 `json:"start"`
	End       []float64 `json:"end"`
	Edges     transfers `json:"edges"`
	Chain     []int     `json:"chain"`
	// Ready is when each task of the chain could have started.
	Ready []float64 `json:"ready"`
}

// track is tasks in order of time. Those of no time have a track of their own, in their processor's first row.
type track struct {
	Row   int   `json:"row"`
	Tasks []int `json:"tasks"`
}

type transfers struct {
	From  []int32   `json:"from"`
	To    []int32   `json:"to"`
	Delay []float64 `json:"delay"`
}

// taskGraph draws the gantt's tasks and edges.
type taskGraph struct {
	Order []int32 `json:"order"`
}

func newGantt(p *schedule.Problem, slots []schedule.Slot, why *schedule.Explanation) *gantt {
	g := &gantt{Makespan: why.Makespan, FirstRow: []int{0}}
	instants := make([][]int, len(p.Platform.Processors))
	for task, slot := range slots {
		g.Name, g.Processor = append(g.Name, p.Tasks[task].Name), append(g.Processor, slot.Processor)
		g.Start, g.End = append(g.Start, slot.Start), append(g.End, slot.End)
		if slot.End <= slot.Start {
			instants[slot.Processor] = append(instants[slot.Processor], task)
		}
	}
	for k, lanes := range lane.Assign(slots, len(instants)) {
		g.Processors = append(g.Processors, p.Platform.Processors[k].Name)
		g.FirstRow = append(g.FirstRow, g.FirstRow[k]+len(lanes))
		slices.SortStableFunc(instants[k], func(a, b int) int { return cmp.Compare(g.Start[a], g.Start[b]) })
		g.addTrack(g.FirstRow[k], instants[k])
		for i, tasks := range lanes {
			g.addTrack(g.FirstRow[k]+i, tasks)
		}
	}
	ready := math.Inf(1)
	for _, link := range why.Chain {
		switch link.Kind {
		case schedule.Wait:
			ready = min(ready, link.Start)
		case schedule.Work:
			g.Chain, g.Ready = append(g.Chain, link.Task), append(g.Ready, min(ready, link.Start))
			ready = math.Inf(1)
		}
	}
	return g
}

func (g *gantt) addTrack(row int, tasks []int) {
	if len(tasks) > 0 {
		g.Tracks = append(g.Tracks, track{row, tasks})
	}
}

func (p *page) addSchedule(s *schedule.Problem, slots []schedule.Slot) error {
	why, err := schedule.Explain(s, slots)
	if err != nil {
		return err
	}
	g := newGantt(s, slots, why)
	p.add(section{Title: "Schedule", About: chainText(why, len(g.Chain)), Wide: true, Gantt: g})
	if len(s.Edges) > maxEdges {
		p.Notes = append(p.Notes, "transfers are not drawn, as the graph has more than "+display.Count(maxEdges, "edge"))
	} else if err := p.addEdges(s, g); err != nil {
		return err
	}
	p.addLines("Use over time", "The share of the whole platform that is in use.",
		lines{X: axis{Label: "time"}, Y: axis{Label: "in use", Percent: true, Zero: true}, Series: usage(s, slots, why.Makespan), Steps: true})
	return nil
}

func chainText(why *schedule.Explanation, tasks int) string {
	var parts []string
	for _, kind := range []struct {
		schedule.LinkKind
		text string
	}{{schedule.Work, "work"}, {schedule.Transfer, "transfers"}, {schedule.Wait, "waiting for a processor"}, {schedule.Release, "waiting for release"}, {schedule.Idle, "idle"}} {
		if total := why.Total(kind.LinkKind); total > 0 {
			parts = append(parts, display.Percent(total/why.Makespan)+" "+kind.text)
		}
	}
	if parts == nil {
		return "No task takes any time."
	}
	return fmt.Sprintf("A critical chain of %s sets the makespan: %s.", display.Count(tasks, "task"), strings.Join(parts, ", "))
}

// addEdges gives the chart its transfers, repeated edges as one, and draws the graph if it is small.
func (p *page) addEdges(s *schedule.Problem, g *gantt) error {
	routes, err := s.Platform.Routes()
	if err != nil {
		return err
	}
	into := graph.Group(len(s.Tasks), func(yield func(int32, schedule.Edge) bool) {
		for _, edge := range s.Edges {
			if !yield(int32(edge.To), edge) {
				return
			}
		}
	})
	volumes, seenBy := make([]float64, len(s.Tasks)), slices.Repeat([]int32{-1}, len(s.Tasks))
	for to := range into.Vertices() {
		for _, edge := range into.Of(to) {
			if seenBy[edge.From] != to {
				seenBy[edge.From], volumes[edge.From] = to, 0
				g.Edges.From, g.Edges.To = append(g.Edges.From, int32(edge.From)), append(g.Edges.To, to)
			}
			volumes[edge.From] += edge.Volume
		}
		for _, from := range g.Edges.From[len(g.Edges.Delay):] {
			delay := 0.0
			if a, b := g.Processor[from], g.Processor[to]; a != b && volumes[from] > 0 {
				route := routes.Between(a, b)
				delay = float64(volumes[from]*route.Distance) + route.Latency
			}
			g.Edges.Delay = append(g.Edges.Delay, delay)
		}
	}
	if edges := len(g.Edges.From); len(s.Tasks) <= maxGraphTasks && 0 < edges && edges <= maxGraphEdges {
		order, _ := graph.Topological(&into, func(edge schedule.Edge) int32 { return int32(edge.From) })
		p.add(section{Title: "Task graph", About: "Work flows from left to right. Select a task to find it in the schedule.", Wide: true, Graph: &taskGraph{order}})
	}
	return nil
}

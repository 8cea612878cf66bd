package snakemake

import (
	"fmt"
	"os"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/workflow"
	"github.com/placespan/placespan/schedule"
)

// targetRule is the usual name of the rule that only lists what a workflow makes.
const targetRule = "all"

// Read reads either form of the graph, with the times that settings points to.
func Read(f *source.File, settings source.Settings) (*source.Problem, error) {
	readGraph := readDOT
	if strings.HasPrefix(strings.TrimSpace(f.Text), "{") {
		readGraph = readD3
	}
	g, err := readGraph(f)
	if err != nil {
		return nil, err
	}
	p := &source.Problem{Schedule: &schedule.Problem{Tasks: make([]schedule.Task, len(g.jobs))}}
	if p.Schedule.Edges, err = workflow.Edges(f, g.parents); err != nil {
		return nil, err
	}
	p.Offset = workflow.Offsets(p.Schedule, func(task int) int { return g.jobs[task].offset })
	g.inheritWildcards()
	for i, name := range g.taskNames() {
		p.Schedule.Tasks[i].Name = name
	}
	if g.done > 0 {
		p.Notes = append(p.Notes, fmt.Sprintf("planned a run from scratch, with the %s that Snakemake shows as up to date", source.Count(g.done, "job")))
	}
	usage, err := g.usage(p, settings.Times)
	if err != nil {
		return nil, err
	}
	for i, j := range g.jobs {
		usage[i].Timed = usage[i].Timed || j.rule == targetRule
	}
	workflow.Apply(p, settings, func(task int) workflow.Usage { return usage[task] })
	return p, nil
}

func (g *dag) usage(p *source.Problem, path string) ([]workflow.Usage, error) {
	if path == "" {
		p.Notes = append(p.Notes, "the graph has no times; give --times with the folder of benchmark files, or the file of --stats")
		return make([]workflow.Usage, len(g.jobs)), nil
	}
	read := readStats
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		read = readBenchmarks
	}
	m := newMeasurements(g, path)
	if err := read(m, p); err != nil {
		return nil, err
	}
	return m.join(p)
}

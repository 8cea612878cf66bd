// Package psplib reads resource-constrained projects, in PSPLIB's single-mode
// layout and in Patterson's. A project's resources are one processor's capacity.
package psplib

import (
	"strconv"
	"unicode"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/words"
	"github.com/placespan/placespan/format/internal/workflow"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// maxResources is far above that of any published project.
const maxResources = 1024

// project grows with the jobs that are read, never by a count that the file promises.
type project struct {
	*words.Scanner
	schedule.Problem
	jobs      int
	resources []string
	// offsets says where each job's duration stands.
	offsets []int
}

// Read tells the layouts apart by the headings that only PSPLIB's has.
func Read(f *source.File, _ source.Settings) (*source.Problem, error) {
	p := &project{Scanner: words.New(f, '#')}
	if p.More() && unicode.IsDigit(rune(f.Text[p.Offset()])) {
		p.readPatterson()
	} else {
		p.readSingleMode()
	}
	return &source.Problem{Schedule: &p.Problem, Unusable: p.Unusable, Offset: workflow.Offsets(&p.Problem, func(job int) int { return p.offsets[job] })}, p.Err
}

func (p *project) readPatterson() {
	p.jobs = p.Whole("the number of jobs", 1, solve.MaxItems)
	p.nameResources(p.Whole("the number of resources", 1, maxResources))
	p.readCapacity()
	for job := 0; job < p.jobs && p.Err == nil; job++ {
		p.readRequests(job)
		p.readSuccessors(job)
	}
	if p.More() {
		p.Failf(p.Offset(), "more follows the last of %s; check the count on the first line", source.Count(p.jobs, "job"))
	}
}

func (p *project) readSingleMode() {
	p.Past("jobs (incl.", ":")
	p.jobs = p.Whole("the number of jobs", 1, solve.MaxItems)
	p.Past("- renewable", ":")
	p.nameResources(p.Whole("the number of renewable resources", 1, maxResources))
	for _, kind := range []string{"nonrenewable", "doubly constrained"} {
		p.Past("- "+kind, ":")
		if at := p.Offset(); p.Whole("the number of resources", 0, maxResources) > 0 {
			p.Failf(at, "the project has %s resources, which only a choice of modes can save; give a single-mode project", kind)
		}
	}
	p.Past("PRECEDENCE RELATIONS", "jobnr.", "\n")
	for job := 0; job < p.jobs && p.Err == nil; job++ {
		p.startRow(job)
		p.readSuccessors(job)
	}
	p.Past("REQUESTS/DURATIONS", "---", "\n")
	for job := 0; job < p.jobs && p.Err == nil; job++ {
		p.startRow(job)
		p.readRequests(job)
	}
	p.Past("RESOURCEAVAILABILITIES", "R", "\n")
	p.readCapacity()
}

// startRow reads a job's number and mode.
func (p *project) startRow(job int) {
	at := p.Offset()
	if number := p.Whole("the job's number", 1, p.jobs); number != job+1 {
		p.Failf(at, "job %d stands where job %d should; list the jobs in order", number, job+1)
	}
	if modes := p.Whole("the mode", 1, solve.MaxItems); modes > 1 {
		p.Failf(at, "job %d has %d modes; give a single-mode project", job+1, modes)
	}
}

func (p *project) nameResources(count int) {
	for r := range count {
		p.resources = append(p.resources, "R"+strconv.Itoa(r+1))
	}
}

func (p *project) amounts(what string) platform.Resources {
	amounts := platform.Resources{}
	for _, resource := range p.resources {
		amounts[resource] = p.Value(what)
	}
	return amounts
}

func (p *project) readCapacity() {
	p.Platform.Processors = []platform.Processor{{Name: "p0", Capacity: p.amounts("a capacity")}}
}

func (p *project) readRequests(job int) {
	p.offsets = append(p.offsets, p.Offset())
	p.Tasks = append(p.Tasks, schedule.Task{Name: strconv.Itoa(job + 1), Work: p.Value("a duration"), Demand: p.amounts("a demand")})
}

func (p *project) readSuccessors(job int) {
	for left := p.Whole("the number of successors", 0, min(p.jobs, solve.MaxEdges-len(p.Edges))); left > 0 && p.Err == nil; left-- {
		p.Edges = append(p.Edges, schedule.Edge{From: job, To: p.Whole("a successor", 1, p.jobs) - 1})
	}
}

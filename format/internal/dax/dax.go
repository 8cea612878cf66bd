// Package dax reads Pegasus' abstract workflows in XML, versions 2 and 3, and
// those that its workflow generator writes with run times and sizes.
package dax

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/workflow"
	"github.com/placespan/placespan/format/internal/xmlscan"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

const (
	root = "adag"
	// mebibyte is the unit of Pegasus' and HTCondor's requests for memory.
	mebibyte = 1 << 20
)

// Matches tells a DAX from other XML by its root.
func Matches(f *source.File) bool { return xmlscan.Root(f) == root }

type job struct {
	offset int
	workflow.Usage
	workflow.Files
}

// mention is a job's id where a dependency names it, which may be ahead of the job.
type mention struct {
	id     string
	offset int
}

type decoder struct {
	*xmlscan.Scanner
	file        *source.File
	countsBytes bool
	// followsFiles is true after version 2: Pegasus then makes a job wait for the writers of its inputs, listed or not.
	followsFiles bool
	hasSizes     bool

	ids          *names.Index
	jobs         []job
	child        mention
	dependencies [][2]mention
}

// Read reads a workflow.
func Read(f *source.File, settings source.Settings) (*source.Problem, error) {
	countsBytes, err := workflow.TimesTransfers(settings.Platform)
	if err != nil {
		return nil, err
	}
	d := &decoder{Scanner: xmlscan.New(f), file: f, countsBytes: countsBytes, ids: names.New("job", 0)}
	for element := range d.Elements() {
		d.start(element)
	}
	switch {
	case len(d.jobs) == 0:
		d.Failf(source.Nowhere, "this is not a Pegasus workflow: it has no <job> in an <adag>; check --format")
	case d.countsBytes && !d.hasSizes:
		d.Failf(source.Nowhere, "no output file has a size, so transfers cannot be timed; leave out the bandwidth")
	}
	p := &source.Problem{Schedule: &schedule.Problem{Tasks: make([]schedule.Task, len(d.jobs))}, Unusable: d.Unusable}
	if d.addEdges(p); d.Err != nil {
		return nil, d.Err
	}
	offsets := make([]int, len(d.jobs))
	for i := range d.jobs {
		p.Schedule.Tasks[i].Name, offsets[i] = d.ids.Name(i), d.jobs[i].offset
	}
	workflow.Apply(p, settings, func(task int) workflow.Usage { return d.jobs[task].Usage })
	workflow.NoteStorage(p, d.countsBytes)
	p.Offset = workflow.Offsets(p.Schedule, func(task int) int { return offsets[task] })
	return p, nil
}

// isJob takes a nested workflow for one job.
func isJob(element string) bool { return element == "job" || element == "dax" || element == "dag" }

func (d *decoder) start(element string) {
	switch depth := len(d.Path); {
	case d.Path[0] != root:
	case depth == 1:
		d.followsFiles = !strings.HasPrefix(d.Attribute("version"), "2")
	case depth == 2 && isJob(element):
		d.addJob()
	case depth == 2 && element == "child":
		d.child = mention{d.Attribute("ref"), d.Offset}
	case depth == 3 && element == "parent" && d.Path[1] == "child":
		d.dependencies = append(d.dependencies, [2]mention{{d.Attribute("ref"), d.Offset}, d.child})
	case depth == 3 && element == "uses" && isJob(d.Path[1]) && (d.countsBytes || d.followsFiles):
		d.addFile(&d.jobs[len(d.jobs)-1])
	case depth == 3 && element == "profile" && isJob(d.Path[1]):
		d.addProfile(&d.jobs[len(d.jobs)-1])
	}
}

func (d *decoder) addJob() {
	id, j := d.Attribute("id"), job{offset: d.Offset}
	if _, added := d.ids.Add(id); id == "" {
		d.Failf(d.Offset, "a job has no id; add it")
	} else if !added {
		d.Failf(d.Offset, "%s", d.ids.Repeated(id))
	}
	if text := d.Attribute("runtime"); text != "" {
		j.Seconds, j.Timed = d.Value("runtime", text), true
	}
	if text := d.Attribute("cores"); text != "" {
		j.Cores = d.Value("cores", text)
	}
	d.jobs = append(d.jobs, j)
	d.Fail(d.file.Within(d.Offset, len(d.jobs), solve.MaxItems, "jobs"))
}

func (d *decoder) addFile(j *job) {
	f, link := workflow.File{Name: cmp.Or(d.Attribute("file"), d.Attribute("name"))}, d.Attribute("link")
	if link == "input" || link == "inout" {
		j.Inputs = append(j.Inputs, f.Name)
	}
	if link == "output" || link == "inout" {
		if size := d.Attribute("size"); size != "" && d.countsBytes {
			f.Bytes, d.hasSizes = d.Value("size", size), true
		}
		j.Outputs = append(j.Outputs, f)
	}
}

func (d *decoder) addProfile(j *job) {
	key := strings.ToLower(d.Attribute("namespace") + "." + d.Attribute("key"))
	switch text := d.Text(); key {
	case "pegasus.runtime", "pegasus.job.runtime":
		j.Seconds, j.Timed = d.Value("runtime", text), true
	case "pegasus.cores", "condor.request_cpus":
		j.Cores = d.Value("cores", text)
	case "pegasus.memory", "condor.request_memory":
		// HTCondor's K, M, G and T count in powers of two.
		text = strings.TrimSuffix(strings.ToUpper(strings.TrimSpace(text)), "B")
		if bytes, err := unit.Amount(text + "i"); err == nil {
			j.Bytes = d.Unusable.Screen(bytes, d.Offset, "memory")
		} else {
			j.Bytes = d.Value("memory", text) * mebibyte
		}
	}
}

func (d *decoder) resolve(m mention) int32 {
	number, found := d.ids.Find(m.id)
	if !found && d.Err == nil {
		d.Failf(m.offset, "%s", d.ids.Unknown(m.id))
	}
	return int32(number)
}

func (d *decoder) addEdges(p *source.Problem) {
	parents := make([][]int32, len(d.jobs))
	for _, ends := range d.dependencies {
		parent, child := d.resolve(ends[0]), d.resolve(ends[1])
		if d.Err != nil {
			return
		}
		parents[child] = append(parents[child], parent)
	}
	flow := workflow.NewFlow(len(d.jobs), func(task int) *workflow.Files { return &d.jobs[task].Files })
	if d.followsFiles {
		if added := flow.AddWriters(parents); added > 0 {
			p.Notes = append(p.Notes, fmt.Sprintf("added %s from the writer of a file to a job that reads it, as Pegasus does", source.Count(added, "edge")))
		}
	}
	var err error
	p.Schedule.Edges, err = workflow.Edges(d.file, parents)
	if d.Fail(err); d.countsBytes {
		flow.SetVolumes(p.Schedule.Edges)
	}
}

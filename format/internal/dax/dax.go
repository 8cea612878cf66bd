// Package dax reads Pegasus' abstract workflows in XML, versions 2 and 3, and
// those that its workflow generator writes with run times and sizes.
package dax

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/unit"
	"github.com/placespan/placespan/format/internal/workflow"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// megabyte is the unit of Pegasus' and HTCondor's requests for memory.
const megabyte = 1 << 20

// Matches tells a DAX from other XML by its root.
func Matches(f *source.File) bool {
	for tokens := f.XML(); ; {
		token, err := tokens.RawToken()
		if root, found := token.(xml.StartElement); found || err != nil {
			return root.Name.Local == "adag"
		}
	}
}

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
	file        *source.File
	tokens      *xml.Decoder
	err         error
	unusable    source.Unusable
	countsBytes bool
	// at is where the last token starts.
	at int
	// open has the names of the elements that have not ended.
	open []string

	ids          *names.Index
	jobs         []job
	child        mention
	dependencies [][2]mention
}

// Read reads a workflow.
func Read(f *source.File, settings source.Settings) (*source.Problem, error) {
	d := &decoder{file: f, tokens: f.XML(), ids: names.New("job", 0)}
	d.countsBytes, d.err = workflow.TimesTransfers(settings.Platform)
	d.fail(f.RequireUTF8())
	for token := d.next(); token != nil; token = d.next() {
		if element, starts := token.(xml.StartElement); starts {
			d.start(&element)
		}
	}
	if len(d.jobs) == 0 {
		d.failf(source.Nowhere, "this is not a Pegasus workflow: it has no <job> in an <adag>; check --format")
	}
	p := &source.Problem{Schedule: &schedule.Problem{Edges: d.edges()}, Unusable: d.unusable}
	if d.err != nil {
		return nil, d.err
	}
	p.Schedule.Tasks = make([]schedule.Task, len(d.jobs))
	offsets := make([]int, len(d.jobs))
	for i := range d.jobs {
		p.Schedule.Tasks[i].Name, offsets[i] = d.ids.Name(i), d.jobs[i].offset
	}
	workflow.Apply(p, settings, func(task int) workflow.Usage { return d.jobs[task].Usage })
	workflow.NoteStorage(p, d.countsBytes)
	p.Offset = workflow.Offsets(p.Schedule, func(task int) int { return offsets[task] })
	return p, nil
}

func (d *decoder) fail(err error) { d.err = cmp.Or(d.err, err) }

func (d *decoder) failf(offset int, format string, args ...any) {
	if d.err == nil {
		d.err = d.file.Errorf(offset, format, args...)
	}
}

// next returns nil at the end, or after a fault. It pairs the tags itself, which
// spares the decoder's work on name spaces.
func (d *decoder) next() xml.Token {
	d.at = int(d.tokens.InputOffset())
	token, err := d.tokens.RawToken()
	switch element := token.(type) {
	case xml.StartElement:
		d.open = append(d.open, element.Name.Local)
	case xml.EndElement:
		if len(d.open) == 0 || d.open[len(d.open)-1] != element.Name.Local {
			d.failf(d.at, "this is not valid XML: the end of %s matches no start", source.Quote(element.Name.Local))
			return nil
		}
		d.open = d.open[:len(d.open)-1]
	}
	switch ended := errors.Is(err, io.EOF); {
	case ended && len(d.open) > 0:
		d.failf(d.at, "this is not valid XML: the file ends too soon")
	case !ended && err != nil:
		d.failf(int(d.tokens.InputOffset()), "this is not valid XML: %s", source.Quote(err.Error()))
	}
	if d.err != nil {
		return nil
	}
	return token
}

func attribute(element *xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// isJob takes a nested workflow for one job.
func isJob(element string) bool { return element == "job" || element == "dax" || element == "dag" }

func (d *decoder) start(element *xml.StartElement) {
	if d.open[0] != "adag" {
		return
	}
	switch name, depth := element.Name.Local, len(d.open); {
	case depth == 2 && isJob(name):
		d.addJob(element)
	case depth == 2 && name == "child":
		d.child = mention{attribute(element, "ref"), d.at}
	case depth == 3 && name == "parent" && d.open[1] == "child":
		d.dependencies = append(d.dependencies, [2]mention{{attribute(element, "ref"), d.at}, d.child})
	case depth == 3 && name == "uses" && isJob(d.open[1]) && d.countsBytes:
		d.addFile(&d.jobs[len(d.jobs)-1], element)
	case depth == 3 && name == "profile" && isJob(d.open[1]):
		d.addProfile(&d.jobs[len(d.jobs)-1], element)
	}
}

func (d *decoder) value(what, text string) float64 {
	value, err := unit.Number(text)
	if err != nil {
		d.failf(d.at, "%s %s %v", what, source.Quote(text), err)
	}
	return d.unusable.Screen(value, d.at, what)
}

func (d *decoder) addJob(element *xml.StartElement) {
	id, j := attribute(element, "id"), job{offset: d.at}
	if _, added := d.ids.Add(id); id == "" {
		d.failf(d.at, "a job has no id; add it")
	} else if !added {
		d.failf(d.at, "%s", d.ids.Repeated(id))
	}
	if text := attribute(element, "runtime"); text != "" {
		j.Seconds, j.Timed = d.value("runtime", text), true
	}
	if text := attribute(element, "cores"); text != "" {
		j.Cores = d.value("cores", text)
	}
	d.jobs = append(d.jobs, j)
	d.fail(d.file.Within(d.at, len(d.jobs), solve.MaxItems, "jobs"))
}

func (d *decoder) addFile(j *job, element *xml.StartElement) {
	f, link := workflow.File{Name: cmp.Or(attribute(element, "file"), attribute(element, "name"))}, attribute(element, "link")
	if link == "input" || link == "inout" {
		j.Inputs = append(j.Inputs, f)
	}
	if size := attribute(element, "size"); size != "" && (link == "output" || link == "inout") {
		f.Bytes = d.value("size", size)
		j.Outputs = append(j.Outputs, f)
	}
}

func (d *decoder) addProfile(j *job, element *xml.StartElement) {
	key := strings.ToLower(attribute(element, "namespace") + "." + attribute(element, "key"))
	content, _ := d.next().(xml.CharData)
	switch text := string(content); key {
	case "pegasus.runtime", "pegasus.job.runtime":
		j.Seconds, j.Timed = d.value("runtime", text), true
	case "pegasus.cores", "condor.request_cpus":
		j.Cores = d.value("cores", text)
	case "pegasus.memory", "condor.request_memory":
		// HTCondor's K, M, G and T count in powers of two.
		text = strings.TrimSuffix(strings.ToUpper(strings.TrimSpace(text)), "B")
		if bytes, err := unit.Amount(text + "i"); err == nil {
			j.Bytes = d.unusable.Screen(bytes, d.at, "memory")
		} else {
			j.Bytes = d.value("memory", text) * megabyte
		}
	}
}

func (d *decoder) resolve(m mention) int {
	number, found := d.ids.Find(m.id)
	if !found && d.err == nil {
		d.failf(m.offset, "%s", d.ids.Unknown(m.id))
	}
	return number
}

func (d *decoder) edges() []schedule.Edge {
	parents := make([][]int32, len(d.jobs))
	for _, ends := range d.dependencies {
		parent, child := d.resolve(ends[0]), d.resolve(ends[1])
		if d.err != nil {
			return nil
		}
		parents[child] = append(parents[child], int32(parent))
	}
	edges, err := workflow.Edges(d.file, parents)
	if d.fail(err); d.countsBytes {
		if !slices.ContainsFunc(d.jobs, func(j job) bool { return len(j.Outputs) > 0 }) {
			d.failf(source.Nowhere, "no output file has a size, so transfers cannot be timed; leave out the bandwidth")
		}
		workflow.SetVolumes(edges, len(d.jobs), func(task int) *workflow.Files { return &d.jobs[task].Files })
	}
	return edges
}

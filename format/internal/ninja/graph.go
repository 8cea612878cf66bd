package ninja

import (
	"strings"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
)

const (
	graphHeader = "digraph ninja {"
	phonyRule   = "phony"
	none        = -1
)

// job is a build statement.
type job struct {
	rule            string
	inputs, outputs []int32
	offset          int
}

// node is a file or, if ninja drew it as an ellipse, a job.
type node struct {
	// path is empty for an output that nothing in the graph needs.
	path string
	// job is the one that the node stands for, and maker the one that makes it.
	job, maker int32
}

// drawing is what ninja -t graph printed. It is read line by line and not as
// DOT, because ninja does not escape the quotes in a path.
type drawing struct {
	ids   *names.Index
	nodes []node
	jobs  []job
}

// Matches reports whether a file starts as ninja's drawings do.
func Matches(f *source.File) bool {
	rest, found := strings.CutPrefix(strings.TrimSpace(f.Text), graphHeader)
	return found && strings.HasPrefix(strings.TrimSpace(rest), `rankdir="LR"`)
}

func readDrawing(f *source.File) (*drawing, error) {
	if !strings.HasPrefix(strings.TrimSpace(f.Text), graphHeader) {
		return nil, f.Errorf(source.Nowhere, "this is not the output of ninja -t graph; give that, and .ninja_log with --times")
	}
	d := &drawing{ids: names.New("node", 0)}
	for offset, line := range f.Lines() {
		if line[0] == '"' && !d.add(line, offset) {
			return nil, f.Errorf(offset, "ninja does not draw %s; give the output of ninja -t graph as it is", source.Quote(line))
		}
	}
	if !strings.HasSuffix(strings.TrimSpace(f.Text), "}") {
		return nil, f.Errorf(len(f.Text), "the graph ends too soon; run ninja -t graph again")
	}
	return d, nil
}

// add reads a line that starts with a node, and reports whether it is one that ninja writes.
func (d *drawing) add(line string, offset int) bool {
	from, rest := d.node(line[1:])
	if label, found := strings.CutPrefix(rest, ` [label="`); found {
		if rule, isJob := strings.CutSuffix(label, `", shape=ellipse]`); isJob {
			d.nodes[from].job = d.newJob(rule, offset)
			return true
		}
		d.nodes[from].path, found = strings.CutSuffix(label, `"]`)
		return found
	}
	rest, found := strings.CutPrefix(rest, ` -> "`)
	if !found {
		return false
	}
	to, attributes := d.node(rest)
	switch rule, labelled := strings.CutPrefix(attributes, ` [label=" `); {
	case labelled: // a job with one input and one output
		j := d.newJob(strings.TrimSuffix(rule, `"]`), offset)
		d.addInput(j, from)
		d.addOutput(j, to)
	case d.nodes[from].job != none:
		d.addOutput(d.nodes[from].job, to)
	case d.nodes[to].job != none:
		d.addInput(d.nodes[to].job, from)
	default:
		return false
	}
	return true
}

// node reads an id as far as its closing quote.
func (d *drawing) node(text string) (number int32, rest string) {
	id, rest, _ := strings.Cut(text, `"`)
	i, added := d.ids.Add(id)
	if added {
		d.nodes = append(d.nodes, node{job: none, maker: none})
	}
	return int32(i), rest
}

func (d *drawing) newJob(rule string, offset int) int32 {
	d.jobs = append(d.jobs, job{rule: rule, offset: offset})
	return int32(len(d.jobs) - 1)
}

func (d *drawing) addInput(j, file int32) { d.jobs[j].inputs = append(d.jobs[j].inputs, file) }

func (d *drawing) addOutput(j, file int32) {
	d.jobs[j].outputs = append(d.jobs[j].outputs, file)
	d.nodes[file].maker = j
}

// paths returns the outputs of a job that the drawing names.
func (d *drawing) paths(j *job) []string {
	var paths []string
	for _, file := range j.outputs {
		if path := d.nodes[file].path; path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

// asDrawn spells a path as the drawing does.
func asDrawn(path string) string { return strings.ReplaceAll(path, `\`, "/") }

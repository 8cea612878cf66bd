package snakemake

import (
	"strings"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/solve"
)

const dotHeading = "digraph snakemake_dag"

// MatchesDOT tells the output of --dag from other DOT.
func MatchesDOT(f *source.File) bool { return strings.Contains(f.Text, dotHeading) }

// readDOT goes line by line and not by DOT's grammar, because Snakemake does not
// escape the quotes in a wildcard, and a Snakefile may print anything around the graph.
func readDOT(f *source.File) (*dag, error) {
	if err := f.RequireUTF8(); err != nil {
		return nil, err
	}
	start := strings.Index(f.Text, dotHeading)
	if start < 0 {
		return nil, f.Errorf(source.Nowhere, "this is not the output of snakemake --dag; give that")
	}
	g := &dag{ids: names.New("job", 0)}
	for offset, line := range f.Lines() {
		if offset <= start {
			continue
		}
		if line == "}" {
			return g, nil
		}
		if fault := g.addLine(line, offset); fault != "" {
			return nil, f.Errorf(offset, "%s", fault)
		}
		if err := f.Within(offset, len(g.jobs), solve.MaxItems, "jobs"); err != nil {
			return nil, err
		}
	}
	return nil, f.Errorf(len(f.Text), "the graph does not end with } on a line of its own; give all that snakemake --dag prints, as it is")
}

// addLine says what is wrong with a line, if anything.
func (g *dag) addLine(line string, offset int) (fault string) {
	subject, attributes, _ := strings.Cut(line, "[")
	subject = strings.TrimRight(subject, "; ")
	if subject == "graph" || subject == "node" || subject == "edge" {
		return ""
	}
	from, to, isEdge := strings.Cut(subject, "->")
	if !isEdge {
		return g.addJob(subject, attributes, offset)
	}
	parent, knownParent := g.ids.Find(strings.TrimSpace(from))
	child, knownChild := g.ids.Find(strings.TrimSpace(to))
	if !knownParent || !knownChild {
		return "the edge " + source.Quote(subject) + " does not join two listed jobs; give the graph as snakemake --dag prints it"
	}
	g.parents[child] = append(g.parents[child], int32(parent))
	return ""
}

// addJob reads attributes such as: label = "map\nsample: A", color = "0 0.6 0.85", style="rounded"];
func (g *dag) addJob(id, attributes string, offset int) (fault string) {
	key, rest, _ := strings.Cut(attributes, `"`)
	end := strings.LastIndex(rest, `", color`)
	if end < 0 {
		end = strings.IndexByte(rest, '"')
	}
	if end <= 0 || strings.Trim(key, " =") != "label" {
		return source.Quote(id) + " is not labelled as a job; give the output of snakemake --dag as it is, not that of --filegraph"
	}
	if _, added := g.ids.Add(id); !added {
		return g.ids.Repeated(id)
	}
	lines := strings.Split(rest[:end], `\n`)
	j := job{rule: lines[0], offset: offset}
	for _, line := range lines[1:] {
		key, value, _ := strings.Cut(line, ": ")
		j.wildcards = append(j.wildcards, wildcard{key, value})
	}
	if strings.Contains(rest[end:], "dashed") {
		g.done++
	}
	g.jobs, g.parents = append(g.jobs, j), append(g.parents, nil)
	return ""
}

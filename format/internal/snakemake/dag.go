// Package snakemake reads the job graph that Snakemake prints with --dag or
// --d3dag, and joins it to the run's benchmark files or its --stats file.
package snakemake

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/placespan/placespan/format/internal/dot"
	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/solve"
)

const dotHeading = "digraph snakemake_dag"

// dag is the jobs of a workflow, and the numbers of each one's parents.
type dag struct {
	ids     *names.Index
	jobs    []job
	parents [][]int32
	// done counts the jobs that are up to date.
	done int
}

type job struct {
	rule string
	// wildcards are in the order of their keys.
	wildcards []wildcard
}

type wildcard struct{ key, value string }

// MatchesDOT tells the output of --dag from other DOT.
func MatchesDOT(f *source.File) bool { return strings.Contains(f.Text, dotHeading) }

// MatchesD3 tells the output of --d3dag from other JSON.
func MatchesD3(f *source.File) bool {
	return jsonscan.HasKey(f, "nodes", "links") && strings.Contains(f.Text, `"jobid"`)
}

func readDOT(f *source.File) (*dag, error) {
	// What a Snakefile prints comes ahead of the graph.
	start := max(strings.Index(f.Text, dotHeading), 0)
	graph, err := dot.Parse(&source.File{Name: f.Name, Text: strings.Repeat("\n", f.Line(start)-1) + f.Text[start:]})
	if err != nil {
		return nil, err
	}
	g := &dag{ids: names.New("job", 0)}
	for _, statement := range graph.Stmts {
		if node, ok := statement.(*ast.NodeStmt); ok {
			if err := g.addNode(f, node); err != nil {
				return nil, err
			}
		}
	}
	g.parents = make([][]int32, len(g.jobs))
	for _, statement := range graph.Stmts {
		edge, ok := statement.(*ast.EdgeStmt)
		if !ok {
			continue
		}
		from, knownFrom := g.ids.Find(dot.Unquote(edge.From.String()))
		to, knownTo := g.ids.Find(dot.Unquote(edge.To.Vertex.String()))
		if !knownFrom || !knownTo || edge.To.To != nil {
			return nil, f.Errorf(source.Nowhere, "the edge %s does not join two listed jobs; give the graph as snakemake --dag prints it", source.Quote(edge.String()))
		}
		g.parents[to] = append(g.parents[to], int32(from))
	}
	return g, nil
}

func (g *dag) addNode(f *source.File, node *ast.NodeStmt) error {
	id, j := dot.Unquote(node.Node.ID), job{}
	for _, attribute := range node.Attrs {
		switch {
		case attribute.Key == "style" && strings.Contains(attribute.Val, "dashed"):
			g.done++
		case attribute.Key == "label" && !strings.HasPrefix(attribute.Val, "<"):
			lines := strings.Split(dot.Unquote(attribute.Val), `\n`)
			j.rule = lines[0]
			for _, line := range lines[1:] {
				key, value, _ := strings.Cut(line, ": ")
				j.wildcards = append(j.wildcards, wildcard{key, value})
			}
		}
	}
	if j.rule == "" {
		return f.Errorf(source.Nowhere, "node %s is not labelled as a job; give the output of snakemake --dag, not that of --filegraph", source.Quote(id))
	}
	if _, added := g.ids.Add(id); !added {
		return f.Errorf(source.Nowhere, "%s", g.ids.Repeated(id))
	}
	g.jobs = append(g.jobs, j)
	return f.Within(source.Nowhere, len(g.jobs), solve.MaxItems, "jobs")
}

type (
	cursor        = jsonscan.Cursor
	object[T any] = jsonscan.Object[*cursor, T]
	fields[T any] = []jsonscan.Field[*cursor, T]
)

type d3Lists struct{ nodes, links jsonscan.Outline }

var d3Object = object[d3Lists]{Name: "the output of --d3dag", Foreign: true, Fields: fields[d3Lists]{
	{Key: "nodes", Required: true, Read: func(c *cursor, lists *d3Lists) { lists.nodes = c.Outline() }},
	{Key: "links", Required: true, Read: func(c *cursor, lists *d3Lists) { lists.links = c.Outline() }},
}}

type d3Node struct{ id, rule string }

var d3NodeObject = object[d3Node]{Name: "a node", Foreign: true, Fields: fields[d3Node]{
	{Key: "id", Required: true, Read: func(c *cursor, n *d3Node) { n.id = c.Name() }},
	{Key: "value", Required: true, Read: func(c *cursor, n *d3Node) { d3ValueObject.Read(c, c, n) }},
}}

var d3ValueObject = object[d3Node]{Name: "a node's value", Foreign: true, Fields: fields[d3Node]{
	{Key: "rule", Required: true, Read: func(c *cursor, n *d3Node) { n.rule = c.Name() }},
}}

func readList[T any](c *cursor, list *jsonscan.Outline, limit int, o *object[T]) []T {
	return jsonscan.ReadList(c, list, limit, func(c *cursor) func(*T) { return func(entry *T) { o.Read(c, c, entry) } })
}

func readD3(f *source.File) (*dag, error) {
	c := jsonscan.New(f)
	var lists d3Lists
	c.Fail(f.RequireUTF8())
	d3Object.Read(&c, &c, &lists)
	c.End()
	nodes := readList(&c, &lists.nodes, solve.MaxItems, &d3NodeObject)
	g := &dag{ids: jsonscan.IndexNames(&c, &lists.nodes, "job", nodes, func(n *d3Node) string { return n.id }), parents: make([][]int32, len(nodes))}
	links := readList(&c, &lists.links, solve.MaxEdges, &object[[2]int]{Name: "a link", Foreign: true, Fields: fields[[2]int]{
		{Key: "u", Required: true, Read: func(c *cursor, ends *[2]int) { ends[0] = c.Reference(g.ids) }},
		{Key: "v", Required: true, Read: func(c *cursor, ends *[2]int) { ends[1] = c.Reference(g.ids) }},
	}})
	if c.Err != nil {
		return nil, c.Err
	}
	linked := make([]bool, len(nodes))
	for _, ends := range links {
		g.parents[ends[1]] = append(g.parents[ends[1]], int32(ends[0]))
		linked[ends[0]], linked[ends[1]] = true, true
	}
	if alone := slices.Index(linked, false); alone >= 0 && len(nodes) > 1 {
		return nil, f.Errorf(lists.nodes.EntryOffset(f, alone), "job %s has no links, as --d3dag leaves out those of jobs that are up to date; "+
			"add --forceall to it, or give the output of --dag", source.Quote(nodes[alone].id))
	}
	for _, node := range nodes {
		g.jobs = append(g.jobs, job{rule: node.rule})
	}
	return g, nil
}

// inheritWildcards restores what --dag leaves out of a label: the wildcards that
// a parent has too. It takes those on which the parents agree.
func (g *dag) inheritWildcards() {
	children, waiting := make([][]int32, len(g.jobs)), make([]int, len(g.jobs))
	var ready []int32
	for j, parents := range g.parents {
		for _, parent := range parents {
			children[parent] = append(children[parent], int32(j))
		}
		if waiting[j] = len(parents); waiting[j] == 0 {
			ready = append(ready, int32(j))
		}
	}
	for i := 0; i < len(ready); i++ {
		g.inherit(ready[i])
		for _, child := range children[ready[i]] {
			if waiting[child]--; waiting[child] == 0 {
				ready = append(ready, child)
			}
		}
	}
}

func (g *dag) inherit(j int32) {
	all, own := g.jobs[j].wildcards, len(g.jobs[j].wildcards)
	for _, parent := range g.parents[j] {
		for _, w := range g.jobs[parent].wildcards {
			switch i := slices.IndexFunc(all, func(known wildcard) bool { return known.key == w.key }); {
			case i < 0:
				all = append(all, w)
			case i >= own && all[i].value != w.value:
				all[i].value = ""
			}
		}
	}
	all = slices.DeleteFunc(all, func(w wildcard) bool { return w.value == "" })
	slices.SortFunc(all, func(a, b wildcard) int { return strings.Compare(a.key, b.key) })
	g.jobs[j].wildcards = all
}

// taskNames are as in "align sample=A". Jobs that would share one get their ids too.
func (g *dag) taskNames() []string {
	labels, uses := make([]string, len(g.jobs)), map[string]int{}
	for i, j := range g.jobs {
		labels[i] = j.rule
		for _, w := range j.wildcards {
			labels[i] += " " + w.key + "=" + w.value
		}
		uses[labels[i]]++
	}
	for i, label := range labels {
		if uses[label] > 1 {
			labels[i] = fmt.Sprintf("%s #%s", label, g.ids.Name(i))
		}
	}
	return labels
}

package snakemake

import (
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/solve"
)

// MatchesD3 tells the output of --d3dag from other JSON.
func MatchesD3(f *source.File) bool {
	return jsonscan.HasKey(f, "nodes", "links") && strings.Contains(f.Text, `"jobid"`)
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
		g.jobs = append(g.jobs, job{rule: node.rule, offset: source.Nowhere})
	}
	return g, nil
}

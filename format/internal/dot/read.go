// Package dot reads and writes Graphviz's language. Weight is a node's work and
// an edge's volume.
package dot

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/unit"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// unweighted stands for a Weight that is not given. None that is read is negative.
const unweighted = -1

// Read reads a task graph. A node without a Weight has work 1, and an edge without one volume 0.
func Read(f *source.File, _ source.Settings) (*source.Problem, error) {
	graph, err := Parse(f)
	if err != nil {
		return nil, err
	}
	b := &builder{file: f, index: names.New("task", 0), members: map[string][]int{}}
	if graph.Strict {
		b.edgeOf = map[[2]int]int{}
	}
	b.statements(graph.Stmts, weights{node: unweighted, edge: unweighted})
	p := &source.Problem{Schedule: &b.Problem, Unusable: b.unusable}
	assumed := 0
	for i := range b.Tasks {
		if b.Tasks[i].Work == unweighted {
			b.Tasks[i].Work = 1
			assumed++
		}
	}
	if assumed > 0 {
		p.Notes = []string{fmt.Sprintf("assumed work 1 for %s without a Weight", source.Count(assumed, "task"))}
	}
	return p, b.err
}

// weights are the defaults in force in a graph or subgraph.
type weights struct{ node, edge float64 }

type builder struct {
	schedule.Problem
	file     *source.File
	err      error
	unusable source.Unusable
	index    *names.Index
	// members has the nodes of each named subgraph, which may be opened again.
	members map[string][]int
	// edgeOf merges repeated edges. It is nil unless the graph is strict.
	edgeOf map[[2]int]int
}

func (b *builder) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

// statements returns the nodes that they mention.
func (b *builder) statements(statements []ast.Stmt, defaults weights) []int {
	var nodes []int
	for _, statement := range statements {
		if b.err != nil {
			return nil
		}
		switch s := statement.(type) {
		case *ast.AttrStmt:
			switch s.Kind {
			case ast.NodeKind:
				defaults.node = b.weight(s.Attrs, unit.Duration, defaults.node)
			case ast.EdgeKind:
				defaults.edge = b.weight(s.Attrs, unit.Amount, defaults.edge)
			}
		case *ast.NodeStmt:
			node := b.node(s.Node, defaults)
			b.Tasks[node].Work = b.weight(s.Attrs, unit.Duration, b.Tasks[node].Work)
			nodes = append(nodes, node)
		case *ast.EdgeStmt:
			nodes = append(nodes, b.chain(s, defaults)...)
		case *ast.Subgraph:
			nodes = append(nodes, b.vertex(s, defaults)...)
		}
	}
	return nodes
}

func (b *builder) node(node *ast.Node, defaults weights) int {
	name := Unquote(node.ID)
	number, added := b.index.Add(name)
	if added {
		b.Tasks = append(b.Tasks, schedule.Task{Name: name, Work: defaults.node})
		b.fail(b.file.Within(source.Nowhere, len(b.Tasks), solve.MaxItems, "tasks"))
	}
	return number
}

// vertex returns the nodes at one end of an edge, each once.
func (b *builder) vertex(vertex ast.Vertex, defaults weights) []int {
	switch v := vertex.(type) {
	case *ast.Node:
		return []int{b.node(v, defaults)}
	case *ast.Subgraph:
		name := Unquote(v.ID)
		nodes := append(b.statements(v.Stmts, defaults), b.members[name]...)
		slices.Sort(nodes)
		if nodes = slices.Compact(nodes); name != "" {
			b.members[name] = nodes
		}
		return nodes
	}
	return nil
}

// chain adds the edges of a -> b -> c, and returns its nodes.
func (b *builder) chain(s *ast.EdgeStmt, defaults weights) []int {
	tails := b.vertex(s.From, defaults)
	nodes, own := slices.Clone(tails), b.weight(s.Attrs, unit.Amount, unweighted)
	for edge := s.To; edge != nil; edge = edge.To {
		if !edge.Directed {
			b.fail(b.file.Errorf(source.Nowhere, "the edge %s has no direction; write ->", source.Quote(s.String())))
		}
		heads := b.vertex(edge.Vertex, defaults)
		if b.fail(b.file.Within(source.Nowhere, len(b.Edges)+len(tails)*len(heads), solve.MaxEdges, "edges")); b.err != nil {
			return nil
		}
		for _, from := range tails {
			for _, to := range heads {
				b.edge(from, to, own, defaults)
			}
		}
		tails, nodes = heads, append(nodes, heads...)
	}
	return nodes
}

func (b *builder) edge(from, to int, own float64, defaults weights) {
	i, repeated := b.edgeOf[[2]int{from, to}]
	if !repeated {
		i = len(b.Edges)
		b.Edges = append(b.Edges, schedule.Edge{From: from, To: to, Volume: max(defaults.edge, 0)})
	}
	if b.edgeOf != nil {
		b.edgeOf[[2]int{from, to}] = i
	}
	if own != unweighted {
		b.Edges[i].Volume = own
	}
}

// weight returns the last Weight among the attributes, or else the one given.
func (b *builder) weight(attributes []*ast.Attr, parse func(string) (float64, error), weight float64) float64 {
	for _, attribute := range attributes {
		if !strings.EqualFold(Unquote(attribute.Key), "weight") {
			continue
		}
		text := Unquote(attribute.Val)
		value, err := parse(text)
		switch {
		case text == "": // how Graphviz writes an attribute that is not set
			weight = unweighted
			continue
		case err != nil && b.err == nil:
			b.fail(b.file.Errorf(b.find(attribute), "Weight %s %v", source.Quote(text), err))
		}
		offset := len(b.file.Text) // only the first fault is shown, and searched for
		if b.unusable.Count == 0 && !source.Sound(value) {
			offset = b.find(attribute)
		}
		weight = b.unusable.Screen(value, offset, "Weight")
	}
	return weight
}

// find searches the text for an attribute, as the syntax tree has no positions.
func (b *builder) find(attribute *ast.Attr) int {
	pattern, err := regexp.Compile(regexp.QuoteMeta(attribute.Key) + `\s*=\s*` + regexp.QuoteMeta(attribute.Val) + `[\s,;\]]`)
	if err != nil {
		return source.Nowhere
	}
	if match := pattern.FindStringIndex(b.file.Text); match != nil {
		return match[0]
	}
	return source.Nowhere
}

var unescaper = strings.NewReplacer(`\"`, `"`, `\\`, `\`, "\\\r\n", "")

// Unquote returns the text of an id in the syntax tree.
func Unquote(id string) string {
	switch {
	case strings.HasPrefix(id, `"`):
		return unescaper.Replace(id[1 : len(id)-1])
	case strings.HasPrefix(id, "<"):
		return id[1 : len(id)-1]
	}
	return id
}

package dot

import (
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/solve"
)

// maxDepth keeps the recursion over subgraphs within the stack.
const maxDepth = 1000

// ParseGraph reads the one digraph that a file holds from an offset on.
func ParseGraph(f *source.File, offset int, keys Keys) (*Graph, error) {
	p := &parser{scanner: scanner{file: f, end: offset}, keys: keys, graph: Graph{file: f, Names: names.New("node", 0)}}
	p.fail(f.RequireUTF8())
	if p.next(); p.takeKeyword("strict") {
		p.edgeOf = map[[2]int32]int32{}
	}
	if p.isKeyword("graph") {
		p.failf(p.start, "the graph is undirected, so it does not say which task waits for which; write digraph and ->")
	}
	if !p.takeKeyword("digraph") {
		p.failSyntax("digraph")
	}
	if p.isID() {
		p.next()
	}
	p.body(&subgraph{}, defaults{})
	for p.take(';') {
	}
	if p.kind != endOfFile {
		p.failf(p.start, "%s stands after the graph's last }; keep one graph in a file", source.Quote(p.text))
	}
	return new(p.graph), p.err
}

type parser struct {
	scanner
	graph Graph
	keys  Keys
	depth int
	// mentions has a node for each time that one is named inside the open statements.
	mentions []int32
	// drawn has the edges of the open statements, whose attributes come last.
	drawn []int32
	// pairs counts the edges drawn, repeats included.
	pairs int
	// edgeOf merges repeated edges. It is nil unless the graph is strict.
	edgeOf map[[2]int32]int32
}

type defaults struct{ node, edge Attributes }

// subgraph is what a graph or subgraph keeps, since one with a name may be opened again.
type subgraph struct {
	own      defaults
	children map[string]*subgraph
	// members may repeat a node.
	members []int32
}

// body reads statements between braces.
func (p *parser) body(g *subgraph, inherited defaults) {
	if p.depth++; p.depth > maxDepth {
		p.failf(p.start, "subgraphs are nested past the limit of %d", maxDepth)
	}
	for p.expect('{'); p.err == nil && !p.take('}'); {
		switch {
		case p.take(';'):
		case p.kind == endOfFile:
			p.failSyntax("}")
		case p.takeKeyword("node"):
			g.own.node = p.settings("node").over(g.own.node)
		case p.takeKeyword("edge"):
			g.own.edge = p.settings("edge").over(g.own.edge)
		case p.takeKeyword("graph"):
			p.settings("graph")
		case p.isID() && strings.HasPrefix(p.file.Text[p.pastSpace(p.end):], "="):
			p.attribute()
		default:
			p.statement(g, defaults{g.own.node.over(inherited.node), g.own.edge.over(inherited.edge)})
		}
		if p.depth == 1 {
			p.mentions = p.mentions[:0]
		}
	}
	p.depth--
}

// settings reads the attributes after a keyword.
func (p *parser) settings(keyword string) Attributes {
	if p.kind != '[' {
		p.failf(p.start, "%s is a word of DOT, and [ must follow it; as a name, put it in quotes", keyword)
	}
	return p.attributes()
}

// attributes reads any number of lists in brackets.
func (p *parser) attributes() (values Attributes) {
	for p.take('[') {
		for p.err == nil && !p.take(']') {
			key, value := p.attribute()
			for i, wanted := range p.keys {
				if len(key) == len(wanted) && strings.EqualFold(key, wanted) {
					values[i] = value
				}
			}
			_ = p.take(',') || p.take(';')
		}
	}
	return values
}

func (p *parser) attribute() (key string, value ID) {
	key, _ = p.id("an attribute or ]")
	p.expect('=')
	_, value = p.id("a value")
	return key, value
}

// statement reads nodes, a subgraph or a chain of edges.
func (p *parser) statement(g *subgraph, inForce defaults) {
	tails, sub := p.vertex(g, inForce)
	if p.kind != arrow && p.kind != undirected {
		if sub == nil {
			own := p.attributes()
			for _, node := range tails {
				p.graph.Nodes[node].Attributes = own.over(p.graph.Nodes[node].Attributes)
			}
		} else if p.kind == '[' {
			p.failf(p.start, "attributes after a subgraph do not reach its nodes; put node [...] first inside it")
		}
		return
	}
	first := len(p.drawn)
	for at := p.start; p.take(arrow); at = p.start {
		heads, next := p.vertex(g, inForce)
		if len(tails) > 0 && len(heads) > 0 {
			tails, heads = sub.distinct(tails), next.distinct(heads)
			p.join(tails, heads, Edge{At: ID(at), Attributes: inForce.edge})
		}
		tails, sub = heads, next
	}
	if p.kind == undirected {
		p.failf(p.start, "the edge -- has no direction; write ->")
	}
	own := p.attributes()
	for _, edge := range p.drawn[first:] {
		p.graph.Edges[edge].Attributes = own.over(p.graph.Edges[edge].Attributes)
	}
	p.drawn = p.drawn[:first]
}

// distinct returns each member of a subgraph once, or nodes if there is no subgraph.
func (g *subgraph) distinct(nodes []int32) []int32 {
	if g == nil {
		return nodes
	}
	g.members = slices.Compact(slices.Sorted(slices.Values(g.members)))
	return g.members
}

// vertex reads one end of an edge: nodes with commas between them, or a subgraph.
func (p *parser) vertex(parent *subgraph, inForce defaults) ([]int32, *subgraph) {
	first := len(p.mentions)
	if p.kind == '{' || p.isKeyword("subgraph") {
		g := p.subgraphIn(parent)
		p.body(g, inForce)
		g.members = append(g.members, p.mentions[first:]...)
		return g.members, g
	}
	for more := true; more; more = p.take(',') {
		if p.isKeyword("node") || p.isKeyword("edge") || p.isKeyword("graph") || p.isKeyword("digraph") {
			p.failf(p.start, "%s is a word of DOT; as a name, put it in quotes", p.text)
		}
		name, at := p.id("a name")
		for p.take(':') {
			p.id("a port")
		}
		p.mentions = append(p.mentions, p.node(name, Node{at, inForce.node}))
	}
	return p.mentions[first:], nil
}

// subgraphIn reads what stands ahead of a subgraph's brace.
func (p *parser) subgraphIn(parent *subgraph) *subgraph {
	if !p.takeKeyword("subgraph") || !p.isID() {
		return &subgraph{}
	}
	name, _ := p.id("a name")
	if parent.children == nil {
		parent.children = map[string]*subgraph{}
	}
	if parent.children[name] == nil {
		parent.children[name] = &subgraph{}
	}
	return parent.children[name]
}

// node returns the number of a name, and adds fresh if the name is new.
func (p *parser) node(name string, fresh Node) int32 {
	number, added := p.graph.Names.Add(name)
	if added {
		p.graph.Nodes = append(p.graph.Nodes, fresh)
		p.fail(p.file.Within(int(fresh.At), len(p.graph.Nodes), solve.MaxItems, "nodes"))
	}
	return int32(number)
}

// join draws an edge like e from each tail to each head.
func (p *parser) join(tails, heads []int32, e Edge) {
	p.pairs += len(tails) * len(heads)
	if p.fail(p.file.Within(int(e.At), p.pairs, solve.MaxEdges, "edges")); p.err != nil {
		return
	}
	p.graph.Edges = slices.Grow(p.graph.Edges, len(tails)*len(heads))
	for _, e.From = range tails {
		for _, e.To = range heads {
			number, repeated := p.edgeOf[[2]int32{e.From, e.To}]
			if !repeated {
				number = int32(len(p.graph.Edges))
				p.graph.Edges = append(p.graph.Edges, e)
			}
			if p.edgeOf != nil {
				p.edgeOf[[2]int32{e.From, e.To}] = number
			}
			p.drawn = append(p.drawn, number)
		}
	}
}

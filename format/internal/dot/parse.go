package dot

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/solve"
)

// maxDepth keeps the recursion over subgraphs within the stack.
const maxDepth = 1000

// graph is a digraph with its chains, subgraphs and defaults worked out.
type graph struct {
	// nodes are in the order of their first mention.
	nodes []node
	edges []edge
	// unread is the first attribute that looks like the volume of an edge without a Weight.
	unread string
}

type node struct{ at, weight place }

type edge struct {
	from, to   int32
	at, weight place
}

// parse reads a file's one digraph.
//
// Subgraphs let a few bytes draw many edges. Those that outnumber the file's bytes are
// at first only counted, so that too many are refused before they take the memory.
func parse(f *source.File) (graph, error) {
	p := parseUpTo(f, len(f.Text))
	if p.err == nil && p.pairs > p.room {
		p = parseUpTo(f, p.pairs)
	}
	return p.graph, p.err
}

func parseUpTo(f *source.File, room int) *parser {
	p := &parser{scanner: scanner{file: f}, names: names.New("node", 0), room: room}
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
	return p
}

type parser struct {
	scanner
	graph
	names *names.Index
	depth int
	// mentions has a node for each time that one is named inside the open statements.
	mentions []int32
	// drawn has the edges of the open statements, whose attributes come last.
	drawn []int32
	// pairs counts the edges drawn, repeats included. Those past room are not kept.
	pairs, room int
	// edgeOf merges repeated edges. It is nil unless the graph is strict.
	edgeOf map[[2]int32]int32
	// lookalike is the attribute of the last lists, if any, that has a number under one of otherWeights.
	lookalike string
}

// otherWeights are what other tools, and people, call an edge's volume.
var otherWeights = []string{"bytes", "comm", "cost", "data", "label", "size", "volume"}

// defaults are the weights that node [...] and edge [...] set.
type defaults struct{ node, edge place }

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
			g.own.node = cmp.Or(p.settings("node"), g.own.node)
		case p.takeKeyword("edge"):
			g.own.edge = cmp.Or(p.settings("edge"), g.own.edge)
		case p.takeKeyword("graph"):
			p.settings("graph")
		case p.isID() && strings.HasPrefix(p.file.Text[p.pastSpace(p.end):], "="):
			p.attribute()
		default:
			p.statement(g, defaults{cmp.Or(g.own.node, inherited.node), cmp.Or(g.own.edge, inherited.edge)})
		}
		if p.depth == 1 {
			p.mentions = p.mentions[:0]
		}
	}
	p.depth--
}

// settings reads the attributes after a keyword.
func (p *parser) settings(keyword string) (weight place) {
	if p.kind != '[' {
		p.failf(p.start, "%s is a word of DOT, and [ must follow it; as a name, put it in quotes", keyword)
	}
	return p.attributes()
}

// attributes reads any number of lists in brackets.
func (p *parser) attributes() (weight place) {
	for p.lookalike = ""; p.take('['); {
		for p.err == nil && !p.take(']') {
			switch key, value := p.attribute(); {
			case strings.EqualFold(key, "weight"):
				weight = value
			case p.unread == "" && slices.Contains(otherWeights, strings.ToLower(key)):
				if _, err := unit.Amount(value.textIn(p.file)); err == nil {
					p.lookalike = key
				}
			}
			_ = p.take(',') || p.take(';')
		}
	}
	return weight
}

func (p *parser) attribute() (key string, value place) {
	key, at := p.id("an attribute or ]")
	if p.kind == ']' || p.kind == ',' {
		p.failf(int(at), "%s stands without a value; write numbers with a point and no spaces, and put other text in quotes", source.Quote(key))
	}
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
			for _, i := range tails {
				p.nodes[i].weight = cmp.Or(own, p.nodes[i].weight)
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
			p.join(tails, heads, edge{at: place(at), weight: inForce.edge})
		}
		tails, sub = heads, next
	}
	if p.kind == undirected {
		p.failf(p.start, "the edge -- has no direction; write ->")
	}
	own := p.attributes()
	for _, i := range p.drawn[first:] {
		if p.edges[i].weight = cmp.Or(own, p.edges[i].weight); p.edges[i].weight == 0 {
			p.unread = cmp.Or(p.unread, p.lookalike)
		}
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
		if i := strings.IndexFunc(p.text, isTypography); i >= 0 && p.kind == bareID {
			p.failf(p.start, `%.1q is not part of DOT; write -> and plain quotes, or put a name that holds it in quotes`, p.text[i:])
		}
		name, at := p.id("a name")
		for p.take(':') {
			p.id("a port")
		}
		p.mentions = append(p.mentions, p.node(name, node{at, inForce.node}))
	}
	return p.mentions[first:], nil
}

// isTypography tells the arrows, curly quotes and invisible spaces of a word
// processor, which Graphviz would take for nodes or parts of their names.
func isTypography(r rune) bool {
	return r > unicode.MaxASCII && !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number)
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
// An accent is the same whether it is part of its letter or follows it.
func (p *parser) node(name string, fresh node) int32 {
	number, added := p.names.Add(norm.NFC.String(name))
	if added {
		p.nodes = append(p.nodes, fresh)
		p.fail(p.file.Within(int(fresh.at), len(p.nodes), solve.MaxItems, "tasks"))
	}
	return int32(number)
}

// join draws an edge like e from each tail to each head.
func (p *parser) join(tails, heads []int32, e edge) {
	p.pairs += len(tails) * len(heads)
	if p.fail(p.file.Within(int(e.at), p.pairs, solve.MaxEdges, "edges")); p.err != nil || p.pairs > p.room {
		return
	}
	p.edges = slices.Grow(p.edges, len(tails)*len(heads))
	for _, e.from = range tails {
		for _, e.to = range heads {
			number, repeated := p.edgeOf[[2]int32{e.from, e.to}]
			if !repeated {
				number = int32(len(p.edges))
				p.edges = append(p.edges, e)
			}
			if p.edgeOf != nil {
				p.edgeOf[[2]int32{e.from, e.to}] = number
			}
			p.drawn = append(p.drawn, number)
		}
	}
}

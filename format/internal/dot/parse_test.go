package dot

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	gonum "gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"
	"pgregory.net/rapid"

	"github.com/placespan/placespan/format/internal/source"
)

// outline lists a graph's nodes and then its edges, each with its weight.
func outline(text string) string {
	f := &source.File{Name: "f", Text: text}
	g, err := parse(f)
	if err != nil {
		return err.Error()
	}
	var parts []string
	for _, node := range g.nodes {
		parts = append(parts, node.at.textIn(f)+"="+node.weight.textIn(f))
	}
	for _, e := range g.edges {
		parts = append(parts, fmt.Sprintf("%d>%d=%s", e.from, e.to, e.weight.textIn(f)))
	}
	return strings.Join(parts, " ")
}

var language = [][2]string{
	{`digraph { "a" + /* */ "b" + "c" -> abc [weight="1" + "2"] };`, "abc= 0>0=12"},
	{"digraph { a, b -> c [weight=1]; a, c [weight=2] }", "a=2 b= c=2 0>2=1 1>2=1"},
	{"digraph { step-1->2nd [weight=1e-6] x.o [weight=1e+06] }", "step-1= 2nd= x.o=1e+06 0>1=1e-6"},
	{"# 1 \"f\"\rdigraph { // note\r\"a\\\r\nb\" }", "ab="},
	{"digraph { a\u00a0->\u00a0à; a -> b }", "a= à= b= 0>1= 0>2="},
	{"strict digraph { a -> b [weight=4]; edge [weight=5]; a -> b }", "a= b= 0>1=4"},
	{"digraph { subgraph s { node [weight=2] a } b subgraph s { c } -> b }", "a=2 b= c=2 0>1= 2>1="},
	{"digraph { subgraph s { a } { subgraph s { b } -> c } }", "a= b= c= 1>2="},
	{"digraph { a -> e\u0301; \u00e9 -> \"→\" [label=→] }", "a= e\u0301= →= 0>1= 1>2="},
	{"digraph {\na → b }", `f:2: "→" is not part of DOT; write -> and plain quotes, or put a name that holds it in quotes`},
	{"digraph {\n“a b” -> c }", `f:2: "“" is not part of DOT; write -> and plain quotes, or put a name that holds it in quotes`},
	{"digraph {\na [weight=1,5] }", `f:2: "5" stands without a value; write numbers with a point and no spaces, and put other text in quotes`},
	{"digraph {\na ->\n}", `f:3: this is not valid DOT: a name is needed here, not "}"`},
	{"digraph {\na -> b\n\n", "f:2: this is not valid DOT: the file ends where } is needed"},
	{"digraph {\na [weight 2] }", `f:2: this is not valid DOT: = is needed here, not "2"`},
	{"digraph {\nx = a -> b }", `f:2: this is not valid DOT: a name is needed here, not "->"`},
	{"digraph {\n{a b} [weight=2] }", "f:2: attributes after a subgraph do not reach its nodes; put node [...] first inside it"},
	{"digraph {\na -- b }", "f:2: the edge -- has no direction; write ->"},
	{"digraph {\nnode -> b }", "f:2: node is a word of DOT, and [ must follow it; as a name, put it in quotes"},
	{"digraph {\na -> Edge [weight=2] }", "f:2: Edge is a word of DOT; as a name, put it in quotes"},
	{"digraph {\n\"a -> b }", "f:2: the quote here has no end; add one here or above"},
	{"digraph {\n\"a\" + b }", "f:2: + joins only names in quotes; put quotes round what follows it"},
	{"digraph {\na <- b }", "f:2: the < here has no >; edges are written a -> b"},
	{"digraph { a }\n/* b", "f:2: this comment has no end; add */"},
	{"digraph { a }\ndigraph { b }", `f:2: "digraph" stands after the graph's last }; keep one graph in a file`},
	{"graph { a -- b }", "f:1: the graph is undirected, so it does not say which task waits for which; write digraph and ->"},
	{"digraph " + strings.Repeat("{", 2000), "f:1: subgraphs are nested past the limit of 1000"},
	{"digraph { " + strings.Repeat("a,", 9999) + "a -> " + strings.Repeat("b,", 9999) + "b }", "f:1: 100000000 edges are past the limit of 50000000"},
}

func TestLanguage(t *testing.T) {
	for _, c := range language {
		if got := outline(c[0]); got != c[1] {
			t.Errorf("%.80s\ngot  %s\nwant %s", c[0], got, c[1])
		}
	}
}

// FuzzRead holds that a graph that reads is the same once it is written and read again.
func FuzzRead(f *testing.F) {
	for _, c := range language {
		if len(c[0]) < 1000 {
			f.Add(c[0])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		first, err := Read(&source.File{Text: text}, source.Settings{})
		if err != nil {
			return
		}
		var written strings.Builder
		if err := Write(&written, first); err != nil {
			t.Fatal(err)
		}
		again, err := Read(&source.File{Text: written.String()}, source.Settings{})
		if err != nil || !reflect.DeepEqual(again.Schedule, first.Schedule) {
			t.Fatalf("%q is written as %q, which reads otherwise (error: %v)", text, &written, err)
		}
	})
}

// treeWalk works a graph out plainly, from gonum's syntax tree.
type treeWalk struct {
	names, weights, edges []string
}

func unquoted(id string) string {
	if strings.HasPrefix(id, `"`) || strings.HasPrefix(id, "<") {
		return unescaper.Replace(id[1 : len(id)-1])
	}
	return id
}

func weightAmong(attributes []*ast.Attr, weight string) string {
	for _, attribute := range attributes {
		if strings.EqualFold(unquoted(attribute.Key), "weight") {
			weight = unquoted(attribute.Val)
		}
	}
	return weight
}

func (w *treeWalk) vertex(vertex ast.Vertex, nodeWeight, edgeWeight string) (nodes []int) {
	if node, ok := vertex.(*ast.Node); ok {
		if !slices.Contains(w.names, unquoted(node.ID)) {
			w.names, w.weights = append(w.names, unquoted(node.ID)), append(w.weights, nodeWeight)
		}
		return []int{slices.Index(w.names, unquoted(node.ID))}
	}
	for _, statement := range vertex.(*ast.Subgraph).Stmts {
		switch s := statement.(type) {
		case *ast.AttrStmt:
			if weight := map[ast.Kind]*string{ast.NodeKind: &nodeWeight, ast.EdgeKind: &edgeWeight}[s.Kind]; weight != nil {
				*weight = weightAmong(s.Attrs, *weight)
			}
		case *ast.NodeStmt:
			node := w.vertex(s.Node, nodeWeight, edgeWeight)[0]
			w.weights[node], nodes = weightAmong(s.Attrs, w.weights[node]), append(nodes, node)
		case *ast.Subgraph:
			nodes = append(nodes, w.vertex(s, nodeWeight, edgeWeight)...)
		case *ast.EdgeStmt:
			nodes = append(nodes, w.chain(s, nodeWeight, edgeWeight)...)
		}
	}
	slices.Sort(nodes)
	return slices.Compact(nodes)
}

func (w *treeWalk) chain(s *ast.EdgeStmt, nodeWeight, edgeWeight string) []int {
	tails := w.vertex(s.From, nodeWeight, edgeWeight)
	nodes := slices.Clone(tails)
	for edge := s.To; edge != nil; edge = edge.To {
		heads := w.vertex(edge.Vertex, nodeWeight, edgeWeight)
		for _, from := range tails {
			for _, to := range heads {
				w.edges = append(w.edges, fmt.Sprintf("%d>%d=%s", from, to, weightAmong(s.Attrs, edgeWeight)))
			}
		}
		tails, nodes = heads, append(nodes, heads...)
	}
	return nodes
}

func drawBody(t *rapid.T, depth int) string {
	one := func(of ...string) string { return rapid.SampledFrom(of).Draw(t, "text") }
	id := func() string {
		return one("a", `"a"`, "b_1", "é", "007", "-1.5", ".5", `"x \"y\" \\"`, `"-> {"`, "<<b>c</b>>", `""`, "nodes")
	}
	attributes := func() string {
		return "[" + one("Weight", `"weight"`, "label") + one("=", " = ") + id() + one("]", ", color=red]", "; weight=3,]", "] [x=y]")
	}
	vertex := func() string {
		if depth < 3 && rapid.IntRange(0, 3).Draw(t, "nested") == 0 {
			return one("", "subgraph ", "SubGraph") + drawBody(t, depth+1)
		}
		return id() + one("", "", ":p", ":p:ne")
	}
	var parts []string
	for range rapid.IntRange(0, 4).Draw(t, "statements") {
		switch one("defaults", "setting", "vertex", "node", "chain", "chain") {
		case "defaults":
			parts = append(parts, one("node", "EDGE ", "graph")+attributes())
		case "setting":
			parts = append(parts, id()+"="+id())
		case "vertex":
			parts = append(parts, vertex())
		case "node":
			parts = append(parts, id()+attributes())
		default:
			parts = append(parts, vertex()+one("->", " -> ")+vertex()+one("", "->"+vertex())+one("", attributes()))
		}
		parts = append(parts, one(";", " ", "\n", "\r\n", " // }\n", " /* \" */ ", "\n# [\n"))
	}
	return "{" + strings.Join(parts, "") + "}"
}

func TestAgreesWithGonum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "digraph g " + drawBody(t, 0)
		file, err := gonum.ParseString(text)
		if err != nil {
			t.Fatalf("%v in %s", err, text)
		}
		var w treeWalk
		w.vertex(&ast.Subgraph{Stmts: file.Graphs[0].Stmts}, "", "")
		for i := range w.names {
			w.names[i] += "=" + w.weights[i]
		}
		if got, want := outline(text), strings.Join(append(w.names, w.edges...), " "); got != want {
			t.Fatalf("%s\ngot  %s\nwant %s", text, got, want)
		}
	})
}

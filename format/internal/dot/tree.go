package dot

import (
	"regexp"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/placespan/placespan/format/internal/source"
)

// maxChain keeps gonum's recursion over a chain within the stack.
const maxChain = 1_000_000

// Parse returns the syntax tree of a file's one digraph. [ParseGraph] is several
// times as fast and far smaller; this file can go once no reader calls it.
func Parse(f *source.File) (*ast.Graph, error) {
	if err := f.RequireUTF8(); err != nil {
		return nil, err
	}
	if err := limitRecursion(f); err != nil {
		return nil, err
	}
	// The parser needs a line end after a last comment.
	file, err := dot.ParseString(f.Text + "\n")
	switch {
	case err != nil:
		return nil, syntaxError(f, err)
	case len(file.Graphs) != 1:
		return nil, f.Errorf(source.Nowhere, "the file has %d graphs; keep one", len(file.Graphs))
	case !file.Graphs[0].Directed:
		return nil, f.Errorf(source.Nowhere, "the graph is undirected, so it does not say which task waits for which; write digraph and ->")
	}
	return file.Graphs[0], nil
}

// syntaxError takes the line from the message, as the parser's error type is not exported.
func syntaxError(f *source.File, err error) error {
	line, message := 0, err.Error()
	if parts := regexp.MustCompile(`(?s)^(\d+):\d+: error: (.*)`).FindStringSubmatch(message); parts != nil {
		line, _ = strconv.Atoi(parts[1])
		message = parts[2]
	}
	message, _, _ = strings.Cut(message, "\n")
	return f.LineErrorf(min(line, f.Line(len(f.Text))), "this is not valid DOT: %.200s", strings.Map(printable, message))
}

func printable(r rune) rune {
	if strconv.IsPrint(r) {
		return r
	}
	return '?'
}

// limitRecursion goes by punctuation alone, as it runs ahead of the parser.
func limitRecursion(f *source.File) error {
	arrows := []int{0} // in the current statement of each open graph
	for at := range len(f.Text) {
		depth := len(arrows) - 1
		switch f.Text[at] {
		case '{':
			if arrows = append(arrows, 0); depth == maxDepth {
				return f.Errorf(at, "subgraphs are nested past the limit of %d", maxDepth)
			}
		case '}':
			arrows = arrows[:max(depth, 1)]
		case ';', ']':
			arrows[depth] = 0
		case '-':
			if strings.HasPrefix(f.Text[at:], "->") || strings.HasPrefix(f.Text[at:], "--") {
				arrows[depth]++
			}
			if arrows[depth] > maxChain {
				return f.Errorf(at, "a statement is past the limit of %d edges; end statements with semicolons", maxChain)
			}
		}
	}
	return nil
}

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

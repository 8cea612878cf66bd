package yamljson

import (
	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"
)

const (
	// maxGrowth limits the bytes that aliases may add to a file.
	maxGrowth = 256 << 20
	// tokenBytes is what a node is taken to cost beside its text.
	tokenBytes = 8
)

// writer makes JSON of the frame of a file, or of one batch. Its first fault sticks.
type writer struct {
	*conversion
	text []byte
	err  error
	// line is the one being written, as the parser counts. linesAbove makes that the file's.
	line, linesAbove int
	// sizes has the expanded size of each anchor that is complete, and
	// frameSizes those of the frame, which a batch may refer to.
	sizes, frameSizes map[*yaml.Node]int
	// expanding counts the aliases being written, which stay on their own line.
	expanding int

	// Only the frame's writer has these: the batches by their tokens, those
	// that stand where entries do, and the anchors of the document so far.
	batches map[string]*batch
	placed  []*batch
	anchors *anchors
	entries map[*yaml.Node]*batch
}

func (w *writer) failf(node *yaml.Node, format string, args ...any) {
	if w.err == nil {
		w.err = w.file.LineErrorf(w.linesAbove+node.Line, format, args...)
	}
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }

func isMerge(key *yaml.Node) bool { return key.Value == "<<" && key.ShortTag() == "!!merge" }

func (w *writer) document(root *yaml.Node) {
	w.sizes, w.anchors, w.entries = map[*yaml.Node]int{}, &anchors{}, map[*yaml.Node]*batch{}
	for _, part := range root.Content {
		if w.single && isNull(part) {
			part.Value = ""
		}
	}
	if w.measure(root); w.err == nil {
		w.placeBatches(root, false)
		w.value(root)
	}
}

// measure returns a node's size with its aliases expanded, so that too much is refused before it is written.
func (w *writer) measure(node *yaml.Node) int {
	if node.Kind == yaml.AliasNode {
		size := max(w.sizes[node.Alias], w.frameSizes[node.Alias])
		if size == 0 {
			w.failf(node, "the alias *%s stands inside its own anchor; move it out", node.Value)
		}
		if w.err == nil && w.growth.Add(int64(size)) > maxGrowth {
			w.failf(node, "aliases expand past the limit of %d MiB", maxGrowth>>20)
		}
		return size
	}
	size := len(node.Value) + tokenBytes
	for _, child := range node.Content {
		size += w.measure(child)
	}
	if node.Anchor != "" {
		w.sizes[node] = size
	}
	return size
}

// reach moves down to a node's line.
func (w *writer) reach(node *yaml.Node) {
	for ; w.line < node.Line && w.expanding == 0; w.line++ {
		w.text = append(w.text, '\n')
	}
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func (w *writer) value(node *yaml.Node) {
	switch w.reach(node); {
	case node.Kind == yaml.AliasNode:
		w.expanding++
		w.value(node.Alias)
		w.expanding--
	case node.Kind == yaml.SequenceNode:
		w.text = append(w.text, '[')
		w.items(node)
		w.text = closed(w.text, ']')
	case node.Kind == yaml.MappingNode:
		w.text = append(w.text, '{')
		w.members(node, nil)
		w.text = closed(w.text, '}')
	case isNull(node) && (!w.single || node.Value == "" || node.Value == "~"):
		w.text = append(w.text, "null"...)
	default:
		w.scalar(node)
	}
}

// items writes a comma after each entry, and leaves a gap for each batch.
func (w *writer) items(list *yaml.Node) {
	for _, item := range list.Content {
		if b := w.entries[item]; b != nil {
			w.reach(item)
			b.gap, b.line = len(w.text), item.Line
			w.line += b.lines
		} else {
			w.value(item)
			w.text = append(w.text, ',')
		}
	}
}

// closed ends a container whose entries each have a comma after them.
func closed(text []byte, bracket byte) []byte {
	if last := len(text) - 1; text[last] == ',' {
		text = text[:last]
	}
	return append(text, bracket)
}

func (w *writer) scalar(node *yaml.Node) {
	var err error
	if w.text, err = jsontext.AppendQuote(w.text, node.Value); err != nil || node.Kind != yaml.ScalarNode {
		w.failf(node, "plain text is needed here")
	}
}

// members writes the keys of a mapping that are not taken, and then those that it merges in.
func (w *writer) members(mapping *yaml.Node, taken map[string]bool) {
	var merged []*yaml.Node
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		key, value := mapping.Content[i], mapping.Content[i+1]
		switch {
		case isMerge(key):
			if value = resolved(value); value.Kind == yaml.SequenceNode {
				merged = append(merged, value.Content...)
			} else {
				merged = append(merged, value)
			}
		case !taken[resolved(key).Value]:
			w.reach(key)
			w.scalar(resolved(key))
			w.text = append(w.text, ':')
			w.value(value)
			w.text = append(w.text, ',')
		}
	}
	if taken == nil && merged == nil {
		return
	}
	if taken == nil {
		taken = map[string]bool{}
	}
	for i := 0; i < len(mapping.Content); i += 2 {
		taken[resolved(mapping.Content[i]).Value] = true
	}
	for _, other := range merged {
		if other = resolved(other); other.Kind == yaml.MappingNode {
			w.expanding++
			w.members(other, taken)
			w.expanding--
		} else if w.batches[other.Value] == nil { // a token goes back into the frame
			w.failf(mapping, "<< merges only maps")
		}
	}
}

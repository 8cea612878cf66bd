// Package yamljson rewrites YAML as JSON, so that one decoder serves both.
//
// Every token stays on its line, so that messages about the JSON fit the YAML.
// Every scalar but null becomes a string, so that 007 and no stay names.
package yamljson

import (
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"

	"github.com/placespan/placespan/format/internal/source"
)

const (
	// maxGrowth limits the bytes that aliases may add. One that is past it is
	// refused before anything is expanded.
	maxGrowth = 256 << 20
	// tokenBytes is what a node is taken to cost beside its text.
	tokenBytes = 8
)

// Convert returns the single document of a YAML file as JSON.
func Convert(f *source.File) (*source.File, error) {
	documents, err := parse(f)
	switch {
	case err != nil:
		return nil, err
	case len(documents) == 0:
		return nil, f.Errorf(source.Nowhere, "the file is empty")
	case len(documents) > 1:
		return nil, f.LineErrorf(documents[1].Line, "a second YAML document starts here; keep one in a file")
	}
	return write(f, documents)
}

// ConvertStream returns the documents of a YAML file as JSON values, one after another.
func ConvertStream(f *source.File) (*source.File, error) {
	documents, err := parse(f)
	if err != nil {
		return nil, err
	}
	return write(f, documents)
}

func write(f *source.File, documents []*yaml.Node) (*source.File, error) {
	m := measure{file: f, sizes: map[*yaml.Node]int{}}
	size, err := m.size(&yaml.Node{Content: documents})
	if err != nil {
		return nil, err
	}
	w := writer{file: f, line: 1, text: make([]byte, 0, size)}
	for _, document := range documents {
		w.value(document.Content[0])
	}
	return &source.File{Name: f.Name, Text: string(w.text)}, w.err
}

// parse returns the documents that are not empty.
func parse(f *source.File) (documents []*yaml.Node, _ error) {
	decoder := yaml.NewDecoder(strings.NewReader(f.Text))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		fault, located := errors.AsType[*yaml.LoadError](err)
		switch {
		case errors.Is(err, io.EOF):
			return documents, nil
		case located && indentedWithTab(f.Text, fault.Mark.Line):
			return nil, f.LineErrorf(fault.Mark.Line, "this line is indented with a tab; YAML takes only spaces")
		case located:
			return nil, f.LineErrorf(fault.Mark.Line, "this is not valid YAML: %s", describe(fault))
		case err != nil:
			return nil, f.Errorf(source.Nowhere, "this is not valid YAML: %v", err)
		case len(document.Content) > 0 && !isNull(document.Content[0]):
			documents = append(documents, &document)
		}
	}
}

func indentedWithTab(text string, number int) bool {
	for line := range strings.Lines(text) {
		if number--; number == 0 {
			return strings.HasPrefix(strings.TrimLeft(line, " "), "\t")
		}
	}
	return false
}

func describe(fault *yaml.LoadError) string {
	if strings.HasPrefix(fault.Message, "unknown anchor") { // the rest may be a password that starts with *
		return "an alias has no anchor; put a value that starts with * in quotes"
	}
	if fault.ContextMsg == "" || fault.ContextMark.Line == 0 {
		return fault.Message
	}
	return fault.Message + " " + fault.ContextMsg + " at " + fault.ContextMark.String()
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }

// measure works out how large a document is with its aliases expanded.
type measure struct {
	file   *source.File
	sizes  map[*yaml.Node]int // of the anchors that are complete
	growth int
}

func (m *measure) size(node *yaml.Node) (int, error) {
	if node.Kind == yaml.AliasNode {
		size, complete := m.sizes[node.Alias]
		if !complete {
			return 0, m.file.LineErrorf(node.Line, "the alias *%s stands inside its own anchor; move it out", node.Value)
		}
		if m.growth += size; m.growth > maxGrowth {
			return 0, m.file.LineErrorf(node.Line, "aliases expand past the limit of %d MiB", maxGrowth>>20)
		}
		return size, nil
	}
	total := len(node.Value) + tokenBytes
	for _, child := range node.Content {
		size, err := m.size(child)
		if err != nil {
			return 0, err
		}
		total += size
	}
	if node.Anchor != "" {
		m.sizes[node] = total
	}
	return total, nil
}

type writer struct {
	file *source.File
	text []byte
	line int
	err  error
}

func (w *writer) fail(node *yaml.Node, message string) {
	if w.err == nil {
		w.err = w.file.LineErrorf(node.Line, "%s", message)
	}
}

// reach moves down to a node's line, and returns what the node stands for. The
// expansion of an alias comes from above, so it stays on the alias's line.
func (w *writer) reach(node *yaml.Node) *yaml.Node {
	for ; w.line < node.Line; w.line++ {
		w.text = append(w.text, '\n')
	}
	return resolved(node)
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func (w *writer) value(node *yaml.Node) {
	switch node = w.reach(node); {
	case node.Kind == yaml.SequenceNode:
		w.text = append(w.text, '[')
		for _, item := range node.Content {
			w.value(item)
			w.text = append(w.text, ',')
		}
		w.close(']')
	case node.Kind == yaml.MappingNode:
		w.text = append(w.text, '{')
		w.members(node, nil)
		w.close('}')
	case isNull(node):
		w.text = append(w.text, "null"...)
	default:
		w.scalar(node)
	}
}

func (w *writer) close(bracket byte) {
	if last := len(w.text) - 1; w.text[last] == ',' {
		w.text = w.text[:last]
	}
	w.text = append(w.text, bracket)
}

func (w *writer) scalar(node *yaml.Node) {
	var err error
	if w.text, err = jsontext.AppendQuote(w.text, node.Value); err != nil || node.Kind != yaml.ScalarNode {
		w.fail(node, "plain text is needed here")
	}
}

// members writes the keys of a mapping that are not taken, and then those that it merges in.
func (w *writer) members(mapping *yaml.Node, taken map[string]bool) {
	var merged []*yaml.Node
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		key, value := mapping.Content[i], mapping.Content[i+1]
		switch {
		case key.Value == "<<" && key.ShortTag() == "!!merge":
			if value = resolved(value); value.Kind == yaml.SequenceNode {
				merged = append(merged, value.Content...)
			} else {
				merged = append(merged, value)
			}
		case !taken[resolved(key).Value]:
			w.scalar(w.reach(key))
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
		if other = resolved(other); other.Kind != yaml.MappingNode {
			w.fail(mapping, "<< merges only maps")
			return
		}
		w.members(other, taken)
	}
}

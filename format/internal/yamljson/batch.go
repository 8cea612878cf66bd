package yamljson

import (
	"crypto/rand"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"go.yaml.in/yaml/v4"

	"github.com/placespan/placespan/format/internal/source"
)

// The YAML parser has no stream of events to offer, and its tree takes forty
// times the size of the text. So long lists are cut out of the file in batches
// of entries, each of which parses alone, on any core. The frame that is left
// has a token in place of each batch, and its tree shows whether that is an entry.
const (
	// batchBytes makes a tree that stays in the processor's cache.
	batchBytes = 16 << 10
	// maxTreeBytes limits the text that is parsed in one piece.
	maxTreeBytes = 16 << 20
)

// batch is whole lines that hold entries of one list. Another entry follows it.
type batch struct {
	start, end, indent, lines int
	// line is that of its start, and gap is where it goes in the frame's JSON.
	line, gap int
	scope     scope
}

// findBatches goes by indentation alone. What may be an anchor stays in the frame.
func findBatches(text string, size int) (batches []*batch) {
	var open batch // has no lines outside a list
	offset := 0
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " ")
		indent := len(line) - len(content)
		entry := len(content) > 1 && content[0] == '-' && content[1] <= ' '
		switch rest := strings.TrimLeft(content, " \t\r\n"); {
		case rest == "" || rest[0] == '#' || indent > open.indent:
		case !entry || indent < open.indent:
			open.lines = 0
		case open.lines > 0 && offset-open.start >= size:
			if open.end = offset; open.end-open.start <= maxTreeBytes {
				batches = append(batches, new(open))
			}
			open.lines = 0
		}
		switch {
		case mayHoldAnchor(content) || holdsOddBreak(content):
			open.lines = 0
		case open.lines > 0:
			open.lines++
		case entry:
			open = batch{start: offset, indent: indent, lines: 1}
		}
		offset += len(line)
	}
	return batches
}

// mayHoldAnchor passes over the & of R&D, a && b and 2>&1.
func mayHoldAnchor(line string) bool {
	for {
		before, after, found := strings.Cut(line, "&")
		if !found {
			return false
		}
		line = strings.TrimLeft(after, "&")
		if (before == "" || strings.IndexByte(" \t\r[{,:?", before[len(before)-1]) >= 0) && line != "" && line[0] > ' ' {
			return true
		}
	}
}

// holdsOddBreak reports whether the parser takes this line for several.
func holdsOddBreak(line string) bool {
	return strings.Contains(strings.TrimSuffix(line, "\r\n"), "\r") ||
		strings.Contains(line, "\u0085") || strings.Contains(line, "\u2028") || strings.Contains(line, "\u2029")
}

// hollow returns the frame: the text with an entry in place of each batch, line for line.
func hollow(text string, batches []*batch) (string, map[string]*batch) {
	if len(batches) == 0 {
		return text, nil
	}
	var frame strings.Builder
	byToken, stem, copied := map[string]*batch{}, rand.Text(), 0
	for i, b := range batches {
		token := stem + strconv.Itoa(i)
		frame.WriteString(text[copied : b.start+b.indent])
		frame.WriteString("- " + token + strings.Repeat("\n", b.lines))
		byToken[token], copied = b, b.end
	}
	frame.WriteString(text[copied:])
	return frame.String(), byToken
}

// limitDocuments refuses a frame with a document whose tree would be too large.
func limitDocuments(frame *source.File) error {
	size, offset := 0, 0
	for line := range strings.Lines(frame.Text) {
		if strings.HasPrefix(line, "---") && strings.TrimSpace(line[:min(len(line), 4)]) == "---" {
			size = 0
		}
		if size += len(line) - 1; size > maxTreeBytes {
			return frame.Errorf(offset, "here the YAML is past the limit of %d MiB outside long lists; "+
				"start each entry of those with a dash on a line of its own and without anchors, or give the file as JSON", maxTreeBytes>>20)
		}
		offset += len(line)
	}
	return nil
}

// placeBatches finds the tokens that are entries. One that an alias or a merge
// could copy does not count, and its batch goes back into the frame.
func (w *writer) placeBatches(node *yaml.Node, copied bool) {
	if node.Anchor != "" {
		w.anchors.add(node)
		copied = true
	}
	for i, child := range node.Content {
		if b := w.batches[child.Value]; b != nil && node.Kind == yaml.SequenceNode && !copied {
			b.scope = scope{w.anchors, w.anchors.count, w.sizes}
			w.entries[child], w.placed = b, append(w.placed, b)
		}
		w.placeBatches(child, copied || node.Kind == yaml.MappingNode && (i%2 == 0 || isMerge(node.Content[i-1])))
	}
}

// fill returns the frame's JSON with that of its batches in the gaps.
func (c *conversion) fill(frame *writer) (string, error) {
	writers := make([]*writer, len(frame.placed))
	var taken atomic.Int64
	var group sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(writers)) {
		group.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(writers); i = int(taken.Add(1)) - 1 {
				if writers[i] = c.writeBatch(frame.placed[i]); writers[i].err != nil {
					taken.Store(int64(len(writers)))
				}
			}
		})
	}
	group.Wait()
	size := len(frame.text)
	for _, w := range writers {
		if w.err != nil {
			return "", w.err
		}
		size += len(w.text)
	}
	var text strings.Builder
	text.Grow(size)
	copied := 0
	for i, b := range frame.placed {
		text.Write(frame.text[copied:b.gap])
		text.Write(writers[i].text)
		copied = b.gap
	}
	text.Write(frame.text[copied:])
	return text.String(), nil
}

func (c *conversion) writeBatch(b *batch) *writer {
	if text, ok := plainEntries(c.file.Text[b.start:b.end]); ok {
		return &writer{text: text}
	}
	w := &writer{conversion: c, line: 1, linesAbove: b.line - 1, sizes: map[*yaml.Node]int{}, frameSizes: b.scope.sizes}
	var document yaml.Node
	err := yaml.Load([]byte(c.file.Text[b.start:b.end]), &document, yaml.WithV3Defaults(), yaml.WithPlugin(b.scope))
	if err != nil {
		w.err = c.syntaxError(err, w.linesAbove)
		return w
	}
	if w.measure(&document); w.err == nil {
		w.text = make([]byte, 0, (b.end-b.start)*5/4) // quotes are added
		w.items(document.Content[0])
		w.reach(&yaml.Node{Line: b.lines + 1})
	}
	return w
}

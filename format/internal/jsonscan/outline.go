package jsonscan

import "github.com/placespan/placespan/format/internal/source"

// blockEntries is how many entries of a list one goroutine reads at a time.
const blockEntries = 1024

// Outline is a value that has been passed over, to be read when what it refers
// to is known. The zero value stands for one that is absent.
type Outline struct {
	Mark
	// Len is the number of entries, if the value is a list.
	Len int
	// blocks has the offset of every entry that starts a block.
	blocks []int
}

// Given reports whether the value is present.
func (o *Outline) Given() bool { return o.Key != "" }

// Skip passes over a value. It only pairs brackets and quotes: the syntax
// between them is checked when the value is read.
func (c *Cursor) Skip() {
	if first := c.Peek(); first != List.open && first != Map.open {
		if !c.Null() {
			c.Text()
		}
	} else if end, closed := containerEnd(c.text, c.at); closed {
		c.at = end
	} else {
		c.failSyntax()
	}
}

// Raw passes over a value as Skip does, and returns its text.
func (c *Cursor) Raw() string {
	start := c.Offset()
	c.Skip()
	return c.text[start:c.at]
}

// Outline passes over a value as Skip does, and notes where its entries are.
func (c *Cursor) Outline() Outline {
	outline := Outline{Mark: c.Mark()}
	if c.Peek() != List.open {
		c.Skip()
		return outline
	}
	for more := c.Open(List); more; more = c.Next(List) {
		if outline.Len%blockEntries == 0 {
			outline.blocks = append(outline.blocks, c.at)
		}
		outline.Len++
		c.Skip()
	}
	return outline
}

// containerEnd returns the offset after the list or map that opens at start.
func containerEnd(text string, start int) (end int, closed bool) {
	depth := 0
	for at := start; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = stringEnd(text, at) - 1
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return at + 1, true
			}
		}
	}
	return 0, false
}

// EntryOffset returns where an entry of the list starts, or [source.Nowhere].
func (o *Outline) EntryOffset(f *source.File, index int) int {
	if index < 0 || index >= o.Len {
		return source.Nowhere
	}
	c := New(f)
	c.at = o.blocks[index/blockEntries]
	for range index % blockEntries {
		c.Skip()
		c.Next(List)
	}
	return c.Offset()
}

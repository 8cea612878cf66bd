// Package jsonscan walks JSON text in place, without allocating, for readers
// that know what they expect. Escapes and the diagnosis of bad syntax are left
// to jsontext.
//
// Its decoder would not do for the rest. A long list is passed over once and
// then read on all cores, with names that share the file's memory, and for those
// two passes the decoder takes twice as long (see BenchmarkTwoPasses). It also
// stops at NaN and Infinity, which Python writes and which we report as values.
//
// Whether a number is well formed is left to the function that parses it.
package jsonscan

import (
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/placespan/placespan/format/internal/source"
)

// Cursor is a place in a file. Its first fault sticks and ends every loop, so
// that callers look at Err only once.
type Cursor struct {
	File     *source.File
	Err      error
	Unusable source.Unusable
	text     string
	at       int
	// key is the last key read, by which messages call the value.
	key string
}

// New returns a cursor at the start of a file.
func New(f *source.File) Cursor { return Cursor{File: f, text: f.Text, key: "the file"} }

// Mark is a place before a value, to come back to.
type Mark struct {
	Offset int
	Key    string
}

// Mark returns the place of the next value.
func (c *Cursor) Mark() Mark { return Mark{c.Offset(), c.key} }

// Seek moves to a mark.
func (c *Cursor) Seek(m Mark) {
	if c.Err == nil {
		c.at, c.key = m.Offset, m.Key
	}
}

// Offset returns where the next token starts.
func (c *Cursor) Offset() int {
	c.Peek()
	return c.at
}

// Peek returns the first byte of the next token, or 0 at the end.
func (c *Cursor) Peek() byte {
	for ; c.at < len(c.text); c.at++ {
		if b := c.text[c.at]; b > ' ' || b != ' ' && b != '\n' && b != '\t' && b != '\r' {
			return b
		}
	}
	return 0
}

// Fail records err, unless it is nil or not the first fault.
func (c *Cursor) Fail(err error) {
	if c.Err == nil && err != nil {
		c.Err, c.at = err, len(c.text)
	}
}

// Failf records a fault at an offset.
func (c *Cursor) Failf(offset int, format string, args ...any) {
	if c.Err == nil {
		c.Fail(c.File.Errorf(offset, format, args...))
	}
}

// failSyntax looks from the top of the file, as a lost quote or bracket shows
// only long after its place.
func (c *Cursor) failSyntax() {
	if c.Err != nil {
		return
	}
	offset, cause := c.at, "unexpected text"
	err := jsontext.NewDecoder(strings.NewReader(c.text), jsontext.AllowDuplicateNames(true)).SkipValue()
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, cause = int(syntax.ByteOffset), syntax.Err.Error()
	}
	switch rest := c.text[offset:]; {
	case errors.Is(err, io.ErrUnexpectedEOF):
		cause = "the file ends too soon"
	case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") || strings.HasPrefix(rest, "#"):
		cause = "it has no comments; remove this one"
	case strings.HasPrefix(rest, "```"):
		cause = "this is a fence of Markdown; remove it"
	case strings.HasPrefix(rest, ",") && strings.IndexAny(strings.TrimSpace(rest[1:]), "]}") == 0:
		cause = "no comma may follow the last entry; remove it"
	}
	c.Failf(offset, "this is not valid JSON: %s", cause)
}

// failKind reports that the next value is not of the kind wanted.
func (c *Cursor) failKind(wanted string) {
	at, found := c.Offset(), "an empty value"
	switch c.Peek() {
	case '{':
		found = "a map"
	case '[':
		found = "a list"
	default:
		if !c.Null() {
			found = source.Quote(c.Text())
		}
	}
	c.Failf(at, "%s needs %s here, not %s", c.key, wanted, found)
}

// End checks that nothing follows.
func (c *Cursor) End() {
	if c.Offset() < len(c.text) {
		c.failSyntax()
	}
}

// Null passes over a null, if one is next.
func (c *Cursor) Null() bool { return c.Peek() == 'n' && c.take("null") }

func (c *Cursor) take(token string) bool {
	found := strings.HasPrefix(c.text[c.at:], token)
	if found {
		c.at += len(token)
	}
	return found
}

// Brackets tells a list from a map.
type Brackets struct {
	open, close byte
}

// The two kinds of container.
var (
	List = Brackets{'[', ']'}
	Map  = Brackets{'{', '}'}
)

// Open enters a container and reports whether it has an entry. Loops read:
//
//	for more := c.Open(List); more; more = c.Next(List) { ... }
func (c *Cursor) Open(b Brackets) bool {
	if c.Peek() != b.open {
		c.failKind(map[Brackets]string{List: "a list", Map: "a map of keys and values"}[b])
		return false
	}
	c.at++
	if c.Peek() == b.close {
		c.at++
		return false
	}
	return true
}

// Next moves to the next entry of a container, or leaves it and returns false.
func (c *Cursor) Next(b Brackets) bool {
	next := c.Peek()
	if next != ',' && next != b.close {
		c.failSyntax()
		return false
	}
	c.at++
	return next == ','
}

// Key reads a key and its colon.
func (c *Cursor) Key() string {
	if c.Peek() == '"' {
		if c.key = c.quoted(); c.Peek() == ':' {
			c.at++
			return c.key
		}
	}
	c.failSyntax()
	return ""
}

// Text reads a string, or a number as it is spelled. The result shares the file's memory.
func (c *Cursor) Text() string {
	switch first := c.Peek(); {
	case first == '"':
		return c.quoted()
	case first == '{' || first == '[' || first == 'n' && strings.HasPrefix(c.text[c.at:], "null"):
		c.failKind("a single value")
		return ""
	}
	return c.bare()
}

func (c *Cursor) quoted() string {
	text, start := c.text, c.at+1
	for end := start; end < len(text); end++ {
		if b := text[end]; b == '"' {
			c.at = end + 1
			return text[start:end]
		} else if b == '\\' || b < ' ' {
			break
		}
	}
	end := stringEnd(text, c.at)
	unquoted, err := jsontext.AppendUnquote(nil, []byte(text[c.at:end]))
	if err != nil {
		c.failSyntax()
		return ""
	}
	c.at = end
	return string(unquoted)
}

// stringEnd returns the offset after the string that opens at start.
func stringEnd(text string, start int) int {
	for at := start + 1; at < len(text); at++ {
		switch text[at] {
		case '"':
			return at + 1
		case '\\':
			at++
		}
	}
	return len(text)
}

func (c *Cursor) bare() string {
	text, start, end := c.text, c.at, c.at
	for end < len(text) && inNumber(text[end]) {
		end++
	}
	if end > start && text[end-1]-'0' <= 9 {
		c.at = end
		return text[start:end]
	}
	for _, word := range [...]string{"true", "false", "NaN", "Infinity", "-Infinity"} {
		if c.take(word) {
			return word
		}
	}
	c.failSyntax()
	return ""
}

func inNumber(b byte) bool {
	return b-'0' <= 9 || b == '.' || b == '-' || b == '+' || b == 'e' || b == 'E'
}

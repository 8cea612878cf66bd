// Package xmlscan walks the elements of an XML file, for readers that want a few attributes of a great many.
package xmlscan

import (
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
)

// Scanner is a place in a file. Its first fault sticks, and ends the elements.
type Scanner struct {
	Err      error
	Unusable source.Unusable
	// Offset is where the current element starts.
	Offset int
	// Path has the names of the elements from the root to the current one.
	Path []string

	file       *source.File
	tokens     *xml.Decoder
	attributes []xml.Attr
}

// New returns a scanner at the start of a file.
func New(f *source.File) *Scanner {
	return &Scanner{Err: f.RequireUTF8(), file: f, tokens: f.XML()}
}

// Root returns the name of the first element, or "" if the file does not start as XML does.
func Root(f *source.File) string {
	const enough = 64 << 10
	head := strings.TrimSpace(strings.ToValidUTF8(f.Text[:min(len(f.Text), enough)], "?"))
	if !strings.HasPrefix(head, "<") {
		return ""
	}
	for name := range New(&source.File{Text: head}).Elements() {
		return name
	}
	return ""
}

// Fail records err, unless it is nil or not the first fault.
func (s *Scanner) Fail(err error) {
	if s.Err == nil {
		s.Err = err
	}
}

// Failf records a fault at an offset.
func (s *Scanner) Failf(offset int, format string, args ...any) {
	if s.Err == nil {
		s.Err = s.file.Errorf(offset, format, args...)
	}
}

// Elements moves to each element in turn, and yields its name.
func (s *Scanner) Elements() iter.Seq[string] {
	return func(yield func(string) bool) {
		for token := s.next(); token != nil; token = s.next() {
			if element, starts := token.(xml.StartElement); starts && !yield(element.Name.Local) {
				return
			}
		}
	}
}

// next returns nil at the end, or after a fault. It pairs the tags itself, which
// spares the decoder's work on name spaces.
func (s *Scanner) next() xml.Token {
	at := int(s.tokens.InputOffset())
	token, err := s.tokens.RawToken()
	switch element := token.(type) {
	case xml.StartElement:
		s.Offset, s.Path, s.attributes = at, append(s.Path, element.Name.Local), element.Attr
	case xml.EndElement:
		if len(s.Path) == 0 || s.Path[len(s.Path)-1] != element.Name.Local {
			s.Failf(at, "this is not valid XML: the end of %s matches no start", source.Quote(element.Name.Local))
			return nil
		}
		s.Path = s.Path[:len(s.Path)-1]
	}
	switch ended := errors.Is(err, io.EOF); {
	case ended && len(s.Path) > 0:
		s.Failf(at, "this is not valid XML: the file ends too soon")
	case !ended && err != nil:
		cause := err.Error()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			cause = syntax.Msg
		}
		s.Failf(int(s.tokens.InputOffset()), "this is not valid XML: %s", source.Quote(cause))
	}
	if s.Err != nil {
		return nil
	}
	return token
}

// Attribute returns one of the current element's, or "".
func (s *Scanner) Attribute(name string) string {
	for _, a := range s.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// Text moves to the end of the current element, and returns the text in it.
func (s *Scanner) Text() string {
	var text []byte
	for depth := len(s.Path); len(s.Path) >= depth && s.Err == nil; {
		if more, isText := s.next().(xml.CharData); isText {
			text = append(text, more...)
		}
	}
	return string(text)
}

// Value reads a number of the current element, which should be finite, and 0 or more. Others are counted in Unusable.
func (s *Scanner) Value(what, text string) float64 {
	value, err := unit.Number(text)
	if err != nil {
		s.Failf(s.Offset, "%s %s %v", what, source.Quote(text), err)
	}
	return s.Unusable.Screen(value, s.Offset, what)
}

// Package xmlscan walks the elements of an XML file, for readers that want a few attributes of a great many.
// It stands on a bare lexer, which is several times as fast as encoding/xml, and which
// passes over the control characters that test runners copy into their reports.
package xmlscan

import (
	"html"
	"iter"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
)

const cutShort = "the file ends too soon"

// Scanner is a place in a file. Its first fault sticks, and ends the elements.
type Scanner struct {
	Err      error
	Unusable source.Unusable
	// Offset is where the current element starts.
	Offset int
	// Path has the names of the elements from the root to the current one.
	Path []string

	file       *source.File
	input      *parse.Input
	lexer      *xml.Lexer
	attributes []attribute
	// empty is set while the current element is one without an end tag, as <a/> is.
	empty bool
}

// attribute has its value as it is spelled between the quotes.
type attribute struct{ name, value string }

// New returns a scanner at the start of a file.
func New(f *source.File) *Scanner {
	input := parse.NewInputBytes(append(make([]byte, 0, len(f.Text)+1), f.Text...)) // it writes to its input, and adds a byte
	return &Scanner{Err: f.RequireUTF8(), file: f, input: input, lexer: xml.NewLexer(input)}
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

func (s *Scanner) invalid(offset int, cause string) {
	s.Failf(offset, "this is not valid XML: %s", cause)
}

// Elements moves to each element in turn, and yields its name.
func (s *Scanner) Elements() iter.Seq[string] {
	return func(yield func(string) bool) {
		for kind, _ := s.next(); kind != xml.ErrorToken && s.Err == nil; kind, _ = s.next() {
			if kind == xml.StartTagToken && !yield(s.Path[len(s.Path)-1]) {
				return
			}
		}
	}
}

// next reads a whole tag, or what lies between two, and keeps Path up to date.
func (s *Scanner) next() (kind xml.TokenType, text string) {
	if s.empty {
		s.empty, s.Path = false, s.Path[:len(s.Path)-1]
		return xml.EndTagToken, ""
	}
	at := s.input.Offset()
	switch kind, text = s.token(); kind {
	case xml.StartTagToken:
		s.Offset, s.Path = at, append(s.Path, local(text[len("<"):]))
		s.readAttributes()
	case xml.EndTagToken:
		switch name := local(text[len("</"):][:len(s.lexer.Text())]); {
		case !strings.HasSuffix(text, ">"):
			s.invalid(at, cutShort)
		case len(s.Path) == 0 || s.Path[len(s.Path)-1] != name:
			s.invalid(at, "the end of "+source.Quote(name)+" matches no start")
		default:
			s.Path = s.Path[:len(s.Path)-1]
		}
	}
	return kind, text
}

// token returns the file's own text, which spares a copy of each name.
func (s *Scanner) token() (kind xml.TokenType, text string) {
	kind, spelled := s.lexer.Next()
	end := s.input.Offset()
	if kind == xml.ErrorToken && len(s.Path) > 0 { // its one other fault is a zero byte, which New refuses
		s.invalid(end, cutShort)
	}
	return kind, s.file.Text[end-len(spelled) : end]
}

func (s *Scanner) readAttributes() {
	s.attributes = s.attributes[:0]
	kind, text := s.token()
	for ; kind == xml.AttributeToken; kind, text = s.token() {
		name, value := strings.TrimLeft(text, " \t\r\n")[:len(s.lexer.Text())], text[len(text)-len(s.lexer.AttrVal()):]
		last := len(value) - 1
		if last < 1 || value[0] != value[last] || value[0] != '"' && value[0] != '\'' {
			s.invalid(s.Offset, source.Quote(name)+" has no value in quotes; check that the file is whole")
			return
		}
		s.attributes = append(s.attributes, attribute{local(name), value[1:last]})
	}
	s.empty = kind == xml.StartTagCloseVoidToken
}

// local drops the prefix of a name space.
func local(name string) string { return name[strings.IndexByte(name, ':')+1:] }

// Attribute returns one of the current element's, or "".
func (s *Scanner) Attribute(name string) string {
	for _, a := range s.attributes {
		if a.name == name {
			return html.UnescapeString(a.value)
		}
	}
	return ""
}

// Text moves to the end of the current element, and returns the text in it.
func (s *Scanner) Text() string {
	var all []byte
	for depth := len(s.Path); len(s.Path) >= depth && s.Err == nil; {
		switch kind, text := s.next(); kind {
		case xml.TextToken:
			all = append(all, html.UnescapeString(text)...)
		case xml.CDATAToken:
			all = append(all, s.lexer.Text()...)
		}
	}
	return string(all)
}

// Value reads a number of the current element, which should be finite, and 0 or more. Others are counted in Unusable.
func (s *Scanner) Value(what, text string) float64 {
	value, err := unit.Number(text)
	if err != nil {
		s.Failf(s.Offset, "%s %s %v", what, source.Quote(text), err)
	}
	return s.Unusable.Screen(value, s.Offset, what)
}

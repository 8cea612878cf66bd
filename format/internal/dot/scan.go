package dot

import (
	"strings"

	"github.com/placespan/placespan/format/internal/source"
)

// kind is one of these, or else the byte that the token is.
type kind rune

const (
	endOfFile kind = -1 - iota
	bareID
	quotedID
	htmlID
	arrow
	undirected
)

// noBreakSpace comes with text from web pages. In a name it would make a second node that looks like the first.
const noBreakSpace = "\u00a0"

// place is the offset of a name or a value, which is smaller than its text
// and tells its line. No value stands at 0, so that is one that is not given.
type place int32

// textIn returns what the ID at a place means.
func (p place) textIn(f *source.File) string {
	if p == 0 {
		return ""
	}
	s := scanner{file: f, end: int(p)}
	s.next()
	return s.text
}

// scanner holds one token of a file. Its first fault sticks, and ends the file.
type scanner struct {
	file *source.File
	err  error
	kind kind
	// text is the token or, of an ID, what it means.
	text       string
	start, end int
}

func (s *scanner) fail(err error) {
	if s.err == nil && err != nil {
		s.err, s.kind, s.end = err, endOfFile, len(s.file.Text)
	}
}

func (s *scanner) failf(offset int, format string, args ...any) {
	if s.err == nil {
		s.fail(s.file.Errorf(offset, format, args...))
	}
}

// next moves to the next token.
func (s *scanner) next() {
	s.start = s.pastSpace(s.end)
	rest := s.file.Text[s.start:]
	size := wordSize(rest)
	switch {
	case size > 0:
		s.kind = bareID
	case rest == "":
		s.kind = endOfFile
	case rest[0] == '"':
		s.quoted()
		return
	case rest[0] == '<':
		s.html()
		return
	case rest[0] == '-' && rest[1] == '>':
		s.kind, size = arrow, 2
	case rest[0] == '-':
		s.kind, size = undirected, 2
	default:
		s.kind, size = kind(rest[0]), 1
	}
	s.text, s.end = rest[:size], s.start+size
}

// pastSpace returns the first offset from at that is neither space nor comment.
func (s *scanner) pastSpace(at int) int {
	text := s.file.Text
	for at < len(text) {
		switch b := text[at]; {
		case b == ' ' || b >= '\t' && b <= '\r':
			at++
		case b == noBreakSpace[0] && strings.HasPrefix(text[at:], noBreakSpace):
			at += len(noBreakSpace)
		case b != '#' && b != '/':
			return at
		case b == '#' || strings.HasPrefix(text[at:], "//"):
			for at < len(text) && text[at] != '\n' && text[at] != '\r' {
				at++
			}
		case strings.HasPrefix(text[at:], "/*"):
			_, rest, closed := strings.Cut(text[at+2:], "*/")
			if !closed {
				s.failf(at, "this comment has no end; add */")
			}
			at = len(text) - len(rest)
		default:
			return at
		}
	}
	return at
}

// wordSize measures a bare ID. Graphviz would cut step-1, 2nd and 1e-6 in two,
// which nobody means, so they are one word each.
func wordSize(text string) int {
	for i := range len(text) {
		switch b := text[i]; {
		case (b|0x20)-'a' < 26 || b-'0' < 10 || b == '_' || b == '.':
		case strings.HasPrefix(text[i:], noBreakSpace):
			return i
		case b >= 0x80:
		case b == '+' && i > 0:
		case b != '-' || i+1 < len(text) && (text[i+1] == '>' || text[i+1] == '-'):
			return i
		}
	}
	return len(text)
}

// quoted scans "a", or "a" + "b".
func (s *scanner) quoted() {
	text := s.file.Text
	s.kind = quotedID
	s.text = s.piece(s.start)
	var joined []string
	for at := s.pastSpace(s.end); at < len(text) && text[at] == '+'; at = s.pastSpace(s.end) {
		after := s.pastSpace(at + 1)
		if !strings.HasPrefix(text[after:], `"`) {
			s.failf(at, "+ joins only names in quotes; put quotes round what follows it")
			return
		}
		joined = append(joined, s.piece(after))
	}
	if joined != nil {
		s.text += strings.Join(joined, "")
	}
}

var unescaper = strings.NewReplacer(`\"`, `"`, `\\`, `\`, "\\\r\n", "", "\\\n", "", "\r\n", "\n")

// piece returns the string whose quote is at start, and moves the token's end past it.
func (s *scanner) piece(start int) string {
	text, escaped := s.file.Text, false
	for at := start + 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
			escaped = true
		case '\r':
			escaped = true
		case '"':
			if s.end = at + 1; escaped {
				return unescaper.Replace(text[start+1 : at])
			}
			return text[start+1 : at]
		}
	}
	s.failf(start, "the quote here has no end; add one here or above")
	return ""
}

// html scans <...>, in which brackets pair.
func (s *scanner) html() {
	text, depth := s.file.Text, 0
	for at := s.start; at < len(text); at++ {
		switch text[at] {
		case '<':
			depth++
		case '>':
			if depth--; depth == 0 {
				s.kind, s.text, s.end = htmlID, text[s.start+1:at], at+1
				return
			}
		}
	}
	s.failf(s.start, "the < here has no >; edges are written a -> b")
}

func (s *scanner) isKeyword(word string) bool {
	return s.kind == bareID && len(s.text) == len(word) && strings.EqualFold(s.text, word)
}

// take passes over a token of the kind, if one is next.
func (s *scanner) take(k kind) bool {
	found := s.kind == k
	if found {
		s.next()
	}
	return found
}

func (s *scanner) takeKeyword(word string) bool { return s.isKeyword(word) && s.take(bareID) }

func (s *scanner) isID() bool { return s.kind == bareID || s.kind == quotedID || s.kind == htmlID }

// id takes an ID, which messages call what.
func (s *scanner) id(what string) (text string, at place) {
	if !s.isID() {
		s.failSyntax(what)
	}
	text, at = s.text, place(s.start)
	s.next()
	return text, at
}

func (s *scanner) expect(k kind) {
	if !s.take(k) {
		s.failSyntax(string(rune(k)))
	}
}

func (s *scanner) failSyntax(wanted string) {
	if s.kind == endOfFile {
		s.failf(len(strings.TrimRight(s.file.Text, " \t\r\n")), "this is not valid DOT: the file ends where %s is needed", wanted)
	}
	s.failf(s.start, "this is not valid DOT: %s is needed here, not %s", wanted, source.Quote(s.text))
}

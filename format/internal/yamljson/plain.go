package yamljson

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// The parser has limits on the length of a key and on depth, which these stay well within.
	maxPlainKey   = 200
	maxPlainDepth = 32
)

// plainEntries returns the JSON that the parser would give for a batch, in a
// fraction of its time, if the batch has only what programs write: lists and maps,
// in blocks or in brackets on one line, of values without escapes. It judges
// nothing: anything else, valid or not, is for the parser.
func plainEntries(text string) (json []byte, ok bool) {
	s := plainScanner{text: text, json: make([]byte, 0, len(text)*5/4)} // quotes are added
	s.startLine()
	s.entries()
	s.write("")
	return s.json, !s.declined && s.at == len(text)
}

type plainScanner struct {
	text string
	json []byte
	// lineStart is the offset of the line that holds at.
	at, lineStart int
	// breaks are the line ends passed since the last token was written.
	breaks, depth int
	declined      bool
}

// decline ends every loop.
func (s *plainScanner) decline() { s.declined, s.at = true, len(s.text) }

func (s *plainScanner) column() int {
	if s.at == len(s.text) {
		return -1
	}
	return s.at - s.lineStart
}

func (s *plainScanner) sees(b byte) bool { return s.at < len(s.text) && s.text[s.at] == b }

func (s *plainScanner) seesDash() bool { return strings.HasPrefix(s.text[s.at:], "- ") }

func (s *plainScanner) take(b byte) bool {
	found := s.sees(b)
	if found {
		s.at++
	}
	return found
}

func (s *plainScanner) skipSpaces() {
	for s.take(' ') {
	}
}

// write puts a token on the line that it was found on.
func (s *plainScanner) write(token string) {
	for ; s.breaks > 0; s.breaks-- {
		s.json = append(s.json, '\n')
	}
	s.json = append(s.json, token...)
}

func (s *plainScanner) open(bracket string) {
	if s.depth++; s.depth > maxPlainDepth {
		s.decline()
	}
	s.write(bracket)
}

func (s *plainScanner) close(bracket byte) {
	s.depth--
	s.json = closed(s.json, bracket)
}

// takeLineEnd passes over the rest of a line, if that is blank or a comment.
func (s *plainScanner) takeLineEnd() bool {
	if s.skipSpaces(); s.sees('#') && (s.at == s.lineStart || s.text[s.at-1] == ' ') {
		s.span(&inComment)
	}
	if strings.HasPrefix(s.text[s.at:], "\r\n") {
		s.at++
	}
	if !s.take('\n') {
		return false
	}
	s.lineStart = s.at
	s.breaks++
	return true
}

// startLine moves to the next token.
func (s *plainScanner) startLine() {
	for s.takeLineEnd() {
	}
}

func (s *plainScanner) entries() {
	for column := s.column(); !s.declined && s.column() == column && s.seesDash(); {
		s.at++
		s.skipSpaces()
		s.block()
		s.json = append(s.json, ',')
	}
}

// block reads a value that starts a line or follows a dash, and moves to the token after it.
func (s *plainScanner) block() {
	if s.seesDash() {
		s.open("[")
		s.entries()
		s.close(']')
		return
	}
	column, start := s.column(), s.at
	_, isKey := s.key()
	if s.at = start; !isKey {
		s.lastOfLine()
		return
	}
	for s.open("{"); !s.declined && s.column() == column; {
		if s.writeKey(); !s.takeLineEnd() {
			s.lastOfLine()
		} else if s.startLine(); s.column() > column || s.column() == column && s.seesDash() {
			s.block()
		} else {
			s.decline() // a null
		}
		s.json = append(s.json, ',')
	}
	s.close('}')
}

func (s *plainScanner) lastOfLine() {
	if s.inline(); !s.takeLineEnd() {
		s.decline()
	}
	s.startLine()
}

func (s *plainScanner) inline() {
	switch {
	case s.take('['):
		s.open("[")
		s.bracketed(']')
	case s.take('{'):
		s.open("{")
		s.bracketed('}')
	default:
		s.writeText(s.scalar())
	}
}

func (s *plainScanner) bracketed(closing byte) {
	for s.skipSpaces(); !s.declined && !s.take(closing); s.skipSpaces() {
		if closing == '}' {
			s.writeKey()
			s.skipSpaces()
		}
		s.inline()
		s.json = append(s.json, ',')
		if s.skipSpaces(); !s.take(',') && !s.sees(closing) {
			s.decline()
		}
	}
	s.close(closing)
}

func (s *plainScanner) writeKey() {
	s.writeText(s.key())
	s.json = append(s.json, ':')
}

func (s *plainScanner) writeText(text string, ok bool) {
	if !ok {
		s.decline()
	}
	s.write(`"`)
	s.json = append(append(s.json, text...), '"')
}

func (s *plainScanner) key() (text string, ok bool) {
	text, ok = s.scalar()
	return text, ok && len(text) <= maxPlainKey && s.take(':') && (s.sees(' ') || s.sees('\n') || s.sees('\r'))
}

// scalar reads text that is the same between JSON's quotes.
func (s *plainScanner) scalar() (text string, ok bool) {
	switch {
	case s.take('"'):
		text = s.span(&inQuotes)
		return text, s.take('"')
	case s.take('\''):
		text = s.span(&inQuotes)
		return text, s.take('\'')
	}
	start, end := s.at, s.at
	for s.span(&inWord) != "" { // words with spaces or colons between them
		end = s.at
		if s.take(':') {
			s.take(':')
		} else if !s.take(' ') {
			break
		}
	}
	text, s.at = s.text[start:end], end
	lastDash := strings.HasSuffix(text, "-") // the parser tells that by what follows
	return text, text != "" && !lastDash && !strings.HasPrefix(text, "- ") && !strings.EqualFold(text, "null")
}

// alphabet is a set of ASCII characters. The letters of other scripts belong to every one.
type alphabet [utf8.RuneSelf]bool

var (
	inComment = printableBut("")
	inQuotes  = printableBut(`"'\`)
	inWord    = printableBut(" \"'\\#:,[]{}?&*!|>%@`~<")
)

func printableBut(excluded string) (a alphabet) {
	for b := byte(' '); b <= '~'; b++ {
		a[b] = strings.IndexByte(excluded, b) < 0
	}
	return a
}

// span passes over the characters of an alphabet, and returns them.
func (s *plainScanner) span(a *alphabet) string {
	rest := s.text[s.at:]
	for i, r := range rest {
		if r < utf8.RuneSelf && !a[r] || r >= utf8.RuneSelf && !unicode.IsLetter(r) {
			rest = rest[:i]
			break
		}
	}
	s.at += len(rest)
	return rest
}

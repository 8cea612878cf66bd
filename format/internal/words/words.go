// Package words reads the formats that are numbers between spaces.
package words

import (
	"math"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
)

// Scanner is a place in a file. Its first fault sticks, and ends the file.
type Scanner struct {
	Err      error
	Unusable source.Unusable
	// ByLine makes the end of a line end the words, until NextLine is called.
	ByLine  bool
	file    *source.File
	text    string
	at      int
	comment byte
}

// New returns a scanner for a format whose comments run from a character to the end of the line.
func New(f *source.File, comment byte) *Scanner {
	f.EndLines()
	return &Scanner{file: f, text: f.Text, comment: comment}
}

// Fail records err, unless it is nil or not the first fault.
func (s *Scanner) Fail(err error) {
	if s.Err == nil && err != nil {
		s.Err, s.at = err, len(s.text)
	}
}

// Failf records a fault at an offset.
func (s *Scanner) Failf(offset int, format string, args ...any) {
	if s.Err == nil {
		s.Fail(s.file.Errorf(offset, format, args...))
	}
}

// More moves to the next word, and reports whether there is one.
func (s *Scanner) More() bool {
	for s.at < len(s.text) {
		switch b := s.text[s.at]; {
		case b == s.comment:
			s.toLineEnd()
		case b > ' ':
			return true
		case b == '\n' && s.ByLine:
			return false
		default:
			s.at++
		}
	}
	return false
}

func (s *Scanner) toLineEnd() {
	if length := strings.IndexByte(s.text[s.at:], '\n'); length >= 0 {
		s.at += length
	} else {
		s.at = len(s.text)
	}
}

// NextLine moves to the next line that is not a comment, and reports whether there is one.
func (s *Scanner) NextLine() bool {
	for s.toLineEnd(); s.at < len(s.text); s.toLineEnd() {
		s.at++
		if rest := strings.TrimLeft(s.text[s.at:], " \t"); rest == "" || rest[0] != s.comment {
			return true
		}
	}
	return false
}

// Past moves beyond each of the texts in turn. The first is a heading, which a message names.
func (s *Scanner) Past(texts ...string) {
	for _, text := range texts {
		length := strings.Index(s.text[s.at:], text)
		if length < 0 {
			s.Failf(source.Nowhere, "%q is missing; check that the file is whole and of this format", texts[0])
			return
		}
		s.at += length + len(text)
	}
}

// Offset returns where the next word starts.
func (s *Scanner) Offset() int {
	s.More()
	return s.at
}

// Word reads a word, which messages call what.
func (s *Scanner) Word(what string) string {
	if !s.More() {
		s.Failf(min(s.at, len(strings.TrimRight(s.text, " \t\r\n"))), "%s is missing; the %s ends too soon", what, s.extent())
	}
	text, start, end := s.text, s.at, s.at
	for end < len(text) && text[end] > ' ' && text[end] != s.comment {
		end++
	}
	s.at = end
	return text[start:end]
}

func (s *Scanner) extent() string {
	if s.ByLine {
		return "line"
	}
	return "file"
}

func (s *Scanner) number(what string) (value float64, offset int) {
	word := s.Word(what)
	offset = s.at - len(word)
	value, err := unit.Number(word)
	if err != nil {
		s.Failf(offset, "%s %s %v", what, source.Quote(word), err)
	}
	return value, offset
}

// Value reads a number that should be finite, and 0 or more. Others are counted in Unusable.
func (s *Scanner) Value(what string) float64 {
	value, offset := s.number(what)
	return s.Unusable.Screen(value, offset, what)
}

// Whole reads a whole number within a range. After a fault it returns least.
func (s *Scanner) Whole(what string, least, most int) int {
	value, offset := s.number(what)
	if value != math.Trunc(value) || value < float64(least) || value > float64(most) {
		s.Failf(offset, "%s is %s; give a whole number from %d to the limit of %d", what, unit.Format(value), least, most)
		return least
	}
	return int(value)
}

// Expect checks that just as many words remain as a header promises, and so
// keeps a header from taking memory that the file does not fill.
func (s *Scanner) Expect(count int, promise string) bool {
	ahead, found := *s, 0
	for ; ahead.More(); found++ {
		ahead.Word("")
	}
	if found != count {
		s.Failf(source.Nowhere, "%s, so %d numbers must follow, and %d do; check that the file is whole and of this format", promise, count, found)
	}
	return s.Err == nil
}

// Matrix reads values row by row.
func (s *Scanner) Matrix(what string, rows, columns int) [][]float64 {
	matrix := make([][]float64, rows)
	for i := range matrix {
		matrix[i] = make([]float64, columns)
		for j := range matrix[i] {
			matrix[i][j] = s.Value(what)
		}
	}
	return matrix
}

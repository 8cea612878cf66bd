// Package source is what every reader starts from and ends with: the text of a
// file with the means to point at a place in it, and the problem found there.
package source

import (
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/placespan/placespan/solve"
)

// File is an input as UTF-8 text. Places in it are byte offsets, which become
// line numbers only when there is something to report.
type File struct {
	Name, Text string
	// Folder is set where Name is a folder, or the first of several Paths; see [File.Files].
	Folder bool
	Paths  []string
}

// Nowhere is the offset of a fault in the file as a whole.
const Nowhere = -1

// Line returns the line of an offset, or 0 for [Nowhere].
func (f *File) Line(offset int) int {
	if offset == Nowhere {
		return 0
	}
	return 1 + strings.Count(f.Text[:min(offset, len(f.Text))], "\n")
}

// Errorf returns a [*solve.InputError] about the place at offset.
func (f *File) Errorf(offset int, format string, args ...any) error {
	return f.LineErrorf(f.Line(offset), format, args...)
}

// LineErrorf returns a [*solve.InputError] about a line.
func (f *File) LineErrorf(line int, format string, args ...any) error {
	return &solve.InputError{File: f.Name, Line: line, Message: fmt.Sprintf(format, args...)}
}

// RequireText refuses a file that is blank.
func (f *File) RequireText() error {
	if strings.TrimSpace(f.Text) == "" {
		return f.Errorf(Nowhere, "the file is empty")
	}
	return nil
}

// RequireUTF8 is for the formats that hold names, which another encoding would garble.
func (f *File) RequireUTF8() error {
	if isText(f.Text) {
		return nil
	}
	offset := 0
	for line := range strings.Lines(f.Text) {
		if !isText(line) {
			break
		}
		offset += len(line)
	}
	return f.Errorf(offset, "this line is not UTF-8 text; save the file as UTF-8")
}

// isText refuses zero bytes, which are valid UTF-8 but mean UTF-16 without its mark.
func isText(text string) bool { return utf8.ValidString(text) && !strings.Contains(text, "\x00") }

// EndLines is for the formats that go by lines. It gives line feeds to a file
// whose lines end with a carriage return alone.
func (f *File) EndLines() {
	if body := strings.TrimSpace(f.Text); !strings.Contains(body, "\n") && strings.Contains(body, "\r") {
		f.Text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(f.Text)
	}
}

// Lines yields the lines that are not blank, without the space around them, and their offsets.
func (f *File) Lines() iter.Seq2[int, string] {
	f.EndLines()
	return func(yield func(int, string) bool) {
		offset := 0
		for line := range strings.Lines(f.Text) {
			if text := strings.TrimSpace(line); text != "" && !yield(offset, text) {
				return
			}
			offset += len(line)
		}
	}
}

// Within refuses a count that is past a limit.
func (f *File) Within(offset, count, limit int, things string) error {
	if count > limit {
		return f.Errorf(offset, "%d %s are past the limit of %d", count, things, limit)
	}
	return nil
}

// Quote returns a user's text as it may stand in a message: quoted, and cut short if it is long.
func Quote(text string) string {
	const longest = 100
	if utf8.RuneCountInString(text) > longest {
		return fmt.Sprintf("%.*q...", longest, text)
	}
	return fmt.Sprintf("%q", text)
}

// Count returns "1 task" or "2 tasks".
func Count(count int, thing string) string {
	if count == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", count, thing)
}

// Package display prepares names, numbers and tables for a terminal.
package display

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

const ellipsis = "…"

// Printable replaces with an escape, such as \x1b, every character that could
// steer a terminal or reorder what it shows.
func Printable(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// PrintableLines is [Printable] for a message of several lines, which may be indented with tabs.
func PrintableLines(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\t", "    "), "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n")
}

// Width returns the number of terminal columns that printable text takes.
func Width(text string) int { return uniseg.StringWidth(text) }

// Pad adds spaces after text, up to a width.
func Pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-Width(text)))
}

// Cut shortens text to a width, marking the cut at its end.
func Cut(text string, width int) string {
	if Width(text) <= width {
		return text
	}
	if width < 1 {
		return ""
	}
	return text[:prefixLength(text, width-1)] + ellipsis
}

// Name makes a user's name printable within a width of at least 1. It cuts out
// the middle, since long names tend to differ at one of their ends.
func Name(name string, width int) string {
	name = Printable(name)
	excess := Width(name) - width
	if excess <= 0 {
		return name
	}
	head := name[:prefixLength(name, width/2)]
	tail := name[len(head):]
	for dropped := 0; dropped <= excess && tail != ""; {
		var columns int
		_, tail, columns, _ = uniseg.FirstGraphemeClusterInString(tail, -1)
		dropped += columns
	}
	return head + ellipsis + tail
}

// prefixLength returns how many bytes of whole characters fit in a width.
func prefixLength(text string, width int) int {
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		if width -= characters.Width(); width < 0 {
			from, _ := characters.Positions()
			return from
		}
	}
	return len(text)
}

// Wrap breaks printable text between words into lines of at most a width. A
// longer word keeps a line to itself.
func Wrap(text string, width int) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && Width(lines[last])+1+Width(word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

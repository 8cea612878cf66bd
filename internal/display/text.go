// Package display prepares names, numbers and tables for a terminal.
package display

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/bidi"
)

const ellipsis = "…"

// Printable replaces with an escape, such as \x1b, every character that could
// steer a terminal, reorder what it shows, or hide in a name.
func Printable(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, unprintable) {
		return text
	}
	var safe strings.Builder
	for _, r := range text {
		if unprintable(r) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// invisible are the spaces of no width. The joiners are not among them, since scripts and emoji need those.
const invisible = "\u200b\u2060\ufeff"

func unprintable(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Zl, unicode.Zp, unicode.Bidi_Control) || strings.ContainsRune(invisible, r)
}

// Fenced ends text that has right-to-left letters with a left-to-right mark.
// Without it, the numbers and names that follow would be shown in reverse order.
func Fenced(text string) string {
	rightToLeft := func(r rune) bool {
		letter, _ := bidi.LookupRune(r)
		return letter.Class() == bidi.R || letter.Class() == bidi.AL
	}
	if strings.ContainsFunc(text, rightToLeft) {
		return text + "\u200e"
	}
	return text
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
	name = Printable(ends(name, width*bytesPerColumn))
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

// bytesPerColumn is more than any script or emoji takes.
const bytesPerColumn = 32

// ends keeps so many bytes at each end of a text, so that an enormous name is cut as quickly as a long one.
func ends(text string, size int) string {
	if len(text) <= 2*size {
		return text
	}
	return strings.ToValidUTF8(text[:size]+ellipsis+text[len(text)-size:], "")
}

// Squeeze fits printable text in a width by shortening its longest words, which
// tend to be names. If that is not enough, it cuts the end.
func Squeeze(text string, width int) string {
	const shortestWord = 12 // less of a name says little
	words := strings.Split(text, " ")
	for longest := width; longest >= shortestWord && Width(text) > width; longest-- {
		short := make([]string, min(len(words), width))
		for i := range short {
			short[i] = Name(words[i], longest)
		}
		text = strings.Join(short, " ")
	}
	return Cut(text, width)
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

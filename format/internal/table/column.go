package table

import (
	"strings"
	"unicode"

	"github.com/placespan/placespan/internal/display"
)

// Column is a cell of the header.
type Column struct {
	Title string
	// Key is the title's letters and digits in lower case, without its unit:
	// "Run time (min)" and "run_time_min" both give "runtime".
	Key string
	// Unit is what stands in brackets, or a last word that is a unit, in lower case.
	Unit string
}

func newColumn(title string) Column {
	c := Column{Title: strings.TrimSpace(title)}
	name := strings.ToLower(withUnitApart(c.Title))
	if open := strings.IndexAny(name, "(["); open > 0 {
		name, c.Unit = name[:open], strings.Trim(name[open:], "([]) ")
		c.Unit = strings.ReplaceAll(strings.TrimPrefix(c.Unit, "in "), " ", "")
	}
	words := Words(name)
	if last := len(words) - 1; c.Unit == "" && last > 0 && IsUnit(words[last]) {
		if c.Unit, words = words[last], words[:last]; last > 1 && words[last-1] == "in" {
			words = words[:last-1]
		}
	}
	if c.Key = strings.Join(words, ""); c.Unit == "" && timeUnits[c.Key] != "" {
		c.Unit = c.Key
	}
	return c
}

// withUnitApart turns "durationMs" into "duration Ms". One letter, as in "nodeB", is no unit.
func withUnitApart(title string) string {
	for i := 1; i < len(title)-1; i++ {
		if title[i-1]-'a' < 26 && title[i]-'A' < 26 && IsUnit(title[i:]) {
			return title[:i] + " " + title[i:]
		}
	}
	return title
}

// Words returns the runs of letters and digits in a text.
func Words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Label is the title as it may stand in a message.
func (c Column) Label() string { return display.Printable(c.Title) }

// NamesTimeUnit reports whether the title is nothing but a unit of time, as "Minutes" is.
func (c Column) NamesTimeUnit() bool { return timeUnits[c.Key] != "" }

// IsUnit reports whether a word is a unit of time or of bytes, in any letter case.
func IsUnit(word string) bool {
	word = strings.ToLower(word)
	return timeUnits[word] != "" || byteUnits[word] != ""
}

// timeUnits and byteUnits give the spelling that package unit reads.
var timeUnits = spellings(map[string]string{
	"ns": "ns nanoseconds", "us": "us µs μs microseconds", "ms": "ms msec millis millisecond milliseconds",
	"s": "s sec secs second seconds", "m": "m min mins minute minutes", "h": "h hr hrs hour hours", "d": "d day days",
})

var byteUnits = spellings(map[string]string{
	"B": "b byte bytes", "k": "k kb", "M": "m mb", "G": "g gb", "T": "t tb",
	"Ki": "ki kib", "Mi": "mi mib", "Gi": "gi gib", "Ti": "ti tib",
})

func spellings(byUnit map[string]string) map[string]string {
	units := map[string]string{}
	for symbol, words := range byUnit {
		for word := range strings.FieldsSeq(words) {
			units[word] = symbol
		}
	}
	return units
}

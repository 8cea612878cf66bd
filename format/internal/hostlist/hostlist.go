// Package hostlist reads lists of hosts: Slurm's ranges, and the hostfiles of MPI launchers.
package hostlist

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
)

// maxNameBytes is the longest name that DNS allows.
const maxNameBytes = 253

// ErrTooMany is the error for a list that is longer than its caller allows.
var ErrTooMany = errors.New("too many names")

// Expand returns the names in a list such as "login,n[01-04,09],r[1-2]n[1-8]".
// It counts each range before it takes the memory for it.
func Expand(list string, most int) ([]string, error) {
	var names []string
	for _, pattern := range patterns(list) {
		expanded, err := expand(pattern, most-len(names))
		if err != nil {
			return nil, err
		}
		names = append(names, expanded...)
	}
	return names, nil
}

// patterns splits a list at the commas and spaces outside brackets.
func patterns(list string) []string {
	var parts []string
	start, bracketed := 0, false
	for i, r := range list + "," {
		switch {
		case r == '[' || r == ']':
			bracketed = r == '['
		case i == len(list) || !bracketed && (r == ',' || r <= unicode.MaxASCII && unicode.IsSpace(r)):
			if i > start {
				parts = append(parts, list[start:i])
			}
			start = i + 1
		}
	}
	return parts
}

func expand(pattern string, most int) ([]string, error) {
	if most < 1 {
		return nil, ErrTooMany
	}
	names := []string{""}
	for rest := pattern; rest != ""; {
		text, after, opened := strings.Cut(rest, "[")
		ranges, after, closed := strings.Cut(after, "]")
		if opened != closed || strings.Contains(text, "]") {
			return nil, fmt.Errorf("the brackets of %s do not match; write ranges as in n[01-04,09]", source.Quote(pattern))
		}
		numbers := []string{""}
		if opened {
			var err error
			if numbers, err = numbersIn(ranges, most/len(names)); err != nil {
				return nil, err
			}
		}
		if len(names[0])+len(text) > maxNameBytes {
			return nil, fmt.Errorf("%s is past the limit of %d bytes for a name", source.Quote(pattern), maxNameBytes)
		}
		longer := make([]string, 0, len(names)*len(numbers))
		for _, name := range names {
			for _, number := range numbers {
				longer = append(longer, name+text+number)
			}
		}
		names, rest = longer, after
	}
	return names, nil
}

// numbersIn pads the numbers of a range to the width of its first.
func numbersIn(ranges string, most int) ([]string, error) {
	var numbers []string
	for part := range strings.SplitSeq(ranges, ",") {
		first, last, isRange := strings.Cut(part, "-")
		if first = strings.TrimSpace(first); !isRange {
			last = first
		}
		low, lowOK := unit.Digits(first)
		high, highOK := unit.Digits(strings.TrimSpace(last))
		if !lowOK || !highOK || low > high {
			return nil, fmt.Errorf("cannot read the range %s; write rising numbers, as in n[01-04,09]", source.Quote(part))
		}
		if high-low >= int64(most-len(numbers)) {
			return nil, ErrTooMany
		}
		for number := low; number <= high; number++ {
			numbers = append(numbers, fmt.Sprintf("%0*d", len(first), number))
		}
	}
	return numbers, nil
}

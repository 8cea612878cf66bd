package table

import (
	"errors"
	"math"
	"strings"
	"unicode"

	"github.com/placespan/placespan/internal/unit"
)

var (
	errClock    = errors.New("may be hours and minutes, or minutes and seconds; write h:mm:ss, or add (h:mm) or (mm:ss) to the column's title")
	errSplit    = errors.New("may go on in the next cell, as the row has more cells than the header; quote a number with a decimal comma, or remove the row's last comma")
	errTimeUnit = errors.New("is in a unit that is not known; let the column's title say (ms), (s), (min), (h) or (days)")
)

// Time reads a cell such as 90, 1,5 min, 1h 30m or 1:30:00 as seconds, and
// reports whether the cell or its title has a unit.
func (t *Table) Time(column int) (seconds float64, hasUnit bool) {
	if strings.Contains(t.Cell(column), ":") {
		return t.clock(column), true
	}
	if t.mayBeSplit(column) {
		t.FailCell(column, errSplit)
	}
	number, rest := t.number(column)
	if rest != "" && (number == "" || rest[0] == 'e' || rest[0] == 'E') { // as in NaN and 1e3
		value := t.parse(column, number+rest, unit.Number)
		if number, rest = unit.Format(value), ""; math.IsNaN(value) || math.IsInf(value, 0) {
			return value, false
		}
	}
	if rest != "" {
		return t.parse(column, number+withSymbols(rest), unit.Duration), true
	}
	title := t.Columns[column].Unit
	if title != "" && timeUnits[title] == "" && number != "0" {
		t.FailCell(column, errTimeUnit)
	}
	return t.parse(column, number+timeUnits[title], unit.Duration), title != ""
}

// mayBeSplit finds 1,5 typed without quotes between commas, where the cell that it pushes out of the row is empty.
func (t *Table) mayBeSplit(column int) bool {
	if t.separator != ',' || len(t.row) <= len(t.Columns) {
		return false
	}
	_, whole := unit.Digits(t.Cell(column))
	_, fraction := unit.Digits(t.Cell(column + 1))
	return whole && fraction
}

// withSymbols rewrites "hours 30 Min" as "h 30 m".
func withSymbols(text string) string {
	text = strings.TrimSuffix(strings.ToLower(text), ".")
	if symbol := timeUnits[text]; symbol != "" {
		return symbol
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if symbol := timeUnits[word]; symbol != "" {
			text = strings.Replace(text, word, symbol, 1)
		}
	}
	return text
}

// cutDays takes off the days ahead of a clock, as Slurm, Python and pandas write them.
func cutDays(cell string) (days, clock string, found bool) {
	for _, word := range [...]string{"-", " days, ", " day, ", " days ", " day "} {
		if days, clock, found = strings.Cut(cell, word); found {
			return days, clock, true
		}
	}
	return "0", cell, false
}

// clock reads h:mm:ss, with days ahead if there are any.
func (t *Table) clock(column int) float64 {
	days, clock, hasDays := cutDays(t.Cell(column))
	parts, title := strings.Split(clock, ":"), t.Columns[column].Unit
	leading := 0 // the part that may be 60 or more
	if len(parts) == 2 {
		switch {
		case hasDays || title == "h:mm" || title == "hh:mm" || timeUnits[title] == "h":
			parts = append(parts, "0")
		case title == "m:ss" || title == "mm:ss" || timeUnits[title] == "m":
			parts, leading = append([]string{"0"}, parts...), 1
		default:
			t.FailCell(column, errClock)
		}
	}
	seconds, fraction, _ := strings.Cut(strings.Replace(parts[len(parts)-1], ",", ".", 1), ".")
	parts[len(parts)-1] = seconds
	total, valid := unit.Digits(days)
	for i, part := range parts {
		value, ok := unit.Digits(part)
		valid = valid && ok && len(parts) == 3 && (value < 60 || i == leading && value < 1e9) && total < 1e12
		if i == 0 {
			total = total*24 + value
		} else {
			total = total*60 + value
		}
	}
	value, err := unit.Number(unit.Format(float64(total)) + "." + fraction)
	if !valid || err != nil {
		t.FailCell(column, errors.New("is not a time; write it as in 1:30:00"))
	}
	return value
}

package table

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/placespan/placespan/format/internal/unit"
)

var (
	errMark     = errors.New("may have a decimal mark or a thousands separator; write it without the separator, or with another number of decimals")
	errGroups   = errors.New("is not a number; write it as in 1234.5")
	errClock    = errors.New("may be hours and minutes, or minutes and seconds; write h:mm:ss, or add (h:mm) or (mm:ss) to the column's title")
	errTimeUnit = errors.New("is in a unit that is not known; let the column's title say (ms), (s), (min), (h) or (days)")
	errByteUnit = errors.New("is in a unit that is not known; write it as in 500MB or 4GiB, or let the column's title say (MB) or (GiB)")
)

// groupMarks only ever separate thousands.
const groupMarks = " '’\u00a0\u202f"

// split parts a cell into its leading number and the rest.
func split(cell string) (number, rest string) {
	rest = strings.TrimLeft(cell, "+-0123456789.,"+groupMarks)
	return strings.TrimRight(cell[:len(cell)-len(rest)], groupMarks), rest
}

// markOf returns a number's decimal mark, or 0 if the number does not tell. It
// is doubtful in 1,234 and 1.234.
func markOf(number string) (mark byte, doubtful bool) {
	last := strings.LastIndexAny(number, ".,")
	if last < 0 {
		return 0, false
	}
	mark = number[last]
	if strings.IndexByte(number, mark) < last {
		return '.' + ',' - mark, false // only a separator repeats
	}
	whole := strings.TrimLeft(number[:last], "+-")
	_, plain := unit.Digits(whole)
	return mark, plain && len(whole) <= 3 && whole[0] != '0' && len(number)-last == 4
}

// survey returns the first decimal mark in a column that is beyond doubt, or 0.
func (t *Table) survey(column int) byte {
	mark, surveyed := t.marks[column]
	if surveyed {
		return mark
	}
	ahead := *t
	for range ahead.Rows() {
		number, _ := split(ahead.Cell(column))
		if found, doubtful := markOf(number); found != 0 && !doubtful {
			mark = found
			break
		}
	}
	t.marks[column] = mark
	return mark
}

var grouped = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[+-]?[1-9]\d{0,2}([.,` + groupMarks + `]\d{2,3})*[.,` + groupMarks + `]\d{3}$`)
})

// number splits a cell, and writes its number with a decimal point and no separators.
func (t *Table) number(column int) (number, rest string) {
	number, rest = split(t.Cell(column))
	mark, doubtful := markOf(number)
	if doubtful {
		// Semicolons separate the cells in the locales that write a decimal comma.
		usual := (mark == ',') == (t.separator == ';')
		if shown := t.survey(column); shown != 0 {
			mark = shown
		} else if !usual {
			t.FailCell(column, errMark)
		}
	}
	whole, fraction, marked := strings.Cut(number, string(rune(mark)))
	if strings.ContainsAny(whole, ".,"+groupMarks) {
		if !grouped().MatchString(whole) {
			t.FailCell(column, errGroups)
		}
		whole = strings.Join(strings.FieldsFunc(whole, func(r rune) bool { return strings.ContainsRune(".,"+groupMarks, r) }), "")
	}
	if marked {
		return whole + "." + fraction, rest
	}
	return whole, rest
}

func (t *Table) parse(column int, text string, parse func(string) (float64, error)) float64 {
	value, err := parse(text)
	if err != nil {
		t.FailCell(column, err)
	}
	return value
}

// Amount reads a cell such as 2, 0,5 or 500m. The title's unit counts if it is one of bytes.
func (t *Table) Amount(column int) float64 {
	if byteUnits[t.Columns[column].Unit] != "" {
		return t.Bytes(column)
	}
	number, rest := t.number(column)
	return t.parse(column, number+rest, unit.Amount)
}

// Bytes reads a size, in the cell's unit or else the title's, in any letter case.
func (t *Table) Bytes(column int) float64 {
	number, rest := t.number(column)
	if value, err := unit.Number(number + rest); err == nil {
		if number, rest = string(unit.Append(nil, value)), t.Columns[column].Unit; rest == "" {
			return value
		}
	}
	symbol := byteUnits[strings.ToLower(rest)]
	if symbol == "" {
		t.FailCell(column, errByteUnit)
	}
	return t.parse(column, number+symbol, unit.Amount)
}

// Time reads a cell such as 90, 1,5 min, 1h 30m or 1:30:00 as seconds, and
// reports whether the cell or its title has a unit.
func (t *Table) Time(column int) (seconds float64, hasUnit bool) {
	if strings.Contains(t.Cell(column), ":") {
		return t.clock(column), true
	}
	number, rest := t.number(column)
	if rest != "" && strings.ContainsRune("eE", rune(rest[0])) {
		number, rest = string(unit.Append(nil, t.parse(column, number+rest, unit.Number))), ""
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

// clock reads h:mm:ss, with Slurm's days and a dash ahead if there are any.
func (t *Table) clock(column int) float64 {
	days, clock, hasDays := strings.Cut(t.Cell(column), "-")
	if !hasDays {
		days, clock = "0", days
	}
	parts, title := strings.Split(clock, ":"), t.Columns[column].Unit
	if len(parts) == 2 {
		switch {
		case hasDays || title == "h:mm" || title == "hh:mm" || timeUnits[title] == "h":
			parts = append(parts, "0")
		case title == "m:ss" || title == "mm:ss" || timeUnits[title] == "m":
			parts = append([]string{"0"}, parts...)
		default:
			t.FailCell(column, errClock)
		}
	}
	seconds, fraction, _ := strings.Cut(strings.Replace(parts[len(parts)-1], ",", ".", 1), ".")
	parts[len(parts)-1] = seconds
	total, valid := unit.Digits(days)
	for i, part := range parts {
		value, ok := unit.Digits(part)
		valid = valid && ok && len(parts) == 3 && value < 1e9 && total < 1e12
		if i == 0 {
			total = total*24 + value
		} else {
			total = total*60 + value
		}
	}
	value, err := unit.Number(string(unit.Append(nil, float64(total))) + "." + fraction)
	if !valid || err != nil {
		t.FailCell(column, errors.New("is not a time; write it as in 1:30:00"))
	}
	return value
}

package table

import (
	"errors"
	"strings"

	"github.com/placespan/placespan/internal/lazy"
	"github.com/placespan/placespan/internal/unit"
)

var (
	errMark     = errors.New("may have a decimal mark or a thousands separator; write it without the separator, or with another number of decimals")
	errGroups   = errors.New("is not a number; write it as in 1234.5")
	errByteUnit = errors.New("is in a unit that is not known; write it as in 500MB or 4GiB, or let the column's title say (MB) or (GiB)")
)

// isGroupMark reports whether a character only ever separates thousands.
func isGroupMark(r rune) bool {
	return r == ' ' || r == '\'' || r == '’' || r == '\u00a0' || r == '\u202f'
}

func isMark(r rune) bool { return r == '.' || r == ',' || isGroupMark(r) }

// split parts a cell into its leading number and the rest.
func split(cell string) (number, rest string) {
	rest = strings.TrimLeftFunc(cell, func(r rune) bool { return '0' <= r && r <= '9' || r == '+' || r == '-' || isMark(r) })
	return strings.TrimRightFunc(cell[:len(cell)-len(rest)], isGroupMark), rest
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

// marks is what a table's numbers have told of its decimal mark.
type marks struct {
	// surveyed has the mark of each column whose numbers have been surveyed.
	surveyed map[int]byte
	// unusual is set once a number has had the mark that the separator does not suggest.
	unusual bool
	// guess, unless it is nil, refuses the first number that was read by the separator alone.
	guess error
}

// decimalMark settles a doubtful number by the others of its column, or else by
// the separator, as long as no other column speaks against that.
func (t *Table) decimalMark(column int, number string) byte {
	mark, doubtful := markOf(number)
	// Semicolons separate the cells in the locales that write a decimal comma.
	usual := (mark == ',') == (t.separator == ';')
	switch {
	case mark == 0:
	case !doubtful:
		t.marks.unusual = t.marks.unusual || !usual
	case t.survey(column) != 0:
		return t.survey(column)
	case !usual:
		t.FailCell(column, errMark)
	case t.marks.guess == nil:
		t.marks.guess = t.cellError(column, errMark)
	}
	if t.marks.unusual && t.Err == nil {
		t.Err = t.marks.guess
	}
	return mark
}

// survey returns the first decimal mark in a column that is beyond doubt, or 0.
func (t *Table) survey(column int) byte {
	mark, surveyed := t.marks.surveyed[column]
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
	if t.marks.surveyed == nil {
		t.marks.surveyed = map[int]byte{}
	}
	t.marks.surveyed[column] = mark
	return mark
}

// grouped allows groups of two digits ahead of the last, as in India.
var grouped = lazy.Regexp(`^[+-]?[1-9]\d{0,2}([^\d+-]\d{2,3})*[^\d+-]\d{3}$`)

// number splits a cell, and writes its number with a decimal point and no separators.
func (t *Table) number(column int) (number, rest string) {
	number, rest = split(t.Cell(column))
	mark := t.decimalMark(column, number)
	whole, fraction, marked := strings.Cut(number, string(rune(mark)))
	if strings.ContainsFunc(whole, isMark) {
		if !grouped().MatchString(whole) {
			t.FailCell(column, errGroups)
		}
		whole = strings.Join(strings.FieldsFunc(whole, isMark), "")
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
	symbol := byteUnits[strings.ToLower(rest)]
	if symbol == "" {
		value, err := unit.Number(number + rest)
		title := t.Columns[column].Unit
		if err == nil && title == "" {
			return value
		}
		if number, symbol = unit.Format(value), byteUnits[title]; err != nil || symbol == "" {
			t.FailCell(column, errByteUnit)
		}
	}
	return t.parse(column, number+symbol, unit.Amount)
}

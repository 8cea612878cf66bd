// Package table reads CSV as spreadsheets save it: with any usual separator, a
// title above the header, empty rows, and numbers in the writer's own locale.
package table

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/sheet"
	"github.com/placespan/placespan/solve"
)

// Table is a place in a CSV file. Its first fault sticks, and ends the rows.
type Table struct {
	Columns []Column
	Err     error
	// Offset is where the current row starts.
	Offset int

	file      *source.File
	separator rune
	// body is the offset of the first row below the header.
	body  int
	row   []string
	marks marks
}

func (t *Table) reader(offset int) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(t.file.Text[offset:]))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = t.separator, -1, true
	reader.TrimLeadingSpace = t.separator != '\t'
	return reader
}

// Rows moves to each row in turn, and counts them from 0. It passes over empty
// rows and repeats of the header.
func (t *Table) Rows() iter.Seq[int] {
	return func(yield func(int) bool) {
		reader := t.reader(t.body)
		for count := 0; t.next(reader); {
			switch {
			case blank(t.row) || t.repeatsHeader():
			case len(t.row) > len(t.Columns) && !blank(t.row[len(t.Columns):]):
				t.Failf("the row has %d cells under %d columns; quote a cell that holds %q", len(t.row), len(t.Columns), t.separator)
			case count == solve.MaxItems:
				t.Failf("the rows are past the limit of %d", solve.MaxItems)
			case !yield(count):
				return
			default:
				count++
			}
		}
	}
}

// LikelyRows is how many rows to make room for. A file of empty lines gets little.
func (t *Table) LikelyRows() int {
	const shortRow = 12
	body := t.file.Text[t.body:]
	return min(strings.Count(body, "\n")+1, len(body)/shortRow, solve.MaxItems)
}

func (t *Table) next(reader *csv.Reader) bool {
	if t.Err != nil {
		return false
	}
	rest := t.file.Text[t.body+int(reader.InputOffset()):]
	t.Offset = len(t.file.Text) - len(strings.TrimLeft(rest, "\r\n"))
	var err error
	t.row, err = reader.Read()
	if fault, ok := errors.AsType[*csv.ParseError](err); ok {
		t.Failf("this is not valid CSV: %v; quote the whole cell, and double the quotes inside it", fault.Err)
	}
	return t.Err == nil && !errors.Is(err, io.EOF)
}

// blank takes the rule below a header, as in Markdown's |---|:--:|, for empty cells too.
func blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool {
		cell = strings.TrimSpace(cell)
		return cell != "" && (len(cell) < len("---") || strings.Trim(cell, "-:+") != "")
	})
}

func (t *Table) repeatsHeader() bool {
	for i, column := range t.Columns {
		if t.Cell(i) != column.Title {
			return false
		}
	}
	return true
}

// Failf records a fault in the current row, which is the header until rows are read.
func (t *Table) Failf(format string, args ...any) {
	if t.Err == nil {
		t.Err = t.file.Errorf(t.Offset, format, args...)
	}
}

// FailCell records a fault in a cell. Its text completes a sentence that begins with the value.
func (t *Table) FailCell(column int, fault error) {
	if t.Err == nil {
		t.Err = t.cellError(column, fault)
	}
}

func (t *Table) cellError(column int, fault error) error {
	return t.file.Errorf(t.Offset, "%s %s %v", t.Columns[column].Label(), source.Quote(t.Cell(column)), fault)
}

// Cell returns a cell of the current row without its padding. That of column -1 is empty.
func (t *Table) Cell(column int) string {
	if column < 0 || column >= len(t.row) {
		return ""
	}
	return strings.TrimSpace(t.row[column])
}

// Name returns a cell as a name, without the apostrophe that keeps it from being a formula.
func (t *Table) Name(column int) string {
	if t.Cell(column) == "" {
		return ""
	}
	return sheet.FromText(t.row[column])
}

// Absent reports whether a cell's text is a way to say that there is no value.
func Absent(cell string) bool {
	if len(cell) > len("none") {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "-", "--", "–", "—", "na", "n/a", "none", "null":
		return true
	}
	return false
}

// Width is the number of cells in the current row, which may be fewer than the columns.
func (t *Table) Width() int { return min(len(t.row), len(t.Columns)) }

// Filled counts the cells of the current row that are not empty.
func (t *Table) Filled() (count int) {
	for column := range t.row {
		if t.Cell(column) != "" {
			count++
		}
	}
	return count
}

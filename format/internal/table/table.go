// Package table reads CSV as spreadsheets save it: with any usual separator, a
// title above the header, empty rows, and numbers in the writer's own locale.
package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/sheet"
	"github.com/placespan/placespan/solve"
)

const (
	usualSeparators = ",;\t|"
	// maxTitleRows is how far down a table's header is looked for.
	maxTitleRows = 20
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

// Find looks for the first row that isHeader accepts, under each usual separator.
func Find(f *source.File, isHeader func([]Column) bool) (*Table, bool) {
	f.EndLines()
	var best *Table
	start, separators := 0, usualSeparators
	for rows := 0; rows < maxTitleRows && start < len(f.Text) && best == nil; {
		line, _, _ := strings.Cut(f.Text[start:], "\n")
		if named, found := strings.CutPrefix(strings.Trim(line, "\"\r"), "sep="); found && len(named) == 1 {
			separators = named // as Excel takes it
		} else if strings.Trim(line, usualSeparators+"\" \r") != "" {
			rows++
			for _, separator := range distinctOn(line, separators) {
				t := &Table{file: f, separator: separator, Offset: start}
				if t.readHeader() && isHeader(t.Columns) && (best == nil || len(t.Columns) > len(best.Columns)) {
					best = t
				}
			}
		}
		start += len(line) + 1
	}
	if best == nil {
		return nil, false
	}
	best.readUnits()
	return best, true
}

// distinctOn keeps one of the separators that a line lacks, as they all read it alike.
func distinctOn(line, separators string) (distinct []rune) {
	quoted, lacking := strings.Contains(line, `"`), false // a quoted cell may go on below
	for _, separator := range separators {
		if lacks := !quoted && !strings.ContainsRune(line, separator); !lacks || !lacking {
			distinct, lacking = append(distinct, separator), lacking || lacks
		}
	}
	return distinct
}

func (t *Table) readHeader() bool {
	reader := t.reader(t.Offset)
	titles, err := reader.Read()
	for _, title := range titles {
		t.Columns = append(t.Columns, newColumn(title))
	}
	t.body = t.Offset + int(reader.InputOffset())
	return err == nil // a title need not be valid CSV
}

// readUnits takes the row below the header as part of it, if it holds nothing but units.
// The first column names the rows, so it has none.
func (t *Table) readUnits() {
	reader := t.reader(t.body)
	cells, err := reader.Read()
	if err != nil || len(cells) > len(t.Columns) {
		return
	}
	for i, cell := range cells {
		if cells[i] = strings.ToLower(strings.Trim(cell, "([]) ")); !Absent(cells[i]) && (i == 0 || !isUnit(cells[i])) {
			return
		}
	}
	for i, cell := range cells {
		if !Absent(cell) {
			t.Columns[i].Unit = cell
		}
	}
	t.body += int(reader.InputOffset())
}

func (t *Table) reader(offset int) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(t.file.Text[offset:]))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = t.separator, -1, true
	reader.TrimLeadingSpace = t.separator != '\t'
	return reader
}

// With accepts a header that has all of the keys.
func With(keys ...string) func([]Column) bool {
	return func(columns []Column) bool {
		return !slices.ContainsFunc(keys, func(key string) bool { return Index(columns, key) < 0 })
	}
}

// Index returns the first column with a key, or -1.
func Index(columns []Column, key string) int {
	return slices.IndexFunc(columns, func(c Column) bool { return c.Key == key })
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

func blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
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

// Headless makes the header the first row, for a file that turns out to have none.
func (t *Table) Headless() {
	t.body = t.Offset
	for i := range t.Columns {
		t.Columns[i] = Column{Title: fmt.Sprintf("column %d", i+1)}
	}
}

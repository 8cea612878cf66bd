package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
)

const (
	usualSeparators = ",;\t|"
	// maxTitleRows is how far down a table's header is looked for.
	maxTitleRows = 20
)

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
		if cells[i] = strings.ToLower(strings.Trim(cell, "([]) ")); !Absent(cells[i]) && (i == 0 || !IsUnit(cells[i])) {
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

// Headless makes the header the first row, for a file that turns out to have none.
func (t *Table) Headless() {
	t.body = t.Offset
	for i := range t.Columns {
		t.Columns[i] = Column{Title: fmt.Sprintf("column %d", i+1)}
	}
}

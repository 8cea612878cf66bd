package format

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/unit"
	"github.com/placespan/placespan/internal/sheet"
	"github.com/placespan/placespan/solve"
)

// maxTitleRows is how far down a table's header is looked for.
const maxTitleRows = 20

// table is a CSV file, read as far as its header.
type table struct {
	*csv.Reader
	header []string
}

// findTable tries the separators that spreadsheets use, until one gives a header with both columns.
func findTable(text, first, second string) (table, bool) {
	for _, separator := range ",;\t|" {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
		for range maxTitleRows {
			header, _ := reader.Read() // a title need not be valid CSV
			for i, cell := range header {
				header[i] = strings.ToLower(strings.TrimSpace(cell))
			}
			if slices.Contains(header, first) && slices.Contains(header, second) {
				reader.ReuseRecord = true
				return table{reader, header}, true
			}
		}
	}
	return table{}, false
}

func (s *StoredResult) readCSV(f *source.File) error {
	f.EndLines()
	t, found := findTable(f.Text, "name", "processor")
	if !found {
		return f.Errorf(source.Nowhere, "this is not a result: it is neither JSON nor a table with the columns name and processor")
	}
	if s.list = solve.Modules; slices.Contains(t.header, "start") {
		s.list = solve.Tasks
	}
	return t.each(f, func(row []string, _ int) *solve.InputError {
		entry, fault := t.entry(row)
		s.entries = append(s.entries, entry)
		return fault
	})
}

// each reads the rows that are not blank, and adds the line to the first fault.
func (t table) each(f *source.File, read func(row []string, line int) *solve.InputError) error {
	blank := func(cells []string) bool {
		return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
	}
	for rows := 0; ; {
		row, err := t.Read()
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			return f.LineErrorf(fault.Line, "this is not valid CSV: %v", fault.Err)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if blank(row) {
			continue
		}
		line, _ := t.FieldPos(0)
		if rows++; rows > solve.MaxItems {
			return f.LineErrorf(line, "the rows are past the limit of %d", solve.MaxItems)
		}
		if len(row) > len(t.header) && !blank(row[len(t.header):]) {
			return f.LineErrorf(line, "the row has %d cells under %d columns; quote a cell that holds %q", len(row), len(t.header), t.Comma)
		}
		if fault := read(row, line); fault != nil {
			return f.LineErrorf(line, "%s", fault.Message)
		}
	}
}

func (t table) entry(row []string) (storedEntry, *solve.InputError) {
	var e storedEntry
	for i, column := range t.header {
		cell := ""
		if i < len(row) {
			cell = row[i]
		}
		var err error
		switch blank := strings.TrimSpace(cell) == ""; {
		case blank && (column == "name" || column == "processor" || column == "start"):
			return e, solve.Inputf("the row has no %s; add it", column)
		case blank:
		case column == "name":
			e.name = sheet.FromText(cell)
		case column == "processor":
			e.processor = sheet.FromText(cell)
		case column == "start":
			e.start, err = unit.Duration(t.decimal(cell))
		case column == "end":
			e.end, err = unit.Duration(t.decimal(cell))
			e.hasEnd = true
		case column == "replica":
			number, ok := unit.Digits(strings.TrimSpace(cell))
			if !ok || number > solve.MaxItems {
				err = errors.New("is not a replica's number; count them from 0")
			}
			e.replica, e.hasReplica = int(number), true
		}
		if err != nil {
			return e, solve.Inputf("%s %s %v", column, source.Quote(cell), err)
		}
	}
	return e, nil
}

// decimal takes a decimal comma where semicolons separate the cells, as they do in the locales that use it.
func (t table) decimal(cell string) string {
	if t.Comma == ';' {
		return strings.Replace(cell, ",", ".", 1)
	}
	return cell
}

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

// findTable tries the separators that spreadsheets use, until one gives the header of a result.
func findTable(text string) (table, bool) {
	for _, separator := range ",;\t|" {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
		for range maxTitleRows {
			header, _ := reader.Read() // a title need not be valid CSV
			for i, cell := range header {
				header[i] = strings.ToLower(strings.TrimSpace(cell))
			}
			if slices.Contains(header, "name") && slices.Contains(header, "processor") {
				reader.ReuseRecord = true
				return table{reader, header}, true
			}
		}
	}
	return table{}, false
}

func (s *StoredResult) readCSV(f *source.File) error {
	f.EndLines()
	t, found := findTable(f.Text)
	if !found {
		return f.Errorf(source.Nowhere, "this is not a result: it is neither JSON nor a table with the columns name and processor")
	}
	if s.list = solve.Modules; slices.Contains(t.header, "start") {
		s.list = solve.Tasks
	}
	for {
		row, err := t.Read()
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			return f.LineErrorf(fault.Line, "this is not valid CSV: %v", fault.Err)
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if !slices.ContainsFunc(row, func(cell string) bool { return strings.TrimSpace(cell) != "" }) {
			continue
		}
		entry, fault := t.entry(row)
		if len(s.entries) == solve.MaxItems {
			fault = solve.Inputf("the rows are past the limit of %d", solve.MaxItems)
		}
		if fault != nil {
			line, _ := t.FieldPos(0)
			return f.LineErrorf(line, "%s", fault.Message)
		}
		s.entries = append(s.entries, entry)
	}
}

func (t table) entry(row []string) (storedEntry, *solve.InputError) {
	var e storedEntry
	if len(row) > len(t.header) && strings.TrimSpace(strings.Join(row[len(t.header):], "")) != "" {
		return e, solve.Inputf("the row has %d cells under %d columns; quote a cell that holds %q", len(row), len(t.header), t.Comma)
	}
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
			e.start, err = t.time(cell)
		case column == "end":
			e.end, err = t.time(cell)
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

// time takes a decimal comma where semicolons separate the cells, as they do in the locales that use it.
func (t table) time(cell string) (float64, error) {
	if t.Comma == ';' {
		cell = strings.Replace(cell, ",", ".", 1)
	}
	return unit.Duration(cell)
}

package format

import (
	"errors"
	"math"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/table"
	"github.com/placespan/placespan/solve"
)

func (s *StoredResult) readCSV(f *source.File) error {
	t, found := table.Find(f, table.With("name", "processor"))
	if !found {
		return f.Errorf(source.Nowhere, "this is not a result: it is neither JSON nor a table with the columns name and processor")
	}
	if s.list = solve.Modules; table.Index(t.Columns, "start") >= 0 {
		s.list = solve.Tasks
	}
	s.entries = make([]storedEntry, 0, min(strings.Count(f.Text, "\n"), solve.MaxItems))
	for range t.Rows() {
		s.entries = append(s.entries, entryOfRow(t))
	}
	return t.Err
}

func entryOfRow(t *table.Table) storedEntry {
	var e storedEntry
	for i, column := range t.Columns {
		switch blank, key := t.Cell(i) == "", column.Key; {
		case blank && (key == "name" || key == "processor" || key == "start"):
			t.Failf("the row has no %s; add it", key)
		case blank:
		case key == "name":
			e.name = t.Name(i)
		case key == "processor":
			e.processor = t.Name(i)
		case key == "start":
			e.start, _ = t.Time(i)
		case key == "end":
			e.end, _ = t.Time(i)
			e.hasEnd = true
		case key == "replica":
			number := t.Amount(i)
			if number != math.Trunc(number) || number < 0 || number > solve.MaxItems {
				t.FailCell(i, errors.New("is not a replica's number; count them from 0"))
			}
			e.replica, e.hasReplica = int(number), true
		}
	}
	return e
}

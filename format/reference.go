package format

import (
	"errors"
	"path"
	"path/filepath"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/table"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/solve"
)

// References is a table of the best known objectives of problem files.
type References struct {
	file string
	rows []reference
}

type reference struct {
	file, on string
	best     float64
	line     int
}

// ReadReferenceFile reads CSV with the columns file and best, and optionally on.
// Other columns, and rows without a best, are left out.
func ReadReferenceFile(name string) (*References, error) {
	f, err := source.Open(name)
	if err != nil {
		return nil, err
	}
	if err := f.RequireUTF8(); err != nil {
		return nil, err
	}
	t, found := table.Find(f, table.With("file", "best"))
	if !found {
		return nil, f.Errorf(source.Nowhere, "this is not a table with the columns file and best; add that header")
	}
	r := &References{file: name}
	file, on, best := table.Index(t.Columns, "file"), table.Index(t.Columns, "on"), table.Index(t.Columns, "best")
	line, counted := 1, 0
	for range t.Rows() {
		if t.Cell(best) == "" {
			continue
		}
		value := t.Amount(best)
		if !source.Sound(value) {
			t.FailCell(best, errors.New("is out of range; give a finite number, 0 or more"))
		}
		line, counted = line+strings.Count(f.Text[counted:t.Offset], "\n"), t.Offset
		r.rows = append(r.rows, reference{plainPath(t.Name(file)), plainPlatform(t.Name(on)), value, line})
	}
	return r, t.Err
}

func plainPath(name string) string {
	return strings.TrimSuffix(path.Clean(strings.ReplaceAll(name, `\`, "/")), ".gz")
}

func plainPlatform(on string) string {
	if count, err := unit.Number(on); err == nil { // a column with gaps may be saved as 4.0
		return unit.Format(count)
	}
	return strings.TrimPrefix(strings.ToLower(path.Base(plainPath(on))), "full:")
}

// Best returns the objective for a file on a platform, or nil. The row that names
// most of the end of the file's path wins. A row without a platform serves only
// if sole says that the file is on no other platform too.
func (r *References) Best(file, on string, sole bool) (*float64, error) {
	if absolute, err := filepath.Abs(file); err == nil {
		file = absolute
	}
	file, on = "/"+plainPath(file), plainPlatform(on)
	var chosen, rival *reference
	closest := 0
	for i := range r.rows {
		row := &r.rows[i]
		closeness := 2 * len(row.file)
		if row.on == on {
			closeness++
		} else if row.on != plainPlatform("") || !sole {
			continue
		}
		switch {
		case !strings.HasSuffix(file, "/"+strings.TrimLeft(strings.ReplaceAll(row.file, "../", ""), "/")):
		case closeness > closest:
			chosen, rival, closest = row, nil, closeness
		case closeness == closest && row.best != chosen.best:
			rival = row
		}
	}
	switch {
	case chosen == nil:
		return nil, nil
	case rival != nil:
		fault := solve.Inputf("%s has the best %v here, and %v on line %d; keep one", source.Quote(rival.file), rival.best, chosen.best, chosen.line)
		fault.File, fault.Line = r.file, rival.line
		return nil, fault
	}
	return &chosen.best, nil
}

package traffic

import (
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/table"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

// ReadPairs reads an edge list with columns such as from, to and bytes, or a
// square matrix with a row for each sender. It finds at least one name.
func ReadPairs(f *source.File) (*Pairs, error) {
	if err := f.RequireUTF8(); err != nil {
		return nil, err
	}
	l, found := findLayout(f)
	if !found {
		l, found = findLayout(withTabs(f))
	}
	if !found {
		return nil, f.Errorf(source.Nowhere, "this is neither an edge list nor a square matrix; give the columns the titles from, to and bytes, or label a matrix's rows as its columns")
	}
	r := reader{Table: l.Table, parties: names.New("name", len(l.Columns))}
	if l.read(&r); r.parties.Len() == 0 {
		r.Failf("the table has no rows; add the traffic")
	}
	if r.Err != nil {
		return nil, r.Err
	}
	r.found.Names, r.found.Unusable = slices.Collect(r.parties.All()), r.found.Unusable.In(l.file)
	return &r.found, nil
}

type reader struct {
	*table.Table
	parties *names.Index
	found   Pairs
}

func (r *reader) volume(column int) float64 {
	if whole, plain := unit.Digits(r.Cell(column)); plain && r.Columns[column].Unit == "" {
		return float64(whole)
	}
	volume := r.Amount(column)
	if cell := r.Cell(column); strings.HasSuffix(cell, "m") {
		r.Failf("%s may be millions or thousandths; write M for millions, or the number in full", source.Quote(cell))
	}
	return r.found.Unusable.Screen(volume, r.Offset, "the volume")
}

func (r *reader) readLabelledMatrix() {
	labels := titles(r.Columns)[1:]
	if last := len(labels) - 1; isTotal(labels[last]) {
		r.found.Notes, labels = append(r.found.Notes, "took the column "+source.Quote(labels[last])+" for sums, and left it out"), labels[:last]
	}
	// The first row of a symmetric matrix repeats its first column, as labels do.
	if ranks, others := rankNumbers(labels); allNumbers(labels) && (len(others) > 0 || slices.Max(ranks) > len(ranks)) {
		r.Failf("this row may hold volumes or labels; start it with a number, or label the ranks 0, 1, 2 and so on")
	}
	for _, label := range labels {
		if _, added := r.parties.Add(label); !added {
			r.Failf("%s", r.parties.Repeated(label))
		}
	}
	seen := make([]bool, r.parties.Len())
	for range r.Rows() {
		from, found := r.parties.Find(r.Cell(0))
		if !found {
			from = slices.IndexFunc(labels, func(label string) bool { return strings.EqualFold(label, r.Cell(0)) })
		}
		switch {
		case from < 0 && isTotal(r.Cell(0)):
		case from < 0:
			r.Failf("the rows and columns have different labels: %s", r.parties.Unknown(r.Cell(0)))
		case seen[from]:
			r.Failf("%s has a second row; keep one", source.Quote(r.Cell(0)))
		default:
			seen[from] = true
			r.readMatrixRow(from, 1)
		}
	}
	if missing := slices.Index(seen, false); missing >= 0 {
		r.Failf("%s has a column and no row; add it", source.Quote(r.parties.Name(missing)))
	}
}

// readMatrixRow reads empty cells as 0.
func (r *reader) readMatrixRow(from, firstColumn int) {
	if cells := r.Width() - firstColumn; cells < r.parties.Len() { // they may be those of either triangle
		r.Failf("the row has %s for %d columns; fill the others with 0", source.Count(cells, "volume"), r.parties.Len())
	}
	for to := range r.parties.Len() {
		if table.Absent(r.Cell(firstColumn + to)) {
			continue
		}
		if volume := r.volume(firstColumn + to); volume > 0 {
			r.found.Edges = append(r.found.Edges, place.Edge{From: from, To: to, Volume: volume})
		}
	}
	if len(r.found.Edges) > solve.MaxEdges {
		r.Failf("the pairs with traffic are past the limit of %d", solve.MaxEdges)
	}
}

// readNumbers reads a table that starts with a row of numbers. Its shape says
// whether that is a matrix, a matrix under its ranks, or an edge list.
func (r *reader) readNumbers() {
	first := titles(r.Columns)
	width, labels := len(first), 0
	r.Headless()
	rows := r.countRows()
	if rows == width+1 && slices.Equal(first, counting(width)) {
		labels = 1
	}
	switch square := rows-labels == width; {
	case !square && width == listColumns && len(r.Columns) == width:
		r.readHeadlessList()
	case !square:
		r.Failf("the matrix has %s and %d columns; give each rank a row and a column", source.Count(rows, "row"), width)
	case width == listColumns && !r.emptyDiagonal(labels):
		r.Failf("three columns may be a matrix or an edge list; add the header from,to,bytes, or label the matrix's rows and columns")
	default:
		for _, rank := range counting(width) {
			r.parties.Add(rank)
		}
		for row := range r.Rows() {
			if row >= labels {
				r.readMatrixRow(row-labels, 0)
			}
		}
	}
}

func (r *reader) countRows() (count int) {
	ahead := *r.Table
	for range ahead.Rows() {
		count++
	}
	r.Err = ahead.Err
	return count
}

func (r *reader) emptyDiagonal(labels int) bool {
	ahead := *r.Table
	for row := range ahead.Rows() {
		if cell := row - labels; !table.Absent(ahead.Cell(cell)) && ahead.Amount(cell) != 0 {
			return false
		}
	}
	return true
}

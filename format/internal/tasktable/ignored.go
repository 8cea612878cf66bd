package tasktable

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/table"
	"github.com/placespan/placespan/internal/display"
)

// noteIgnored names the columns that were left out, and refuses those that seem to matter.
func (r *reader) noteIgnored() {
	const mostTitles = 12
	var titles []string
	for _, column := range r.ignored {
		if title := r.Columns[column].Title; title != "" {
			titles = append(titles, source.Quote(title))
		}
	}
	if count := len(titles); count > 0 {
		r.problem.Notes = append(r.problem.Notes, fmt.Sprintf("left out %s: %s; a column is a demand if the platform has a capacity of that name",
			source.Count(count, "column"), display.Some(titles, mostTitles)))
	}
	if len(r.links) == 0 && len(r.ignored) > 0 {
		r.refuseHiddenLinks()
	}
	r.refuseUnitColumns()
}

// refuseHiddenLinks looks for an unknown column whose cells all name other tasks.
func (r *reader) refuseHiddenLinks() {
	suspect, used, suspects := make([]bool, len(r.Columns)), make([]bool, len(r.Columns)), len(r.ignored)
	for _, column := range r.ignored {
		suspect[column] = true
	}
	for range r.Rows() {
		own, _ := r.findName(r.Name(r.name))
		for column := range r.Width() {
			if !suspect[column] {
				continue
			}
			others, missing := list(nil, r.Name(column), r.findTask)
			used[column] = used[column] || len(others) > 0
			// The first task waits for none, which tells dependencies from small numbers of another kind.
			if missing != "" || slices.Contains(others, int32(own)) || own == 0 && len(others) > 0 && r.id >= 0 {
				suspect[column], used[column] = false, false
				suspects--
			}
		}
		if suspects == 0 {
			return
		}
	}
	if column := slices.Index(used, true); column >= 0 {
		r.Offset = source.Nowhere
		r.Failf("the column %s lists tasks; title it \"depends on\" or \"successors\", or delete it", source.Quote(r.Columns[column].Title))
	}
}

// refuseUnitColumns looks for units in a column of their own, away from the numbers that they belong to.
func (r *reader) refuseUnitColumns() {
	titled := func(column int) bool { return strings.Contains(r.Columns[column].Key, "unit") }
	suspects := slices.DeleteFunc(slices.Clone(r.ignored), func(column int) bool {
		return !titled(column) && (column == 0 || !lacksUnit(r.Columns[column-1]))
	})
	if len(suspects) == 0 || !slices.ContainsFunc(r.Columns, lacksUnit) {
		return
	}
	holds, cleared := make([]bool, len(r.Columns)), make([]bool, len(r.Columns))
	for range r.Rows() {
		for i := 0; i < len(suspects) && suspects[i] < r.Width(); i++ {
			switch column, cell := suspects[i], r.Cell(suspects[i]); {
			case cleared[column] || table.Absent(cell):
			case !table.IsUnit(cell):
				holds[column], cleared[column] = false, true
			case len(cell) > 1 || titled(column) || r.Columns[column].Title == "": // elsewhere S and M may be sizes
				holds[column] = true
			}
		}
	}
	if column := slices.Index(holds, true); column >= 0 {
		r.Offset = source.Nowhere
		r.Failf("column %d holds units; put each in its number's cell, as in \"5 min\", or one in that column's title, and delete this column", column+1)
	}
}

func lacksUnit(c table.Column) bool {
	return c.Unit == "" && slices.Contains([]role{duration, release, memory}, roleOf(c))
}

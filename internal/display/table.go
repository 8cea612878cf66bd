package display

import "strings"

// Gutter is the space between the columns of a table.
const Gutter = 2

// Table is rows of printable cells. Rows may differ in length.
type Table struct {
	rows   [][]string
	widths []int
	right  map[int]bool
}

// Add appends a row.
func (t *Table) Add(cells ...string) {
	t.rows = append(t.rows, cells)
	for column, cell := range cells {
		if column == len(t.widths) {
			t.widths = append(t.widths, 0)
		}
		t.widths[column] = max(t.widths[column], Width(cell))
	}
}

// AlignRight sets columns against their right edge, as suits numbers.
func (t *Table) AlignRight(columns ...int) {
	t.right = map[int]bool{}
	for _, column := range columns {
		t.right[column] = true
	}
}

// Lines lays the table out, with no space at the end of a line.
func (t *Table) Lines() []string {
	lines := make([]string, len(t.rows))
	for i, row := range t.rows {
		var line strings.Builder
		for column, cell := range row {
			if t.right[column] {
				cell = strings.Repeat(" ", t.widths[column]-Width(cell)) + cell
			}
			if column < len(row)-1 {
				cell = Fenced(Pad(cell, t.widths[column]+Gutter))
			}
			line.WriteString(cell)
		}
		lines[i] = strings.TrimRight(line.String(), " ")
	}
	return lines
}

// Width returns the columns that the table takes.
func (t *Table) Width() int {
	total := -Gutter
	for _, width := range t.widths {
		total += width + Gutter
	}
	return total
}

// Lines lays out rows of any text, with the columns after the first few, the labels, against their right edge.
func Lines(rows [][]string, labels int) []string {
	table := Table{right: map[int]bool{}}
	for _, row := range rows {
		cells := make([]string, len(row))
		for column, cell := range row {
			cells[column], table.right[column] = Printable(cell), column >= labels
		}
		table.Add(cells...)
	}
	return table.Lines()
}

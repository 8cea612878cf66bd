package table

import "fmt"

// Headless makes the header the first row, for a file that turns out to have none.
func (t *Table) Headless() {
	t.body = t.Offset
	for i := range t.Columns {
		t.Columns[i] = Column{Title: fmt.Sprintf("column %d", i+1)}
	}
}

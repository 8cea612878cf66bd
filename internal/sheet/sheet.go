// Package sheet keeps users' names text in the cells of a CSV file.
package sheet

import "strings"

// guardedStarts are the characters with which a spreadsheet starts a formula,
// and the apostrophe that stops it.
const guardedStarts = "=+-@'"

// AsText keeps a spreadsheet from running a name as a formula, and the spaces
// round a name from being taken for padding.
func AsText(name string) string {
	if name != "" && strings.IndexByte(guardedStarts, name[0]) >= 0 || strings.TrimSpace(name) != name {
		return "'" + name
	}
	return name
}

// FromText undoes [AsText].
func FromText(cell string) string {
	if name, marked := strings.CutPrefix(cell, "'"); marked && AsText(name) == cell {
		return name
	}
	return strings.TrimSpace(cell)
}

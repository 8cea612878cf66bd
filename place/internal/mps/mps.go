// Package mps builds a mixed-integer linear program, and writes it in free MPS.
package mps

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"
)

// Sense is how a row's sum compares with its limit.
type Sense byte

// The senses, as MPS spells them.
const (
	AtMost  Sense = 'L'
	Exactly Sense = 'E'
	AtLeast Sense = 'G'
)

// Row is a constraint.
type Row struct {
	name  string
	sense Sense
	limit float64
}

// Column is a variable from 0 up.
type Column struct {
	// Cost is its coefficient in the objective, which is minimised.
	Cost float64

	name    string
	binary  bool
	most    float64
	entries []entry
}

type entry struct {
	row   *Row
	value float64
}

// Program is a linear program. Names must be unique, and of ASCII without spaces.
type Program struct {
	// Constant is added to the objective.
	Constant float64

	notes   []string
	rows    []*Row
	columns []*Column
}

// maxNoted keeps a comment within the line length of the strictest readers.
const maxNoted = 200

// Note says in a comment what a part of the names stands for. Any text is safe.
func (p *Program) Note(part, text string) {
	quoted := strconv.QuoteToASCII(text)
	if len(quoted) > maxNoted {
		quoted = quoted[:maxNoted] + "..."
	}
	p.notes = append(p.notes, part+" "+quoted)
}

// Row adds a constraint.
func (p *Program) Row(name string, sense Sense, limit float64) *Row {
	p.rows = append(p.rows, &Row{name, sense, limit})
	return p.rows[len(p.rows)-1]
}

// Binary adds a variable that is 0 or 1.
func (p *Program) Binary(name string) *Column {
	column := p.Real(name, 1)
	column.binary = true
	return column
}

// Real adds a variable up to a limit, which may be +Inf.
func (p *Program) Real(name string, most float64) *Column {
	p.columns = append(p.columns, &Column{name: name, most: most})
	return p.columns[len(p.columns)-1]
}

// Add puts the column in a row. Additions to the row that it was last put in add up.
func (c *Column) Add(row *Row, value float64) {
	if last := len(c.entries) - 1; last >= 0 && c.entries[last].row == row {
		c.entries[last].value += value
	} else if value != 0 {
		c.entries = append(c.entries, entry{row, value})
	}
}

// Write writes the program.
func (p *Program) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	for _, note := range p.notes {
		fmt.Fprintln(out, "*", note)
	}
	fmt.Fprint(out, "NAME placement FREE\nROWS\n N cost\n")
	for _, row := range p.rows {
		fmt.Fprintf(out, " %c %s\n", row.sense, row.name)
	}
	fmt.Fprint(out, "COLUMNS\n integers 'MARKER' 'INTORG'\n")
	p.writeColumns(out, true)
	fmt.Fprint(out, " reals 'MARKER' 'INTEND'\n")
	p.writeColumns(out, false)
	// Solvers disagree on the sign of a constant on the right-hand side, so it is a fixed variable.
	writeEntry(out, "one", "cost", p.Constant)
	fmt.Fprintln(out, "RHS")
	for _, row := range p.rows {
		if row.limit != 0 {
			writeEntry(out, "limit", row.name, row.limit)
		}
	}
	fmt.Fprint(out, "BOUNDS\n FX bound one 1\n")
	for _, column := range p.columns {
		if !math.IsInf(column.most, 1) {
			writeEntry(out, "UP bound", column.name, column.most)
		}
	}
	fmt.Fprintln(out, "ENDATA")
	return out.Flush()
}

func (p *Program) writeColumns(out *bufio.Writer, binary bool) {
	for _, column := range p.columns {
		if column.binary != binary {
			continue
		}
		if column.Cost != 0 || len(column.entries) == 0 {
			writeEntry(out, column.name, "cost", column.Cost)
		}
		for _, entry := range column.entries {
			writeEntry(out, column.name, entry.row.name, entry.value)
		}
	}
}

func writeEntry(out *bufio.Writer, first, second string, value float64) {
	line := append(append(out.AvailableBuffer(), ' '), first...)
	line = append(append(append(line, ' '), second...), ' ')
	_, _ = out.Write(append(strconv.AppendFloat(line, value, 'g', -1, 64), '\n')) // Flush reports it
}

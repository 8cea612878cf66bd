package summary

import (
	"fmt"
	"io"
	"strings"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/display"
)

// page is a title and blocks of lines, with an empty line between them.
type page struct {
	title  string
	blocks [][]string
}

func (p *page) add(lines []string) {
	if len(lines) > 0 {
		p.blocks = append(p.blocks, lines)
	}
}

// addText adds a block for each paragraph that is not empty.
func (p *page) addText(paragraphs ...string) {
	for _, text := range paragraphs {
		p.add(display.Wrap(display.Printable(text), bodyWidth))
	}
}

func (p *page) addNotes(problem *format.Problem, s subject) {
	for _, note := range append(s.notes(), problem.Notes...) {
		p.addText("Note: " + note)
	}
}

func (p *page) writeTo(w io.Writer) error {
	paragraphs := []string{p.title}
	for _, block := range p.blocks {
		paragraphs = append(paragraphs, indent+strings.Join(block, "\n"+indent))
	}
	_, err := fmt.Fprintln(w, strings.Join(paragraphs, "\n\n"))
	return err
}

// beside wraps remarks to the right of a row.
func beside(row string, margin int, remarks []string) (lines []string) {
	for _, remark := range remarks {
		for _, line := range display.Wrap(remark, bodyWidth-margin) {
			lines, row = append(lines, display.Pad(row, margin)+line), ""
		}
	}
	if lines == nil {
		return []string{row}
	}
	return lines
}

// Table is a part of a summary that other media show too. Its rows begin with a header.
// The first Labels columns hold words, and the others figures.
type Table struct {
	Title, About string
	Rows         [][]string
	Labels       int
}

func (t *Table) add(cells ...string) { t.Rows = append(t.Rows, cells) }

// lines lays out the rows alone. A nil table has none.
func (t *Table) lines() []string {
	if t == nil {
		return nil
	}
	return display.Lines(t.Rows, t.Labels)
}

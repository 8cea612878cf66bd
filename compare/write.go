package compare

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/internal/lazy"
	"github.com/placespan/placespan/internal/sheet"
	"github.com/placespan/placespan/solve"
)

// legendWidth is where the text under a terminal's table wraps.
const legendWidth = 80

// Layout shapes a table. The zero value has a row for each method on each problem.
type Layout struct {
	// Compact has a row for each problem and a column for each method.
	Compact bool
	// Penalized shows [Sample].Penalized, marked, in place of the mean in text and Markdown.
	Penalized bool
}

// Write writes the report as "text", "md", "csv" or "json". JSON holds everything, whatever the layout.
func (r *Report) Write(w io.Writer, form string, layout Layout) error {
	switch {
	case form == "text":
		return writeLines(w, r.text(layout))
	case form == "md":
		return writeLines(w, r.markdown(layout))
	case form == "csv" && layout.Compact:
		return csv.NewWriter(w).WriteAll(r.compactRecords())
	case form == "csv":
		return csv.NewWriter(w).WriteAll(r.records())
	case form == "json":
		return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.AllowInvalidUTF8(true)), r)
	}
	return solve.Inputf("cannot write a comparison as %q; give text, md, csv or json", form)
}

func writeLines(w io.Writer, lines []string) error {
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}

func (r *Report) text(layout Layout) []string {
	var lines []string
	tables, legend := r.Tables(layout)
	for _, table := range tables {
		lines = append(append(lines, display.Lines(table.Rows, table.Labels)...), "")
	}
	for _, paragraph := range legend {
		lines = append(lines, display.Wrap(display.Printable(paragraph), legendWidth)...)
	}
	return lines
}

// markup matches what could begin emphasis, code, a link, a tag, an entity, a formula, a heading or a cell.
var markup = lazy.Regexp("[\\\\`*_~\\[\\]<>&$#|]")

func markdownTexts(texts []string) []string {
	escaped := make([]string, len(texts))
	for i, text := range texts {
		escaped[i] = markup().ReplaceAllString(display.Printable(text), `\$0`)
	}
	return escaped
}

func (r *Report) markdown(layout Layout) []string {
	var lines []string
	tables, legend := r.Tables(layout)
	for _, table := range tables {
		for i, row := range table.Rows {
			lines = append(lines, "| "+strings.Join(markdownTexts(row), " | ")+" |")
			if i == 0 {
				lines = append(lines, "|"+strings.Repeat("---|", table.Labels)+strings.Repeat("--:|", len(row)-table.Labels))
			}
		}
		lines = append(lines, "")
	}
	return append(lines, strings.Join(markdownTexts(legend), "\n\n"))
}

// figure is a number for a program or a spreadsheet to read.
func figure(value *float64) string {
	if value == nil {
		return ""
	}
	return strconv.FormatFloat(*value, 'g', 12, 64)
}

func (r *Report) records() [][]string {
	records := [][]string{{
		"problem", "on", "method", "runs", "valid", "mean", "margin", "best", "reference", "bound", "gap", "seconds", "offset", "p", "verdict", "penalized_mean",
	}}
	for _, p := range r.Problems {
		for _, s := range p.Samples {
			records = append(records, []string{
				sheet.AsText(p.Name), sheet.AsText(p.On), sheet.AsText(s.Method), strconv.Itoa(len(s.Runs)), strconv.Itoa(s.Valid),
				figure(s.Mean), figure(s.Margin), figure(s.Best), figure(p.Reference), figure(p.Bound), figure(s.Gap),
				figure(s.Seconds), figure(s.Offset), figure(s.P), string(s.Verdict), figure(s.Penalized),
			})
		}
	}
	return records
}

func (r *Report) compactRecords() [][]string {
	header := []string{"problem", "on", "reference", "bound"}
	var closing [][]string
	for _, title := range []string{"valid runs", "mean gap", "mean offset", "wins", "ties", "losses"} {
		closing = append(closing, []string{title, "", "", ""})
	}
	for _, t := range r.Totals {
		header = append(header, sheet.AsText(t.Method))
		for i, text := range []string{strconv.Itoa(t.Valid), figure(t.Gap), figure(t.Offset), strconv.Itoa(t.Wins), strconv.Itoa(t.Ties), strconv.Itoa(t.Losses)} {
			closing[i] = append(closing[i], text)
		}
	}
	records := [][]string{header}
	for _, p := range r.Problems {
		record := []string{sheet.AsText(p.Name), sheet.AsText(p.On), figure(p.Reference), figure(p.Bound)}
		for _, s := range p.Samples {
			record = append(record, figure(s.Mean))
		}
		records = append(records, record)
	}
	return append(records, closing...)
}

// WriteCurves writes CSV with a row for each point of each run.
func (r *Report) WriteCurves(w io.Writer) error {
	table := csv.NewWriter(w)
	row := func(cells ...string) { _ = table.Write(cells) } // Error reports it
	row("problem", "on", "method", "seed", "seconds", "evaluations", "best", "bound")
	for _, p := range r.Problems {
		for _, s := range p.Samples {
			for _, run := range s.Runs {
				for _, point := range run.Curve {
					row(sheet.AsText(p.Name), sheet.AsText(p.On), sheet.AsText(s.Method), strconv.FormatUint(run.Seed, 10),
						figure(&point.Seconds), strconv.FormatInt(point.Evaluations, 10), figure(point.Best), figure(point.Bound))
				}
			}
		}
	}
	table.Flush()
	return table.Error()
}

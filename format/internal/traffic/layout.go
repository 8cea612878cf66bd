package traffic

import (
	"slices"
	"strconv"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/table"
	"github.com/placespan/placespan/internal/unit"
)

// The keys of an edge list's columns, the most telling first.
var (
	fromKeys   = strings.Fields("from source src sender caller client parent fromrank sourcerank srcrank sourceworkload fromnodeid")
	toKeys     = strings.Fields("to target destination dest dst receiver callee server child torank targetrank destinationrank destrank dstrank destinationworkload tonodeid")
	sizeKeys   = strings.Fields("bytes volume traffic totalbytes bytessent sentbytes sent total size data weight value valuea amount")
	countKeys  = strings.Fields("callcount calls requests rps messages count")
	volumeKeys = slices.Concat(sizeKeys, []string{"rate"}, countKeys)
	timeKeys   = strings.Fields("time timestamp")
)

// taskKeys mark a table of tasks, whose from and to are dates.
var taskKeys = strings.Fields("task name activity duration runtime")

// isTotal knows the labels that spreadsheets and pandas give to a row or column of sums.
func isTotal(label string) bool {
	return slices.Contains([]string{"total", "totals", "grand total", "sum", "all"}, strings.ToLower(label))
}

// listColumns is the width of an edge list without a header.
const listColumns = 3

// layout is the way in which a file holds its traffic.
type layout struct {
	*table.Table
	file *source.File
	read func(*reader)
}

// Matches reports whether a CSV file holds traffic.
func Matches(f *source.File) bool {
	l, found := findLayout(f)
	return found && column(l.Columns, taskKeys) < 0
}

func findLayout(f *source.File) (layout, bool) {
	if t, found := table.Find(f, isListHeader); found {
		return layout{t, f, (*reader).readList}, true
	}
	if t, found := table.Find(f, isLabelRow); found && !isNamedEdge(t.Columns) && labelsItsRows(t) {
		return layout{t, f, (*reader).readLabelledMatrix}, true
	}
	data, found := table.Find(f, func(columns []table.Column) bool {
		return len(titles(columns)) > 1 && allNumbers(titles(columns)) || isNamedEdge(columns)
	})
	if !found {
		return layout{}, false
	}
	// A header that is not understood must not be passed over as a title.
	first, _ := table.Find(f, func(columns []table.Column) bool { return len(titles(columns)) >= len(titles(data.Columns)) })
	if isNamedEdge(data.Columns) {
		return layout{data, f, (*reader).readHeadlessList}, first.Offset == data.Offset
	}
	return layout{data, f, (*reader).readNumbers}, first.Offset == data.Offset
}

// withTabs returns a copy of a file with a tab for each run of spaces, as
// numerical tools separate cells by those. Their comments, of which one may be the header, start with #.
func withTabs(f *source.File) *source.File {
	var text strings.Builder
	text.Grow(len(f.Text) + 1)
	begun := false
	for line := range strings.Lines(f.Text) {
		if comment, found := strings.CutPrefix(line, "#"); found {
			if line = ""; !begun && namesBothEnds(comment) {
				line = comment
			}
		}
		begun = begun || strings.TrimSpace(line) != ""
		separator := ""
		for cell := range strings.FieldsSeq(line) {
			text.WriteString(separator)
			text.WriteString(cell)
			separator = "\t"
		}
		text.WriteByte('\n')
	}
	return &source.File{Name: f.Name, Text: text.String()}
}

func namesBothEnds(comment string) bool {
	keys := strings.Fields(strings.ToLower(strings.ReplaceAll(comment, "_", "")))
	return len(keys) > 1 && slices.Contains(fromKeys, keys[0]) && slices.Contains(toKeys, keys[1])
}

func column(columns []table.Column, keys []string) int {
	for _, key := range keys {
		if i := table.Index(columns, key); i >= 0 {
			return i
		}
	}
	return -1
}

func isListHeader(columns []table.Column) bool {
	return column(columns, fromKeys) >= 0 && column(columns, toKeys) >= 0
}

// titles leaves out the empty cells at the end of a row.
func titles(columns []table.Column) []string {
	var texts []string
	for _, c := range columns {
		texts = append(texts, c.Title)
	}
	for len(texts) > 0 && texts[len(texts)-1] == "" {
		texts = texts[:len(texts)-1]
	}
	return texts
}

func allNumbers(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool {
		_, err := unit.Number(strings.Replace(cell, ",", ".", 1))
		return err != nil
	})
}

// isNamedEdge accepts two names and a volume.
func isNamedEdge(columns []table.Column) bool {
	cells := titles(columns)
	return len(cells) == listColumns && !slices.Contains(cells, "") && !allNumbers(cells[:1]) && !allNumbers(cells[1:2]) && allNumbers(cells[2:])
}

// isLabelRow accepts a corner cell and two or more labels.
func isLabelRow(columns []table.Column) bool {
	cells := titles(columns)
	return len(cells) > 2 && !allNumbers(cells[:1]) && !slices.Contains(cells[1:], "")
}

func labelsItsRows(t *table.Table) bool {
	ahead := *t
	for range ahead.Rows() {
		return slices.ContainsFunc(titles(t.Columns)[1:], func(label string) bool { return strings.EqualFold(label, ahead.Cell(0)) })
	}
	return false
}

// counting returns "0", "1", ...
func counting(count int) []string {
	numbers := make([]string, count)
	for i := range numbers {
		numbers[i] = strconv.Itoa(i)
	}
	return numbers
}

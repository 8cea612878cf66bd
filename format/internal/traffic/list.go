package traffic

import (
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/table"
	"github.com/placespan/placespan/internal/lazy"
	"github.com/placespan/placespan/place"
)

// listed has the index of each column of an edge list, or -1.
type listed struct {
	from, to, volume int
	// A dashboard's export of a query has these too.
	fromNamespace, toNamespace, reporter, time int
}

// readList takes a volume of 1 only where no column could hold another.
func (r *reader) readList() {
	l := listed{
		from: column(r.Columns, fromKeys), to: column(r.Columns, toKeys), volume: column(r.Columns, volumeKeys),
		fromNamespace: namespaceColumn(r.Columns, fromKeys), toNamespace: namespaceColumn(r.Columns, toKeys),
		reporter: table.Index(r.Columns, "reporter"), time: column(r.Columns, timeKeys),
	}
	switch {
	case l.volume >= 0:
		r.readUnit(&r.Columns[l.volume])
		r.vetVolume(r.Columns[l.volume])
	case len(titles(r.Columns)) > 2:
		r.Failf(`no column is known to hold the traffic; title it "bytes" or "volume", with any unit as in "volume (MB)"`)
	default:
		r.found.NoRate = "no volumes"
		r.found.Notes = append(r.found.Notes, "the traffic has no volumes, so each row counts 1")
	}
	r.readEdges(l)
}

func (r *reader) readHeadlessList() {
	r.Headless()
	r.readEdges(listed{0, 1, 2, -1, -1, -1, -1})
}

func namespaceColumn(columns []table.Column, partyKeys []string) int {
	return slices.IndexFunc(columns, func(c table.Column) bool {
		party, found := strings.CutSuffix(c.Key, "namespace")
		return found && slices.Contains(partyKeys, party)
	})
}

// perSecond finds the unit of size in a title with one of bytes a second. A small b would be bits.
var perSecond = lazy.Regexp(`(?:^|[^\pL])([kKMGT]?i?B|(?i:bytes))(?:/s|/sec|ps)\b`)

// readUnit lets a title such as "Traffic (MB/s)" scale its column, and notes a unit that is not one of bytes.
func (r *reader) readUnit(c *table.Column) {
	if match := perSecond().FindStringSubmatch(c.Title); match != nil {
		c.Unit = strings.ToLower(match[1])
	}
	if slices.Contains(countKeys, c.Key) || c.Unit != "" && !strings.HasSuffix(c.Unit, "b") && !strings.HasPrefix(c.Unit, "byte") {
		r.found.NoRate = "a column of " + source.Quote(c.Title)
	}
}

// vetVolume looks for another column that changes what the chosen one means.
func (r *reader) vetVolume(chosen table.Column) {
	count := column(r.Columns, countKeys)
	for _, c := range r.Columns {
		switch {
		case strings.HasSuffix(c.Key, "size") && c.Key != "totalsize" && count >= 0 && (chosen == c || chosen == r.Columns[count]):
			r.Failf("%s may be that of one of the %s, or of all; give the column of all bytes the title bytes", source.Quote(c.Title), source.Quote(r.Columns[count].Title))
		case strings.Contains(c.Key, "received") || strings.Contains(c.Key, "recv"):
			r.found.Notes = append(r.found.Notes, "counted "+source.Quote(chosen.Title)+" and not "+source.Quote(c.Title)+", so each direction needs a row of its own")
		}
	}
}

func (r *reader) readEdges(l listed) {
	var reports Reports
	var firstTime string
	for row := range r.Rows() {
		if isTotal(r.Cell(min(l.from, l.to))) && r.Cell(max(l.from, l.to)) == "" {
			continue
		}
		e := place.Edge{From: r.party(l.fromNamespace, l.from), To: r.party(l.toNamespace, l.to), Volume: 1}
		if l.volume >= 0 {
			e.Volume = r.volume(l.volume)
		}
		if row == 0 {
			firstTime = r.Cell(l.time)
		} else if r.Cell(l.time) != firstTime {
			r.found.NoRate = "rows of several times"
		}
		if l.reporter < 0 {
			r.found.Edges = append(r.found.Edges, e)
		} else {
			r.found.Edges = reports.Add(r.found.Edges, e, r.Cell(l.reporter))
		}
	}
}

func (r *reader) party(namespace, column int) int {
	name := strings.TrimSpace(r.Name(column))
	if name == "" {
		r.Failf("the row has nothing under %s; add the name", r.Columns[column].Label())
	}
	number, _ := r.parties.Add(Qualified(r.Cell(namespace), name))
	return number
}

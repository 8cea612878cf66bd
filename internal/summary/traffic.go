package summary

import (
	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/display"
)

// trafficTable is nil for no traffic.
func trafficTable(t *format.Traffic) *Table {
	if t == nil {
		return nil
	}
	table := &Table{Title: "Against a launcher's layouts", About: "Block fills one host after another, and round-robin deals the ranks out in turn.", Labels: 1}
	add := func(label string, figures format.ByLayout) {
		table.add(label, display.Number(figures.Placed), display.Number(figures.Block), display.Number(figures.RoundRobin))
	}
	table.add("Bytes", "placed", "block", "round-robin")
	for _, level := range t.Levels {
		add("leaving "+level.Level, level.Leaving)
	}
	add("in all", format.ByLayout{Placed: t.Total, Block: t.Total, RoundRobin: t.Total})
	add("Cost", t.Cost)
	return table
}

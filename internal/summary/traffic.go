package summary

import (
	"fmt"
	"io"
	"strings"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/display"
)

// Traffic writes the bytes by level alone, for a run that prints no summary. Without any it writes nothing.
func Traffic(w io.Writer, t *format.Traffic) error {
	if t == nil {
		return nil
	}
	_, err := fmt.Fprintln(w, strings.Join(trafficLines(t), "\n"))
	return err
}

func trafficLines(t *format.Traffic) []string {
	if t == nil {
		return nil
	}
	var table display.Table
	add := func(label string, figures format.ByLayout) {
		table.Add(label, display.Number(figures.Placed), display.Number(figures.Block), display.Number(figures.RoundRobin))
	}
	table.Add("Bytes", "placed", "block", "round-robin")
	for _, level := range t.Levels {
		add("leaving "+level.Level, level.Leaving)
	}
	add("in all", format.ByLayout{Placed: t.Total, Block: t.Total, RoundRobin: t.Total})
	add("Cost", t.Cost)
	table.AlignRight(1, 2, 3)
	return table.Lines()
}

package summary

import (
	"fmt"
	"strings"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/display"
)

// maxNamed is the most nodes or workloads that a sentence names.
const maxNamed = 4

// addCluster tells what a Kubernetes plan's patches bring about.
func (p *page) addCluster(r *format.ClusterReport) {
	p.add(beforeAndAfter(r))
	if len(r.CanGo) > 0 {
		p.addText(display.Count(len(r.CanGo), "node") + " can go: " + some(r.CanGo))
	}
	var added, stalling []string
	for _, n := range r.Add {
		added = append(added, strings.TrimSuffix(n.Name+" ("+n.Type+" in "+n.Zone, " in ")+")")
	}
	if len(added) > 0 {
		p.addText(display.Count(len(added), "node") + " to add: " + some(added))
	}
	lines := []string{"Nothing moves."}
	if len(r.Patches) > 0 {
		lines[0] = fmt.Sprintf("--emit patches pins %s, restarting %s to move %s:",
			display.Count(len(r.Patches), "workload"), display.Count(r.Restarted, "pod"), display.Number(float64(r.Moved)))
		if r.Restarted == 0 {
			lines[0] = "--emit patches pins " + display.Count(len(r.Patches), "workload") + ":"
		}
	}
	for i, promise := range r.Patches {
		if i < maxMoves {
			lines = append(lines, display.Cut(display.Printable(promise.String()), bodyWidth))
		}
		if promise.MayStall {
			stalling = append(stalling, promise.Workload)
		}
	}
	if rest := len(r.Patches) - maxMoves; rest > 0 {
		lines = append(lines, "and "+display.Number(float64(rest))+" more")
	}
	p.add(lines)
	if len(r.Patches) > 0 {
		p.addText("A pinned pod cannot start elsewhere if its nodes fail.")
	}
	if len(stalling) > 0 {
		p.addText("These rollouts may wait until an old pod is deleted: " + some(stalling))
	}
	for _, alone := range r.LeftAlone {
		p.addText("Left alone, " + alone.Reason + ": " + some(alone.Workloads))
	}
}

func beforeAndAfter(r *format.ClusterReport) []string {
	var table display.Table
	row := func(label string, before, after *float64, write func(float64) string) {
		if after == nil {
			return
		}
		known := "-"
		if before != nil {
			known = write(*before)
		}
		table.Add(label, known, write(*after))
	}
	table.Add("", "before", "after")
	table.Add("Nodes", display.Number(float64(r.Before.Nodes)), display.Number(float64(r.After.Nodes)))
	row("Their cost, "+r.Unit, &r.Before.NodePrice, &r.After.NodePrice, display.Number)
	row("Traffic across zones", r.Before.CrossZone, r.After.CrossZone, display.Percent)
	row("Its cost, "+r.Unit, r.Before.TrafficPrice, r.After.TrafficPrice, display.Number)
	row("Traffic across nodes", r.Before.CrossNode, r.After.CrossNode, display.Percent)
	table.AlignRight(1, 2)
	return table.Lines()
}

// some names the first few of a list, and counts the rest.
func some(names []string) string {
	if len(names) <= maxNamed {
		return strings.Join(names, ", ")
	}
	return strings.Join(names[:maxNamed], ", ") + " and " + display.Number(float64(len(names)-maxNamed)) + " more"
}

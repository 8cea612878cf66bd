package summary

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/kubeplan"
	"github.com/placespan/placespan/internal/display"
)

// The most nodes or workloads that a sentence names, in a terminal and in a [Table].
const (
	namedInTerminal = 4
	namedInTable    = 40
)

// addCluster tells what a Kubernetes plan's patches bring about.
func (p *page) addCluster(r *kubeplan.Report) {
	p.add(clusterTable(r).lines())
	p.addText(nodeChanges(r, namedInTerminal)...)
	lines := []string{"Nothing moves."}
	if len(r.Patches) > 0 {
		lines[0] = patchesHeading(r) + ":"
	}
	for _, promise := range first(r.Patches, maxMoves) {
		lines = append(lines, display.Squeeze(display.Printable(promise.String()), bodyWidth))
	}
	if rest := len(r.Patches) - maxMoves; rest > 0 {
		lines = append(lines, andMore(rest))
	}
	p.add(lines)
	p.addText(slices.Concat(cautions(r, namedInTerminal), leftAlone(r, namedInTerminal))...)
}

func clusterTable(r *kubeplan.Report) *Table {
	table := &Table{Title: "Cluster", About: sentences(slices.Concat(nodeChanges(r, namedInTable), leftAlone(r, namedInTable))), Labels: 1}
	row := func(label string, before, after *float64, write func(float64) string) {
		if after == nil {
			return
		}
		known := "-"
		if before != nil {
			known = write(*before)
		}
		table.add(label, known, write(*after))
	}
	table.add("", "before", "after")
	table.add("Nodes", whole(r.Before.Nodes), whole(r.After.Nodes))
	row("Their cost, "+r.Unit, &r.Before.NodePrice, &r.After.NodePrice, display.Number)
	row("Traffic across zones", r.Before.CrossZone, r.After.CrossZone, display.Percent)
	row("Its cost, "+r.Unit, r.Before.TrafficPrice, r.After.TrafficPrice, display.Number)
	row("Traffic across nodes", r.Before.CrossNode, r.After.CrossNode, display.Percent)
	return table
}

// patchesTable is nil if nothing moves.
func patchesTable(r *kubeplan.Report) *Table {
	if len(r.Patches) == 0 {
		return nil
	}
	about := append([]string{patchesHeading(r)}, cautions(r, namedInTable)...)
	table := &Table{Title: "Patches", About: sentences(about), Rows: [][]string{{"workload, and where its pods go"}}, Labels: 1}
	for _, promise := range first(r.Patches, maxListed) {
		table.add(promise.String())
	}
	if rest := len(r.Patches) - maxListed; rest > 0 {
		table.add(andMore(rest))
	}
	return table
}

func nodeChanges(r *kubeplan.Report, named int) (texts []string) {
	if len(r.CanGo) > 0 {
		texts = append(texts, display.Count(len(r.CanGo), "node")+" can go: "+display.Some(r.CanGo, named))
	}
	var added []string
	for _, n := range r.Add {
		added = append(added, strings.TrimSuffix(n.Name+" ("+n.Type+" in "+n.Zone, " in ")+")")
	}
	if len(added) > 0 {
		texts = append(texts, display.Count(len(added), "node")+" to add: "+display.Some(added, named))
	}
	return texts
}

func patchesHeading(r *kubeplan.Report) string {
	text := "--emit patches pins " + display.Count(len(r.Patches), "workload")
	if r.Restarted > 0 {
		text += fmt.Sprintf(", restarting %s to move %s", display.Count(r.Restarted, "pod"), whole(r.Moved))
	}
	return text
}

func cautions(r *kubeplan.Report, named int) (texts []string) {
	if len(r.Patches) > 0 {
		texts = append(texts, "A pinned pod cannot start elsewhere if its nodes fail.")
	}
	var stalling []string
	for _, promise := range r.Patches {
		if promise.MayStall {
			stalling = append(stalling, promise.Workload)
		}
	}
	if len(stalling) > 0 {
		texts = append(texts, "These rollouts may wait until an old pod is deleted: "+display.Some(stalling, named))
	}
	return texts
}

func leftAlone(r *kubeplan.Report, named int) (texts []string) {
	for _, alone := range r.LeftAlone {
		texts = append(texts, "Left alone, "+alone.Reason+": "+display.Some(alone.Workloads, named))
	}
	return texts
}

package format_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/placespan/placespan/format"
)

// numbered repeats a layout with each number below count.
func numbered(layout string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, layout, i)
	}
	return text.String()
}

const mostProcessors = "processors: [{name: p, count: 65536}]\n"

func TestShortFormsAreRefusedBeforeTheyTakeTheMemory(t *testing.T) {
	const expands = "expand past the limit of 134217728"
	for _, c := range []struct{ name, text, want string }{
		{"f.yaml", mostProcessors + "tasks:\n" + numbered("- {name: t%d, time: 1}\n", 3000), expands},
		{"f.yaml", mostProcessors + "modules:\n" + numbered("- {name: m%d, cost: {p-0: 1}, allowed: p-0}\n", 3000), expands},
		{"f.yaml", mostProcessors + "modules:\n" + numbered("- {name: m%d, current: {p-0: 5e6}}\n", 30), expands},
		{"f.yaml", mostProcessors + "modules:\n" + numbered("- {name: m%d, current: p-0, replicas: 5e6}\n", 30), expands},
		{"f.yaml", mostProcessors + "network: {distance: {p-0: {p-1: 1}}}", "65536 processors with a matrix are past the limit of 8192"},
		{"f.dot", "strict digraph { subgraph s {" + numbered("n%d ", 1000) + "}" + strings.Repeat("subgraph s {} -> subgraph s {};", 60) + "}", "edges are past the limit"},
	} {
		before := allocated()
		_, err := read(c.name, c.text, format.Input{})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.80q gives %v, want %s", c.text, err, c.want)
		}
		if taken := allocated() - before; taken > 128<<20 {
			t.Errorf("refusing %.80q allocated %d MiB", c.text, taken>>20)
		}
	}
}

func TestShortFormsWithinTheLimitsAreReadWhole(t *testing.T) {
	tasks := must(read("f.yaml", mostProcessors+"tasks:\n"+numbered("- {name: t%[1]d, time: %[1]d}\n", 70), format.Input{})).Schedule.Tasks
	same(t, tasks[69].Time[65535], 69.0)
	graph := "digraph { {" + numbered("a%d ", 100) + "} -> {" + numbered("b%d ", 100) + "} [Weight=2] }"
	edges := must(read("f.dot", graph, format.Input{})).Schedule.Edges
	same(t, len(edges), 10_000)
	same(t, edges[9999].Volume, 2.0)
}

package format_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/placespan/placespan/format"
)

func sampleText(path string) string {
	return string(must(os.ReadFile(filepath.Join(samplesFolder, path))))
}

// outline lists a problem's tasks with their work, and then its edges.
func outline(p *format.Problem) string {
	var parts []string
	for _, task := range p.Schedule.Tasks {
		parts = append(parts, fmt.Sprintf("%s=%.4g", task.Name, task.Work))
	}
	for _, e := range p.Schedule.Edges {
		parts = append(parts, fmt.Sprintf("%d>%d", e.From, e.To))
	}
	return strings.Join(parts, ", ")
}

const (
	ninjaGraph = samplesFolder + "/ninja/graph.dot"
	ninjaLog   = samplesFolder + "/ninja/ninja_log"
)

func TestNinjaBuild(t *testing.T) {
	p := must(format.ReadFile(ninjaGraph, format.Input{Times: ninjaLog}))
	same(t, outline(p), `all=0, app=0.103, out/my "a".o=0.303, out/gen.h=0.204, out/b.o=0.103, 1>0, 2>1, 4>1, 3>2`)
	same(t, p.Observed, &format.Observed{Makespan: 0.61, Workers: 2})
	same(t, p.Notes, nil)
}

func TestNinjaLogOfSeveralBuildsIsNoRun(t *testing.T) {
	for _, later := range []string{"0\t50\t1\tapp\tab\n", "900\t950\t1\tapp\tab\n", "# ninja log v7\n0\t50\t1\tapp\tab\n"} {
		p := must(format.ReadFile(ninjaGraph, format.Input{Times: timesFile(t, string(must(os.ReadFile(ninjaLog)))+later)}))
		same(t, p.Schedule.Tasks[1].Work, 0.05)
		same(t, p.Observed, nil)
	}
}

func TestNinjaFaults(t *testing.T) {
	for log, want := range map[string]string{
		"# ninja log v4\n":                    `:1: the log has version "4"`,
		"# ninja log v6\n5\t2\t1\tapp\tab\n":  `:2: "5\t2\t1\tapp\tab" is not a start`,
		"# ninja log v7\n0\t2\t1\telse\tab\n": ": none of the timings matches a task",
		"# ninja log v7\n":                    ": there are no timings here",
		"rule cc":                             ": this is not a ninja log",
	} {
		path := timesFile(t, log)
		_, err := format.ReadFile(ninjaGraph, format.Input{Times: path})
		refused(t, err, path+want)
	}
	graph := string(must(os.ReadFile(ninjaGraph)))
	_, err := read("f.dot", graph, format.Input{})
	refused(t, err, "f.dot: ninja's graph has no times")
	_, err = read("f.dot", strings.TrimSuffix(graph, "}\n"), format.Input{Times: ninjaLog})
	refused(t, err, fmt.Sprintf("f.dot:%d: the graph ends too soon", strings.Count(graph, "\n")))
	_, err = read("f.dot", "digraph ninja { a -> b }", format.Input{Times: ninjaLog})
	refused(t, err, "--times is not used by the format dot")
}

func TestGoActionGraph(t *testing.T) {
	graph := sampleText("go-actiongraph/actions.json")
	p := must(read("f.json", graph, format.Input{}))
	same(t, outline(p), "link a=0.5, build a=2, build a #2=0.001, 1>0, 2>0")
	same(t, p.Observed, &format.Observed{Makespan: 2.5, Workers: 2})
	same(t, strings.HasPrefix(p.Notes[0], "1 of 2 packages came from the build cache"), true)
	unstarted := strings.Replace(graph, `"TimeStart": "2026-01-01T00:00:02Z", "TimeDone": "2026-01-01T00:00:02.5Z", `, "", 1)
	same(t, must(read("f.json", unstarted, format.Input{})).Observed, &format.Observed{Makespan: 2, Workers: 2})
	for _, c := range [][3]string{
		{`["compile"]`, "null", "f.json: none of the 2 packages was compiled, as with a warm build cache"},
		{"[1, 2]", "[3]", "f.json:2: action 0 depends on action 3"},
		{`"ID": 1,`, `"ID": 1, "Failed": true,`, "f.json:3: action 1 failed"},
		{"02.5Z", "01Z", "f.json:2: action 0 has no end after its start"},
	} {
		_, err := read("f.json", strings.Replace(graph, c[0], c[1], 1), format.Input{})
		refused(t, err, c[2])
	}
}

func TestPublicBuildsAndSuitesRead(t *testing.T) {
	folder := filepath.Join(dataFolder, "formats")
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the public data sets are not beside the repository")
	}
	for _, c := range []struct {
		file, times  string
		tasks, edges int
		seconds      float64
	}{
		{"pytest/scout.test_durations.json", "", 1051, 0, 1032.782},
		{"ninja/toy-v5/graph.dot", "ninja/toy-v5/ninja_log", 8, 8, 0.905},
		{"ninja/toy-v7/graph.dot", "ninja/toy-v7/ninja_log", 8, 8, 0.828},
		{"ninja/kati/graph.dot", "ninja/kati/ninja_log", 34, 33, 34.327},
		{"go-actiongraph/hello-cold-p1.json", "", 126, 648, 18.330},
	} {
		input := format.Input{On: "4"}
		if c.times != "" {
			input.Times = filepath.Join(folder, c.times)
		}
		p, seconds := must(format.ReadFile(filepath.Join(folder, c.file), input)), 0.0
		for _, task := range p.Schedule.Tasks {
			seconds += task.Work
		}
		if err := p.Validate(); err != nil || len(p.Schedule.Tasks) != c.tasks || len(p.Schedule.Edges) != c.edges || math.Abs(seconds-c.seconds) > 0.001 {
			t.Errorf("%s: %d tasks, %d edges, %v s, error %v", c.file, len(p.Schedule.Tasks), len(p.Schedule.Edges), seconds, err)
		}
	}
	warm := filepath.Join(folder, "go-actiongraph/hello-warm.json")
	_, err := format.ReadFile(warm, format.Input{})
	refused(t, err, warm+": none of the 61 packages was compiled")
}

func BenchmarkReadNinja(b *testing.B) {
	const jobs = 100_000
	var graph, log strings.Builder
	graph.WriteString("digraph ninja {\n\"0xa\" [label=\"app\"]\n\"0xb\" [label=\"link\", shape=ellipse]\n\"0xb\" -> \"0xa\"\n")
	log.WriteString("# ninja log v7\n")
	for i := range jobs {
		fmt.Fprintf(&graph, `"0x5647%[1]d0" -> "0xb" [arrowhead=none]
"0x5647%[1]d0" [label="obj/src/file%[1]d.o"]
"0x5647%[1]d8" -> "0x5647%[1]d0" [label=" cc"]
"0x5647%[1]d8" [label="src/file%[1]d.c"]
`, i)
		fmt.Fprintf(&log, "%d\t%d\t1798898678020765771\tobj/src/file%[1]d.o\te289604f9ecfa3fb\n", i, i+500)
	}
	input := format.Input{Format: "ninja", Times: timesFile(b, log.String())}
	graph.WriteString("}\n")
	for b.Loop() {
		must(read("f", graph.String(), input))
	}
}

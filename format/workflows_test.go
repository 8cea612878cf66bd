package format_test

import (
	"encoding/csv"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

// twoJobs is one workflow in each format. A file of 100 bytes goes from a to b.
var twoJobs = []struct{ name, text string }{
	{"f.json", `{"schemaVersion": "1.5", "workflow": {"specification": {
		"tasks": [{"name": "x", "id": "a", "children": ["b"], "outputFiles": ["f", "g"]}, {"name": "x", "id": "b", "parents": [], "inputFiles": ["f", "f"]}],
		"files": [{"id": "f", "sizeInBytes": 100}, {"id": "g", "sizeInBytes": 7}]},
		"execution": {"makespanInSeconds": 9, "machines": [{"nodeName": "m", "cpu": {"coreCount": 8}}],
		"tasks": [{"id": "b", "runtimeInSeconds": 3}, {"id": "a", "runtimeInSeconds": 2, "coreCount": 4, "memoryInBytes": 1073741824}]}}}`},
	{"f.json", `{"schemaVersion": "1.4", "workflow": {"makespanInSeconds": 9, "machines": [{"nodeName": "m", "cpu": {"count": 8}}], "tasks": [
		{"name": "a", "id": "1", "children": ["b"], "runtimeInSeconds": 2, "cores": 4, "memoryInBytes": 1073741824, "files": [{"name": "f", "link": "output", "sizeInBytes": 100}]},
		{"name": "b", "id": "2", "parents": ["a"], "runtimeInSeconds": 3, "files": [{"name": "f", "link": "input", "sizeInBytes": 5}]}]}}`},
	{"f.xml", `<?xml version="1.0" encoding="ISO-8859-1"?><adag><child ref="b"><parent ref="a"/><parent ref="a"/></child>
		<job id="a" runtime="2"><profile namespace="pegasus" key="cores">4</profile><profile namespace="pegasus" key="memory">1024</profile><uses file="f" link="output" size="100"/></job>
		<job id="b"><profile namespace="pegasus" key="runtime">3</profile><uses name="f" link="input" size="5"/></job></adag>`},
}

func TestWorkflowsFitThePlatform(t *testing.T) {
	native := func(demand, volume string) string {
		return "{tasks: [{name: a, work: 2, demand: {" + demand + "}}, {name: b, work: 3}], edges: [{from: a, to: b, volume: " + volume + "}]}"
	}
	const both = "cores: 4, memory: 1Gi"
	for _, w := range twoJobs {
		p := sameProblem(t, w.name, w.text, format.Input{On: "8"}, native(both, "0"))
		noted(t, p, "shared storage")
		noted(t, p, "one task at a time")
		sameProblem(t, w.name, w.text, format.Input{On: "8", Bandwidth: "1MB/s"}, native(both, "100"))
		sameProblem(t, w.name, w.text, format.Input{On: "1", Capacity: "cores=32,memory=128Gi"}, native(both, "0"))
		noted(t, sameProblem(t, w.name, w.text, format.Input{On: "1", Capacity: "cores=32"}, native("cores: 4", "0")), `no limit on "memory"`)
		rejects(t, w.name, w.text, format.Input{On: "1", Capacity: "cores=32,mem=1Gi"}, `demands "memory", which no processor has`)
		rejects(t, w.name, w.text, format.Input{On: "2", Latency: "1ms"}, "no bandwidth")
	}
	for _, w := range twoJobs[:2] {
		p := sameProblem(t, w.name, w.text, format.Input{}, "{processors: [{name: m, capacity: {cores: 8}}], "+native("cores: 4", "0")[1:])
		same(t, p.Observed.Makespan, 9)
	}
}

func TestWorkflowsCutShortAreRefused(t *testing.T) {
	for _, w := range twoJobs {
		for end := range len(w.text) {
			if _, err := read(w.name, w.text[:end], format.Input{On: "2", Bandwidth: "1"}); err == nil {
				t.Errorf("read %s", w.text[:end])
			}
		}
	}
}

func TestWorkflowFaults(t *testing.T) {
	for _, c := range [][3]string{
		{"f.json", `{"schemaVersion": "1.3", "workflow": {}}`, "migrate"},
		{"f.json", `{"workflow": {"tasks": [{"name": "a", "parents": ["b"]}]}}`, `unknown task "b"`},
		{"f.dax", "<adag><job id='a'/>\n<child ref='b'><parent ref='a'/></child></adag>", `f.dax:2: unknown job "b"`},
		{"f.dax", "<adag><job id='a'></adag>", "not valid XML"},
		{"f.dot", "digraph \"dag\" {\nv0 [shape=point,label=\"\",fixedsize=true,width=0.1];\nv1 [label=\"A\"];\nv0 -> v1;\n}", "WfFormat"},
		{"f.json", `{"nodes": [{"id": 0, "value": {"jobid": 0, "rule": "a"}}, {"id": 1, "value": {"rule": "b"}}], "links": []}`, "--forceall"},
		{"f.rcp", "2 1\n4\n1 1 1 3\n1 1 0", "f.rcp:3: a successor is 3"},
		{"f.sm", strings.Replace(singleMode, "nonrenewable : 0", "nonrenewable : 2", 1), "single-mode"},
	} {
		rejects(t, c[0], c[1], format.Input{On: "2"}, c[2])
	}
}

const singleMode = `****
jobs (incl. supersource/sink ): 2
  - renewable : 1 R
  - nonrenewable : 0 N
  - doubly constrained : 0 D
PRECEDENCE RELATIONS:
jobnr. #modes #successors successors
1 1 1 2
2 1 0
REQUESTS/DURATIONS:
jobnr. mode duration R 1
------
1 1 5 3
2 1 6 0
RESOURCEAVAILABILITIES:
 R 1
 4
`

func TestProjects(t *testing.T) {
	const want = `{processors: [{name: p0, capacity: {R1: 4}}], tasks: [{name: 1, work: 5, demand: {R1: 3}}, {name: 2, work: 6, demand: {R1: 0}}], edges: [{from: 1, to: 2}]}`
	sameProblem(t, "f.sm", singleMode, format.Input{}, want)
	sameProblem(t, "f.rcp", "2 1\n4\n5 3 1 2\n6 0 0\n", format.Input{}, want)
}

const snakemakeDAG = `Building DAG of jobs...
digraph snakemake_dag {
	0[label = "all"]; 1[label = "sort"]; 2[label = "map\nchr: 1"]; 3[label = "sort"]; 4[label = "map\nchr: 12", style="rounded,dashed"];
	1 -> 0 3 -> 0 2 -> 1 4 -> 3
}`

func TestSnakemakeJoinsTimesToJobs(t *testing.T) {
	const plain, extended = "s\th:m:s\tmax_rss\tmean_load\n", "s\tmax_rss\trule_name\tthreads\tresources\n"
	folder := t.TempDir()
	for name, text := range map[string]string{
		"b/map/chr1.tsv": plain + "1.0\t0:00:01\t2\t390\n3.0\t0:00:03\t1\t380\n", "b/map/chr12.tsv": plain + "5.125\t0:00:05\tNA\tNA\n",
		"b/1.txt": extended + "7\t9\tsort\t2\t{'mem_mb': 50}\n", "b/12.txt": extended + "8\t-\tsort\t1\t{}\n", "b/log.txt": "done\n",
		"stats.json": `{"total_runtime": 20, "rules": {"all": {"mean-runtime": 0, "min-runtime": 0, "max-runtime": 0},
			"map": {"mean-runtime": 3.5625, "min-runtime": 2, "max-runtime": 5.125}, "sort": {"mean-runtime": 7.5, "min-runtime": 7, "max-runtime": 8}},
			"files": {"1.bam": {"duration": 2, "resources": {"_cores": 4, "mem_mb": 2.097152}}, "12.bam": {"duration": 5.125},
			"s/1.bam": {"duration": 7, "resources": {"_cores": 2, "mem_mb": 50}}, "s/12.bam": {"duration": 8}}}`,
	} {
		path := filepath.Join(folder, name)
		if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(text), 0o644) != nil {
			t.Fatal("cannot write", path)
		}
	}
	for _, times := range []string{"b", "stats.json"} {
		input := format.Input{Times: filepath.Join(folder, times)}
		p := sameProblem(t, "f.dot", snakemakeDAG, input, `{tasks: [{name: all, work: 0}, {name: sort chr=1, work: 7, demand: {cores: 2, memory: 50M}},
			{name: map chr=1, work: 2, demand: {cores: 4, memory: 2Mi}}, {name: sort chr=12, work: 8}, {name: map chr=12, work: 5.125}], edges: [
			{from: sort chr=1, to: all}, {from: sort chr=12, to: all}, {from: map chr=1, to: sort chr=1}, {from: map chr=12, to: sort chr=12}]}`)
		noted(t, p, "1 job that Snakemake shows as up to date")
		p = must(read("f.dot", strings.Replace(snakemakeDAG, "chr: 12", "chr: X", 1), input))
		same(t, p.Schedule.Tasks[3].Work, 7.5)
		noted(t, p, "2 of 5 jobs the mean time of their rule")
		rejects(t, "f.dot", `digraph snakemake_dag { 0[label="sort"] 1[label="map"] 1 -> 0 }`, input, "--rulegraph")
		rejects(t, "f.dot", `digraph snakemake_dag { 0[label="other"] }`, input, "none of the timings matches")
	}
}

func TestPublicWorkflowsRead(t *testing.T) {
	folder := filepath.Join(dataFolder, "formats")
	expected, err := os.ReadFile(filepath.Join(folder, "expected.csv"))
	if err != nil {
		t.Skip("the public data sets are not beside the repository")
	}
	open := func(name string, input format.Input) *format.Problem {
		p := must(format.ReadFile(filepath.Join(folder, name), input))
		if err := validate(p); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		return p
	}
	for _, row := range must(csv.NewReader(strings.NewReader(string(expected))).ReadAll()) {
		if kind := filepath.Dir(row[0]); kind != "wfformat" && kind != "dax" {
			continue
		}
		p, total := open(row[0], format.Input{On: "4", Bandwidth: "1GB/s"}).Schedule, 0.0
		for _, task := range p.Tasks {
			total += task.Work
		}
		if strconv.Itoa(len(p.Tasks)) != row[1] || strconv.Itoa(len(p.Edges)) != row[2] || math.Abs(total-must(strconv.ParseFloat(row[3], 64))) > 1e-3 {
			t.Errorf("got %d tasks, %d edges and %v s, want %v", len(p.Tasks), len(p.Edges), total, row)
		}
	}
	const negative = "dax/Epigenomics_997.xml.gz"
	if _, err := format.ReadFile(filepath.Join(folder, negative), format.Input{On: "4"}); err == nil || !strings.Contains(err.Error(), "the first of 57") {
		t.Errorf("%s gave %v", negative, err)
	}
	same(t, open(negative, format.Input{On: "4", Negative: "zero"}).Entries(), 997)
	same(t, open("psplib/j12010_1.sm", format.Input{}).Hash(), open("../psplib/j120_10_1.rcp", format.Input{}).Hash())
	for _, graph := range []string{"dag.dot", "dag-after-run.dot", "d3dag.json"} {
		for _, times := range []string{"benchmarks", "stats.json"} {
			p := open("snakemake/"+graph, format.Input{On: "2", Times: filepath.Join(folder, "snakemake", times)}).Schedule
			same(t, [2]int{len(p.Tasks), len(p.Edges)}, [2]int{9, 10})
		}
	}
}

func TestDamagedWorkflowsAreReadOrRefused(t *testing.T) {
	files := append([]struct{ name, text string }{
		{"f.sm", singleMode}, {"f.rcp", "2 1\n4\n5 3 1 2\n6 0 0\n"}, {"f.dot", snakemakeDAG},
		{"f.csv", "id;name;time (min);deps;mem_gb;demands;allowed;x\n1;a;1,5;;2;gpu=1;p0\n2;b;1-0:01:02,5;1;1.024,5;;;a\n3;c;1e3 ;\"a, b\"\n"},
	}, twoJobs...)
	for _, f := range files {
		for at := range len(f.text) {
			for _, damage := range []string{"", "-", ":", ",", "\n", `"`} {
				text := f.text[:at] + damage + f.text[at+1:]
				p, err := read(f.name, text, format.Input{On: "2", Bandwidth: "1"})
				if err == nil {
					err = validate(p)
				}
				if _, ours := errors.AsType[*solve.InputError](err); err != nil && !ours {
					t.Fatalf("%s\ngave %v", text, err)
				}
			}
		}
	}
}

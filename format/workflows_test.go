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

	"golang.org/x/text/encoding/charmap"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// twoJobs is one workflow in each format. A file of 100 bytes goes from a to b.
var twoJobs = []struct{ name, text string }{
	{"f.json", sampleText("wfformat-1.5/run.json")},
	{"f.json", sampleText("wfformat-1.4/run.json")},
	{"f.xml", sampleText("dax/workflow.xml")},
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
		for end := range len(strings.TrimSpace(w.text)) {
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
		{"f.rcp", "# a loop\n2 1\n4\n1 0 1 2\n1 0 1 1", "f.rcp:4: tasks wait for one another"},
		{"f.rcp", "2 1\n4\n1 1 1 3\n1 1 0", "f.rcp:3: a successor is 3"},
		{"f.sm", strings.Replace(sampleText("psplib/project.sm"), "nonrenewable : 0", "nonrenewable : 2", 1), "single-mode"},
	} {
		rejects(t, c[0], c[1], format.Input{On: "2"}, c[2])
	}
}

func TestDAXJobsWaitForTheWritersOfTheirInputs(t *testing.T) {
	const text = `<adag version="3.6">
		<job id="a" runtime="1"><uses name="f" link="output"/><uses name="log" link="output"/></job>
		<job id="b" runtime="1"><uses name="f" link="input"/><uses name="log" link="output"/><uses name="own" link="inout"/></job>
		<job id="c" runtime="1"><uses name="log" link="input"/></job></adag>`
	p := must(read("f.dax", text, format.Input{}))
	same(t, outline(p), "a=1, b=1, c=1, 0>1")
	noted(t, p, "added 1 edge")
	same(t, outline(must(read("f.dax", strings.Replace(text, "3.6", "2.1", 1), format.Input{}))), "a=1, b=1, c=1")
}

func TestVolumesOfFilesThatManyWrite(t *testing.T) {
	const text = `<adag><job id="a"><uses name="f" link="output" size="1"/><uses name="f" link="output" size="1"/></job>
		<job id="b"><uses name="f" link="output" size="2"/><uses name="g" link="output" size="4"/></job>
		<job id="c"><uses name="f" link="input"/><uses name="g" link="input"/></job><job id="d"><uses name="f" link="input"/></job>
		<child ref="c"><parent ref="b"/></child><child ref="d"><parent ref="c"/><parent ref="a"/></child></adag>`
	same(t, must(read("f.dax", text, format.Input{On: "2", Bandwidth: "1"})).Schedule.Edges,
		[]schedule.Edge{{From: 1, To: 2, Volume: 6}, {From: 0, To: 3, Volume: 1}, {From: 2, To: 3}})
}

func TestXMLIsUTF8WhateverItDeclares(t *testing.T) {
	for _, body := range []string{`<adag><job id="Größe" runtime="2"/></adag>`, `<!-- é --><testsuite><testcase name="Größe" time="2"/></testsuite>`} {
		text := `<?xml version="1.0" encoding="ISO-8859-1"?>` + body
		same(t, outline(must(read("f.xml", text, format.Input{}))), "Größe=2")
		rejects(t, "f.xml", must(charmap.ISO8859_1.NewEncoder().String(text)), format.Input{}, "save the file as UTF-8")
	}
}

func TestSnakemakeJoinsTimesToJobs(t *testing.T) {
	snakemakeDAG := sampleText("snakemake/dag.dot")
	quoted := must(read("f.dot", strings.Replace(snakemakeDAG, "chr: 12", `chr: 5" [a] -> b`, 1)+"Done.", format.Input{}))
	same(t, quoted.Schedule.Tasks[3].Name, `sort chr=5" [a] -> b`)
	rejects(t, "f.dot", strings.Replace(snakemakeDAG, "4 -> 3", "4 -> 9", 1), format.Input{}, `f.dot:14: the edge "4 -> 9"`)
	rejects(t, "f.dot", strings.TrimSuffix(snakemakeDAG, "}\n"), format.Input{}, "does not end")
	rejects(t, "f.dot", "digraph snakemake_dag {\n0 [ shape=none, label=<<table border=\"2\">", format.Input{}, "--filegraph")
	for _, times := range []string{"snakemake/benchmarks", "snakemake-d3dag/stats.json"} {
		input := format.Input{Times: filepath.Join(samplesFolder, times)}
		p := sameProblem(t, "f.dot", snakemakeDAG, input, `{tasks: [{name: all, work: 0}, {name: sort chr=1, work: 7, demand: {cores: 2, memory: 50M}},
			{name: map chr=1, work: 2, demand: {cores: 4, memory: 2Mi}}, {name: sort chr=12, work: 8}, {name: map chr=12, work: 5.125}], edges: [
			{from: sort chr=1, to: all}, {from: sort chr=12, to: all}, {from: map chr=1, to: sort chr=1}, {from: map chr=12, to: sort chr=12}]}`)
		noted(t, p, "1 job that Snakemake shows as up to date")
		p = must(read("f.dot", strings.Replace(snakemakeDAG, "chr: 12", "chr: X", 1), input))
		same(t, p.Schedule.Tasks[3].Work, 7.5)
		noted(t, p, "2 of 5 jobs the mean time of their rule")
		rejects(t, "f.dot", "digraph snakemake_dag {\n0[label=\"sort\"]\n1[label=\"map\"]\n1 -> 0\n}", input, "--rulegraph")
		rejects(t, "f.dot", "digraph snakemake_dag {\n0[label=\"other\"]\n}", input, "none of the timings matches")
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
		if err := p.Validate(); err != nil {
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
		{"f.sm", sampleText("psplib/project.sm")}, {"f.rcp", sampleText("psplib-patterson/project.rcp")},
		{"f.dot", sampleText("snakemake/dag.dot")}, {"f.csv", sampleText("csv/tasks.csv")},
	}, twoJobs...)
	for _, f := range files {
		for at := range len(f.text) {
			for _, damage := range []string{"", "-", ":", ",", "\n", `"`} {
				text := f.text[:at] + damage + f.text[at+1:]
				p, err := read(f.name, text, format.Input{On: "2", Bandwidth: "1"})
				if err == nil {
					err = p.Validate()
				}
				if _, ours := errors.AsType[*solve.InputError](err); err != nil && !ours {
					t.Fatalf("%s\ngave %v", text, err)
				}
			}
		}
	}
}

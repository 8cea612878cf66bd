package format_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/schedule"
)

// savedTables all hold the same three tasks.
var savedTables = []string{
	"name,duration,depends on\na,90,\nb c,3600,\nd,6,\"a, b c\"\n",
	"Our \"plan\";;\r\n\r\nTASK;Run time [min];Predecessors\r\na;1,5;-\r\n;;\r\nb c;60;none\r\nd;0,1;a,b c\r\nTotal;61,6;\r\n",
	"sep=|\njob|duration_ms|after\na|90000\nb c|3 600 000\nd|6e3|b c;a;a\n",
	"Step\tTime\tNeeds\na\t0:01:30\t\nb c\t0-01:00:00\t\nd\t00:00:06,0\t\"a\nb c\"\n\t1:01:36\t\n",
	"name,duration,deps\na,1 min 30 secs,\nb c,1 Hour,\nname,duration,deps\nd,6s,a|b c\n",
	"ID,Name,Minutes,Dependencies,Owner\n1,a,1.5,,x\n2,b c,60,,y\n3,d,.1,1 2,z\n",
	"name,duration (mm:ss),depends on 1,depends on 2\na,1:30,,\nb c,60:00,,\nd,0:06,a,b c\n",
	",name,seconds,successors\n,a,90.0,d\n,b c,\"3,600\",d\n,d,6,\n",
	"name,duration,deps\n,[min],-\na,1.5\nb c,60\nd,0.1,a;b c\n",
	"name,seconds,deps,unit\na,90,,s\nb c,3600,,s\nd,6,a;b c,s\n",
	"sep=~\nname~duration~deps\na~90\nb c~3600\nd~6~a,b c\n",
	",id,name,duration,deps,after\n0,1,a,90,,[]\n1,2,b c,3600,,[]\n2,3,d,6,1.0,\"['a', 'b c']\"\n",
	"name,duration,deps\na,90\nb c,3600\nPhase 1 Total,3690\nd,6,a;b c\nИтого:,3696\nAverage,1232\n",
	"| name | durationSeconds | deps |\n|---|--:|:---:|\n| a | 90 | |\n| b c | 3600 | {} |\n| d | 6 | a、b c |\n",
	"name,duration,size,deps\na,0 days 00:01:30,S,[]\nb c,\"0 days, 1:00:00\",M,()\nd,6s,S,\"[\"\"a\"\", \"\"b c\"\"]\"\n",
	"name;duration;deps\na;90,0\nb c;3.600\nd;6;a, b c\n",
}

func TestTaskTablesAsPeopleSaveThem(t *testing.T) {
	const want = `{tasks: [{name: a, work: 90}, {name: b c, work: 3600}, {name: d, work: 6}], edges: [{from: a, to: d}, {from: b c, to: d}]}`
	for _, text := range savedTables {
		sameProblem(t, "f.csv", text, format.Input{}, want)
	}
}

func TestAnAccentMatchesHoweverItIsSaved(t *testing.T) {
	sameProblem(t, "f.csv", "name,duration,deps\ne\u0301,\"1 day, 0:00:01\"\nb,1s,\u00e9", format.Input{},
		"{tasks: [{name: e\u0301, work: 86401}, {name: b, work: 1}], edges: [{from: e\u0301, to: b}]}")
}

func TestHoursAreNotedToBecomeSeconds(t *testing.T) {
	noted(t, must(read("f.csv", "name,duration (h)\na,1", format.Input{})), "are seconds")
}

func TestALastRowThatAddsUpIsNoted(t *testing.T) {
	noted(t, must(read("f.csv", "name,duration\na,1\nb,2\nc,3\nd,4\nall of it,10", format.Input{})), `took "all of it" for a task`)
}

func TestTaskTableDemands(t *testing.T) {
	const text = "name,duration,CPUs,RAM (GiB),GPUs,release,allowed,demands,owner\na,1,4,2,1,3,p1,licence=2,x\ntotal,2,,512mb,,,any,,y\n"
	input := format.Input{On: "2", Capacity: "cores=8,memory=8Gi,gpu=1,licence=2"}
	rejects(t, "f.csv", text, input, `f.csv:3: "total" is not the sum`)
	p := sameProblem(t, "f.csv", strings.Replace(text, "total", "b", 1), input, `{tasks: [
		{name: a, work: 1, release: 3, allowed: [p1], demand: {cores: 4, memory: 2Gi, gpu: 1, licence: 2}}, {name: b, work: 2, demand: {memory: 512M}}]}`)
	noted(t, p, `left out 1 column: "owner"`)
}

var faultyTables = map[string]string{
	"a,b\n1,2":                                      "no row is the header",
	"name,duration":                                 "has no tasks",
	"name,deps\na,":                                 "no column gives the duration",
	"name,duration\na,1:30":                         `f.csv:2: duration "1:30" may be hours and minutes`,
	"name,duration\na,1:75:00":                      "is not a time",
	"name,duration,unit\na,5,m\nb,2,h":              "column 3 holds units",
	"name,duration,\na,5,min\nb,2,":                 "column 3 holds units",
	"name,duration,cores\na,1,5,\nb,2,1":            `f.csv:2: duration "1" may go on in the next cell`,
	"name,duration\na,NaN\nb,2":                     "duration is NaN",
	"name,duration,demands\na,1,cores=1 gpu":        "is not a list of demands",
	"name,duration,demands\na,1,big gpu=1":          "is not a list of demands",
	"n\x00a\x00m\x00e\x00,\x00t\x00i\x00m\x00e\x00": "save the file as UTF-8",
	"name,duration\na,1:2:3:4":                      "is not a time",
	"name,duration\na,\"1,234\"":                    "thousands separator",
	"name;duration\na;1.234":                        "thousands separator",
	"name;duration\na;1,2,3":                        "is not a number",
	"name,duration\na,5\n\nb,2h":                    "f.csv:4: duration \"2h\" stands among times with and without units",
	"name,duration (weeks)\na,5":                    "unit that is not known",
	"name,duration\na,-5\nb,-1":                     "the first of 2",
	"name\tduration\tcores\na\t1.200\t1\nb\t5\t0,5": `f.csv:2: duration "1.200" may have a decimal mark`,
	"name;cores;duration\na;0.5;1,200":              `f.csv:2: duration "1,200" may have a decimal mark`,
	"name,duration\nTotal,3\na,1\nb,2":              "is not the sum",
	"name,duration\na,3\nsum rows,3":                "as long as the row above it",
	"name,duration,CPU hours\na,1,2":                "cores are counted",
	"name,duration,CPU (s)\na,1,2":                  "cores are counted",
	"name,duration,%CPU\na,1,2":                     "cores are counted",
	"name,duration,time\na,1,2":                     "both give the duration",
	"name,duration,preddecessors\na,1,":             `may be meant as "depends on"`,
	"name,duration,Vorgänger\na,1,\nb,1,a":          `"Vorgänger" lists tasks`,
	"name,duration,deps\nab,1,\nb,1,ac":             `f.csv:3: deps: unknown task "ac"; did you mean "ab"?`,
	"name,duration,deps\na,1,\nb,1,\nc,1,a,b":       "quote a cell",
	"name,duration,deps\na,1,b\nb,1,a":              "f.csv:3: tasks wait for one another",
	"name,duration\na,1\na,2":                       "two tasks are named",
	"name,duration\na,1\nSaved on Monday":           "stands alone",
	"name,duration,memory\na,1,4":                   "has no unit",
	"id,name,duration,deps\n1,2,1,\n2,b,1,2":        "name of one task and the id of another",
	"task_id\thash\tname\tduration\n1\tx\ta\t1":     "Nextflow trace",
}

func TestTaskTableFaults(t *testing.T) {
	for text, message := range faultyTables {
		rejects(t, "f.csv", text, format.Input{On: "1", Capacity: "cores=2,memory=1Gi"}, message)
	}
}

func TestWhatAProgramAddsHasNoLine(t *testing.T) {
	table := func() *format.Problem { return must(read("f.csv", "name,duration\na,1", format.Input{On: "1"})) }
	p := table()
	p.Schedule.Tasks = append(p.Schedule.Tasks, schedule.Task{Name: "a"})
	refused(t, p.Validate(), `f.csv: two tasks are named "a"`)
	p = table()
	p.Schedule.Edges = append(p.Schedule.Edges, schedule.Edge{To: 9})
	refused(t, p.Validate(), "f.csv: an edge joins tasks 0 and 9")
}

// FuzzTaskTables starts from far more kinds of table than one sample can show.
func FuzzTaskTables(f *testing.F) {
	for _, text := range slices.AppendSeq(slices.Clone(savedTables), maps.Keys(faultyTables)) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := read("f.csv", text, format.Input{On: "2", Capacity: "cores=2,memory=1Gi,gpu=1"})
		if accepted(t, err) && accepted(t, p.Validate()) {
			survivesWriting(t, p)
		}
	})
}

package traffic

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/placespan/placespan/format/internal/source"
)

// describe returns the count of modules and the edges, or the error.
func describe(text string) string {
	read, f := Read, &source.File{Name: "f", Text: text}
	if strings.HasPrefix(text, "%%") {
		read = ReadMarket
	}
	p, err := read(f, source.Settings{})
	if err == nil {
		err = p.Unusable.Err(f)
	}
	if err != nil {
		return err.Error()
	}
	parts := []string{fmt.Sprint(len(p.Place.Modules), ":")}
	for _, e := range p.Place.Edges {
		parts = append(parts, fmt.Sprintf("%s>%s=%.0f", p.Place.Modules[e.From].Name, p.Place.Modules[e.To].Name, e.Volume))
	}
	return strings.Join(parts, " ")
}

func TestEveryLayoutGivesTheSameTraffic(t *testing.T) {
	const want = "3: 0>1=5000 2>0=7000"
	for _, text := range []string{
		"from,to,bytes\n2,0,7000\n0,1,5000\n",
		"from,to,bytes\n0,1,2000\n2,0,7000\n0,1,3000\n1,1,9\n",
		"Run 5\n\nDst;Src;Messages;Volume (kB)\r\n1;0;9;5\r\n;;;\r\n0;2;9;7,0\r\nTotal;;18;12\r\n",
		"sender\treceiver\tsize\nrank 0\trank 1\t5kB\nRank2\trank_0\t7e3\n",
		"from,to,bytes\n0.0,1.0,5000.0\n2.0,0.0,7000.0\n",
		"0,1,5000\n2,0,7000\n",
		"# src dst bytes\n0 1 5000\n# 1 2 9\n2 0 7000\n",
		"# sent from rank to rank\n0 1 5000\n2 0 7000\n",
		"from,to,sent,received\n0,1,5000,0\n1,0,0,5000\n2,0,7000,0\n",
		"0,5000,0\n0,0,0\n7000,0,0\n",
		"0 5000 0 \n0  0 0 \n7.0e+03 0 0 \n",
		"0,1,2\n0,5000,0\n0,0,0\n7000,0,0\n",
		",0,1,2\n0,0,5000,0\n1,0,0,0\n2,7000,0,0\n",
		"rank,2,0,1\n0,,,5000\n1,-,-,-\n2,,7000,\n",
		"from,to,Traffic (kB/s)\n2,0,7\n0,1,5\nGrand Total,,12\n",
		"from,0,1,2,Grand Total\n0,,5000,,5000\n1,,,,0\n2,7000,,,7000\nGrand Total,7000,5000,0,12000\n",
		"%%MatrixMarket matrix coordinate integer general\n% note\n3 3 2\n1 2 5000\n3 1 7000\n",
		"%%MatrixMarket matrix array real general\n3 3\n0\n0\n7e3\n5000\n0\n0\n0\n0\n0\n",
	} {
		if got := describe(text); got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestTraffic(t *testing.T) {
	for _, c := range [][2]string{
		{"from,to\nweb,db\n", "2: web>db=1"},
		{"web,db,5\ndb,cache,7\n", "3: web>db=5 db>cache=7"},
		{"# A graph\n# FromNodeId\tToNodeId\n0\t1\n1\t2\n", "3: 0>1=1 1>2=1"},
		{"Time,reporter,source_workload,source_workload_namespace,destination_workload,Value #A\n" +
			"1,source,web,x,db,5\n1,destination,web,x,db,4\n1,source,web,y,db,7\n", "3: x/web>db=5 y/web>db=7"},
		{"from,to,size,count\n0,1,8,1000\n", `"size" may be that of one of the "count", or of all`},
		{"from,to,message size,messages\n0,1,8,1000\n", "or of all"},
		{",a,b,c\na,0,1,2\nb,0,3\nc,0\n", "f:3: the row has 2 volumes for 3 columns"},
		{",Web,DB,All\nweb,0,4,4\ndb,0,0,0\nAll,0,4,4\n", "2: Web>DB=4"},
		{"from,to,bytes\n0,3,18446744073709551615\n", "4: 0>3=18446744073709551616"},
		{"0,0,0,0\n0,0,0,0\n0,0,0,1\n0,0,0,0\n", "4: 2>3=1"},
		{"%%MatrixMarket matrix coordinate pattern symmetric\n3 3 1\n2 1\n", "3: 0>1=1 1>0=1"},
		{"%%MatrixMarket matrix array real symmetric\n2 2\n9 4 9\n", "2: 0>1=4 1>0=4"},
		{"from,to,bytes\n1,2,5\n", "ranks count from 0"},
		{"from,to,bytes\n0,999999999999,5\n", "past the limit"},
		{"from,to,bytes\n0,1,5\n1,0,-5\n", "f:3: the volume is -5"},
		{"from,to,bytes\n0,,5\n", "f:2: the row has nothing under to"},
		{"from,to,bytes\n0,1,5\nn/a,1,5\n", `f:3: "n/a" stands among the numbers`},
		{"-,15,0\n15,-,30\n0,30,-\n", "may hold volumes or labels"},
		{"from,to,bytes\n", "no rows"},
		{"from,to,bytes\n0,1,900\n1,0,1.5m\n", `f:3: "1.5m" may be millions or thousandths`},
		{"from,to,latency\n0,1,5\n", "no column is known to hold the traffic"},
		{"i,j,k\n0,1,5\n", "neither an edge list nor a square matrix"},
		{"0,1,5\n1,2,5\n2,0,5\n", "may be a matrix or an edge list"},
		{"0,1,2,3\n1,0,2,3\n", "2 rows and 4 columns"},
		{",a,b\na,0,1\n", `"b" has a column and no row`},
		{",a,b\na,0,1\nc,1,0\n", "f:3: the rows and columns have different labels"},
		{"%%MatrixMarket matrix coordinate complex general\n1 1 0\n", "cannot read traffic under the banner"},
		{"%%MatrixMarket matrix coordinate real general\n2 3 0\n", "2 rows and 3 columns"},
		{"%%MatrixMarket matrix coordinate real general\n2 2 1\n0 1 5\n", "f:3:"},
		{"%%MatrixMarket matrix coordinate real general\n2 2 40000000\n1 2 5\n", "must follow"},
		{"%%MatrixMarket matrix array real general\n5000000 5000000\n1\n", "must follow"},
	} {
		if got := describe(c[0]); !strings.Contains(got, c[1]) {
			t.Errorf("%q: got %s, want %s", c[0], got, c[1])
		}
	}
}

func TestPairsKeepNamesAndRows(t *testing.T) {
	pairs, err := ReadPairs(&source.File{Text: "caller,callee,calls\nweb,db,2\ndb,db,3\nweb,db,4\n"})
	if err != nil || !slices.Equal(pairs.Names, []string{"web", "db"}) || len(pairs.Edges) != 3 {
		t.Errorf("got %+v, %v", pairs, err)
	}
}

func TestOnlyBytesCanBeARate(t *testing.T) {
	for title, want := range map[string]float64{
		"bytes": 2, "Bytes/s": 2, "rate (MiB/s)": 2 << 20, "traffic [kBps]": 2000, "size (kB)": 2000, "size (KiB)": 2048,
		"calls": 0, "traffic (Mb/s)": 0, "rate (Mbit/s)": 0, "traffic (GB/day)": 0,
	} {
		pairs, err := ReadPairs(&source.File{Text: "from,to," + title + "\na,b,2\n"})
		if err != nil || (pairs.NoRate != "") != (want == 0) || want > 0 && pairs.Edges[0].Volume != want {
			t.Errorf("%s: got %+v, %v", title, pairs, err)
		}
	}
}

func TestRowsOfSeveralTimesAreNoRate(t *testing.T) {
	for last, want := range map[string]string{"9:00": "", "9:01": "rows of several times"} {
		if pairs, err := ReadPairs(&source.File{Text: "time,from,to,bytes\n9:00,a,b,2\n" + last + ",a,b,2\n"}); err != nil || pairs.NoRate != want {
			t.Errorf("%s: got %+v, %v", last, pairs, err)
		}
	}
}

func TestTasksAreNotTraffic(t *testing.T) {
	for _, text := range []string{"id,time\n1,5\n2,3\n", "id,time,after\n1,5,\n2,3,1\n", "task,from,to,duration\na,1,2,1\n"} {
		if Matches(&source.File{Text: text}) {
			t.Errorf("%q was taken for traffic", text)
		}
	}
}

// FuzzTables starts from the layouts that the samples lack, and holds that edges join listed names.
func FuzzTables(f *testing.F) {
	f.Add("Time;reporter;src;src namespace;dst;Rate (kB/s);received\n1;source;web;x;db;5,5;1\nTotal;;;;;5\n")
	f.Add("# from to bytes\n0 1 5\n# 1 2 9\n")
	f.Add("web,db,5\ndb,cache,7\n")
	f.Add("0,1,2\n0,5,0\n0,0,0\n7,0,0\n")
	f.Add(",Web,DB,All\nweb,0,4,4\ndb,-,0,0\nAll,0,4,4\n")
	f.Fuzz(func(t *testing.T, text string) {
		pairs, err := ReadPairs(&source.File{Text: text})
		if err != nil {
			return
		}
		for _, e := range pairs.Edges {
			if min(e.From, e.To) < 0 || max(e.From, e.To) >= len(pairs.Names) || !(e.Volume >= 0) {
				t.Fatalf("%+v among %q", e, pairs.Names)
			}
		}
	})
}

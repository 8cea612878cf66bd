package format_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/solve"
)

const (
	junitFolder = samplesFolder + "/tests-junit/"
	goEvents    = samplesFolder + "/tests-go/go-test.json"
)

func TestReportsAreToldByContent(t *testing.T) {
	for _, c := range [][3]string{
		{"f.json", `{"b.py::t": 0, "a.py::t[x]": 2.5}`, "a.py::t[x]=2.5, b.py::t=0.001"},
		{"f.json", sampleText("tests-go/go-test.json"), "shop/a=0.409, shop/b=0.007, shop/c=0.001"},
		{"f.json", `go: downloading
{"Action":"pass","Package":"p","Test":"TestA","Elapsed":3}
{"Action":"output","Package":"p","Output":"ok  \tp\t(cached)\n"}
{"Action":"pass","Package":"p","Elapsed":0}`, "p=3"},
		{"f.xml", `<testsuite><testcase classname="C" name="a" time="1,200.5"/><testcase name="b" time="1"/><testcase name="b" time="2"/></testsuite>`, "C::a=1200, b=3"},
	} {
		same(t, outline(must(read(c[0], c[1], format.Input{}))), c[2])
	}
}

func TestListsTakeTheirTimesFromAnyReport(t *testing.T) {
	durations := timesFile(t, `{"a.py::t": 1, "a.py::u": 2, "b.py::t": 5}`)
	for _, c := range [][3]string{
		{sampleText("tests-junit/pytest.txt"), junitFolder + "junit.xml",
			"tests/test_shop.py::TestCart::test_add[a b]=0.101, tests/test_shop.py::TestCart::test_add[c::d/e.py]=0.101, tests/test_shop.py::test_new=0.101, tests/test_shop.py::test_pay=0.301"},
		{sampleText("tests-go/go-tests.txt"), goEvents, "TestNew=0.102, TestPay=0.301"},
		{"shop/b\nshop/a\n", goEvents, "shop/a=0.409, shop/b=0.007"},
		{"tests.test_shop.TestCart\n", junitFolder, "tests.test_shop.TestCart=0.202"},
		{"./tests/test_shop.py\n", junitFolder, "./tests/test_shop.py=0.503"},
		{"./a.py\n.\\b.py\n", durations, `./a.py=3, .\b.py=5`},
		{"spec/a.rb\n", timesFile(t, `<testsuite><testcase name="x" file="./spec/a.rb" time="3"/></testsuite>`), "spec/a.rb=3"},
		{"tests/test_shop.py\n", junitFolder, "tests/test_shop.py=0.503"},
		{"a.py::t\n\n\x1b[32m1 test collected\x1b[0m in 0.1s\n", durations, "a.py::t=1"},
		{"b.py\r\n\r\na.py\r\nb.py", durations, "a.py=3, b.py=5"},
		{"a.py::u\nnew.py::t\n", durations, "a.py::u=2, new.py::t=2"},
		{"p\n", timesFile(t, `<testsuite><testcase classname="p" name="TestA" time="3"/><testcase classname="p" name="TestA/b" time="2"/></testsuite>`), "p=3"},
		{"a.js\n", timesFile(t, `<testsuite file="a.js"><testcase name="t" time="3"/></testsuite>`), "a.js=3"},
		{"a.py::t[<testsuite>]\n", timesFile(t, `{"a.py::t[<testsuite>]": 4}`), "a.py::t[<testsuite>]=4"},
		{"a\nb\n", "", "a=1, b=1"},
		{"Setting up\nloading... TestA\nBenchmarkTestB\nTestC\nok  \tp\t0.1s\n", "", "TestA=1, TestC=1"},
	} {
		same(t, outline(must(read("f", c[0], format.Input{Format: "tests", Times: c[1]}))), c[2])
	}
}

func TestSumsOfTimingsAreShortDecimals(t *testing.T) {
	p := must(read("f", "a.py", format.Input{Format: "tests", Times: timesFile(t, `{"a.py::t": 0.1, "a.py::u": 0.2}`)}))
	same(t, p.Schedule.Tasks[0].Work, 0.3)
}

func TestRunsOfOneCaseInAFolderCountOnce(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"1.xml": `<testsuite><testcase name="a" time="4"/></testsuite>`, "coverage.xml": "<coverage/>",
		"2.XML": `<testsuite><testcase name="a" time="3"/><testcase name="b" time="1"/></testsuite>`,
	} {
		same(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600), nil)
	}
	same(t, outline(must(format.ReadFile(folder, format.Input{Format: "junit"}))), "a=4, b=1")
}

func TestListsThatLackTestsAreRefused(t *testing.T) {
	for list, want := range map[string]string{
		"a.py::t\n\n1 test collected, 1 error in 0.1s":                    "f:3: pytest met errors while collecting",
		"<Module a.py>\n  <Function t>\n=== 1 test collected in 0.1s ===": "f:3: pytest collected 1 test, and the list names 0",
		"a.py: 3\n":                     "f: pytest counted the tests",
		"no tests collected in 0.1s":    "f: the list has no tests",
		"TestA\nFAIL\tp [build failed]": "f:2: go test says",
	} {
		_, err := read("f", list, format.Input{Format: "tests"})
		refused(t, err, want)
	}
}

func TestBadTimingsAreBlamedOnTheirOwnFile(t *testing.T) {
	for times, want := range map[string]string{
		"{\n\"a::t\": -1}": ":2: a::t is -1",
		"<testsuite>\n<testcase name='t' time='0,5'/></testsuite>": `:2: time "0,5"`,
		"<testsuite>\n<testcase":                                   ":2: this is not valid XML",
		`{"b::t": 1}`:                                              ": none of the timings matches",
		"a::t 1":                                                   ": these are not test timings",
	} {
		path := timesFile(t, times)
		_, err := read("f", "a::t", format.Input{Format: "tests", Times: path})
		refused(t, err, path+want)
	}
}

// Each worker stands for a machine with its own cores, order of tests and path to the timings.
func TestShardsHoldEveryTestOnce(t *testing.T) {
	for seed := range uint64(40) {
		random := rng.New(seed, 0)
		workers := 2 + random.IntN(4)
		tests, timings := make([]string, workers+random.IntN(1+int(seed))), []string{`"t0::t": 1000`}
		for i := range tests {
			if tests[i] = fmt.Sprintf("t%d::t", i); i%5 != 0 {
				timings = append(timings, fmt.Sprintf("%q: %d", tests[i], random.IntN(1+int(seed*seed))))
			}
		}
		var all []string
		for worker := 1; worker <= workers; worker++ {
			slices.Reverse(tests)
			p := must(read("f", strings.Join(tests, "\n"), format.Input{Format: "tests", On: strconv.Itoa(workers), Times: timesFile(t, "{"+strings.Join(timings, ",")+"}")}))
			result := must(p.Solve(context.Background(), solve.Options{Effort: 0.005, Threads: worker}))
			var list strings.Builder
			same(t, must(p.Emitter("shard", format.EmitOptions{Worker: worker}))(&list, result), nil)
			all = append(all, strings.Fields(list.String())...)
		}
		same(t, slices.Sorted(slices.Values(all)), slices.Sorted(slices.Values(tests)))
	}
}

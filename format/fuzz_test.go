package format_test

import (
	"errors"
	"io"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// FuzzFlags puts one text into each flag that is parsed, presets included.
func FuzzFlags(f *testing.F) {
	for _, text := range []string{"8", "ring:8", "torus:2x3x4", "tree:2x3:10,1", "debruijn:5", "cores=4, memory=1Gi", "1GB/s", "1h 30m", "3%", "cores=2..4,8"} {
		f.Add(text)
	}
	const tasks, modules = "tasks: [{name: a, work: 1}]", "modules: [{name: a, replicas: 3}]"
	f.Fuzz(func(t *testing.T, text string) {
		inputs := []format.Input{
			{On: "2", Capacity: text}, {On: "2", Bandwidth: text}, {On: "2", Latency: text}, {On: "2", Size: text}, {On: "2", Balance: text},
		}
		if _, err := platform.Preset(text); accepted(t, err) { // any other text would name a file
			inputs = append(inputs, format.Input{On: text})
		}
		for _, input := range inputs {
			for _, problem := range []string{tasks, modules} {
				if p, err := read("f", problem, input); accepted(t, err) && accepted(t, p.Validate()) {
					survivesWriting(t, p)
				}
			}
		}
		_, _, err := twoTasks.Sizes(text)
		accepted(t, err)
	})
}

// FuzzResults holds that a stored result is refused, or can be checked and written again.
func FuzzResults(f *testing.F) {
	for _, text := range foreignResults {
		f.Add(text)
	}
	f.Add("name,replica,processor\nweb,1,p0\nweb,,p1\ndb,0,p0\n")
	f.Add(`{"format": "placespan/v1", "status": "optimal", "objective": 2, "bound": 2, "seed": 1, "input": {"on": "2"},
		"sweep": {"dimension": "cores", "knee": 1, "points": [{"size": 1, "status": "optimal", "makespan": 2, "bound": null}]},
		"jitter": {"runs": 2}, "stats": {"curve": [{"seconds": 1, "best": 2}]},
		"tasks": [{"name": "=1+1", "processor": "p", "start": 0, "end": "1.5s"}, {"name": "b", "processor": "p", "start": 1.5}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		stored, err := format.ReadResult(strings.NewReader(text), "result")
		if !accepted(t, err) {
			return
		}
		for _, p := range []*format.Problem{twoTasks, twoModules} {
			r, err := stored.Bind(p)
			objective := 0.0
			if err == nil {
				objective, err = p.Check(r)
			}
			if _, invalid := errors.AsType[*solve.InvalidAnswer](err); invalid || !accepted(t, err) {
				continue
			}
			if !(objective >= 0) || math.IsInf(objective, 0) {
				t.Fatalf("a valid answer has the objective %v", objective)
			}
			same(t, format.WriteResult(io.Discard, "json", p, r), nil)
		}
	})
}

// overwriter returns a function that puts text into one file, and returns its path.
func overwriter(t testing.TB) func(text string) string {
	path := saved(t, "file", nil)
	return func(text string) string { return must(path, os.WriteFile(path, []byte(text), 0o600)) }
}

func FuzzRules(f *testing.F) {
	f.Add(`{"format": "placespan-rules/v1", "rules": [  {"if": "#######", "then": "pred_MRT", "strength": 300},  {"if": "0000000", "then": "do_nothing", "strength": 300}]}`)
	save := overwriter(f)
	f.Fuzz(func(t *testing.T, text string) {
		if learned, err := format.ReadRulesFile(save(text)); accepted(t, err) {
			var again strings.Builder
			same(t, format.WriteRules(&again, learned), nil)
			same(t, must(format.ReadRulesFile(save(again.String()))), learned)
		}
	})
}

func FuzzReferences(f *testing.F) {
	f.Add("file,on,best\nset/a.dot,ring:4,12.5\n../a.dot.gz,,3\nb.dot,4,\n")
	f.Add("Best known\r\n\r\nFile;Best\r\nset\\a.dot;1,5\r\n")
	save := overwriter(f)
	f.Fuzz(func(t *testing.T, text string) {
		references, err := format.ReadReferenceFile(save(text))
		if !accepted(t, err) {
			return
		}
		if best, err := references.Best("set/a.dot", "ring:4", true); accepted(t, err) && best != nil && (!(*best >= 0) || math.IsInf(*best, 0)) {
			t.Fatalf("the best is %v", *best)
		}
	})
}

package format_test

import (
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
)

func TestEveryKeyIsWritten(t *testing.T) {
	for _, path := range []string{"testdata/samples/yaml-schedule/schedule.yaml", "testdata/samples/yaml-place/place.yaml"} {
		p := must(format.ReadFile(path, format.Input{}))
		for _, form := range []string{"json", "yaml"} {
			again := must(read("f."+form, string(written(t, form, p)), format.Input{}))
			same(t, again.Schedule, p.Schedule)
			same(t, again.Place, p.Place)
		}
	}
}

var (
	anyName  = rapid.OneOf(rapid.StringN(1, 8, -1), rapid.SampledFrom([]string{"null", "~", "007", "<<", "a: b", "=1+1", "'", `a\`, " x", "#"}))
	anyValue = rapid.OneOf(rapid.Float64Range(0, 1e100), rapid.Float64Range(0, 10))
)

func drawSchedule(t *rapid.T) *schedule.Problem {
	p := &schedule.Problem{}
	for _, name := range rapid.SliceOfNDistinct(anyName, 0, 3, rapid.ID).Draw(t, "processors") {
		p.Platform.Processors = append(p.Platform.Processors, platform.Processor{
			Name: name, Price: anyValue.Draw(t, "price"), Labels: rapid.MapOfN(anyName, anyName, 0, 2).Draw(t, "labels"),
		})
	}
	for i, name := range rapid.SliceOfNDistinct(anyName, 1, 5, rapid.ID).Draw(t, "tasks") {
		p.Tasks = append(p.Tasks, schedule.Task{
			Name: name, Work: anyValue.Draw(t, "work"), Demand: rapid.MapOfN(anyName, anyValue, 0, 2).Draw(t, "demand"),
		})
		p.Edges = append(p.Edges, schedule.Edge{From: i / 2, To: i, Volume: anyValue.Draw(t, "volume")})
	}
	return p
}

func TestAnyNamesAndValuesSurviveWriting(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		p := &format.Problem{Schedule: drawSchedule(r)}
		for _, form := range []string{"json", "yaml"} {
			text := string(written(t, form, p))
			if again, err := read("f."+form, text, format.Input{}); err != nil || again.Hash() != p.Hash() {
				r.Fatalf("%v in\n%s", err, text)
			}
		}
	})
}

func TestDotKeepsTheGraph(t *testing.T) {
	p := &schedule.Problem{
		Tasks: []schedule.Task{{Name: `a "b" c\`, Work: 1e-9}, {Name: "node", Work: 0}},
		Edges: []schedule.Edge{{From: 0, To: 1, Volume: 1e30}},
	}
	same(t, must(read("f.dot", string(written(t, "dot", &format.Problem{Schedule: p})), format.Input{})).Schedule, p)
}

func TestHashNoticesEveryDigit(t *testing.T) {
	for _, path := range []string{"testdata/samples/yaml-schedule/schedule.yaml", "testdata/samples/yaml-place/place.yaml"} {
		p := must(format.ReadFile(path, format.Input{}))
		text := string(written(t, "json", p))
		for at := range len(text) {
			digit, err := strconv.Atoi(text[at : at+1])
			if err != nil {
				continue
			}
			changed, err := read("f", text[:at]+strconv.Itoa((digit+1)%10)+text[at+1:], format.Input{})
			if err == nil && changed.Hash() == p.Hash() {
				t.Errorf("no change after %s", text[:at+1])
			}
		}
	}
}

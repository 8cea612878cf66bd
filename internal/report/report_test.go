package report

import (
	"bytes"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placespan/placespan/compare"
	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/internal/summary"
	"github.com/placespan/placespan/internal/thin"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

var update = flag.Bool("update", false, "rewrite the README's picture")

// markup is a name that would end the page's data and run, if it were not kept as text.
const markup = `</script><img src=x onerror=alert(1)>`

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func read(tb testing.TB, name string) *format.Problem {
	tb.Helper()
	problem, err := format.ReadFile(filepath.Join("../../examples", name), format.Input{})
	must(tb, err)
	return problem
}

// quickly asks for the first good answer.
var quickly = solve.Options{Deadline: time.Unix(1, 0)}

func solved(tb testing.TB, title string, problem *format.Problem, options solve.Options) *Answer {
	tb.Helper()
	result, err := problem.Solve(tb.Context(), options)
	must(tb, err)
	return &Answer{Title: title, Problem: problem, Result: result, Naive: summary.Naive(problem)}
}

func drawn(tb testing.TB, a *Answer, form string) []byte {
	tb.Helper()
	var out bytes.Buffer
	must(tb, a.Write(&out, form))
	return out.Bytes()
}

func randomSchedule(tasks, processors int) *format.Problem {
	r, p := rng.New(1, 1), &schedule.Problem{Platform: platform.Platform{Processors: platform.Numbered(processors)}}
	for i := range tasks {
		p.Tasks = append(p.Tasks, schedule.Task{Name: fmt.Sprint("task-", i), Work: float64(1 + r.IntN(90))})
		for range min(i, 3) {
			p.Edges = append(p.Edges, schedule.Edge{From: r.IntN(i), To: i, Volume: float64(r.IntN(40))})
		}
	}
	return &format.Problem{Schedule: p}
}

// awkward returns a schedule and a placement with the name wherever a name can be.
func awkward(tb testing.TB, name string) []*Answer {
	processors := []platform.Processor{
		{Name: name, Capacity: platform.Resources{name: 1}, Labels: map[string]string{name: name}},
		{Name: "b", Capacity: platform.Resources{name: 1}, Labels: map[string]string{name: name}},
	}
	on := platform.Platform{Processors: processors, Network: platform.Network{Levels: []platform.Level{{Label: name, Distance: 2}}}}
	held, demand := platform.Resources{name: 1}, place.Demand{name: {1}}
	return []*Answer{
		solved(tb, name, &format.Problem{Notes: []string{name}, Schedule: &schedule.Problem{
			Platform: on, Edges: []schedule.Edge{{From: 0, To: 1, Volume: 1}},
			Tasks: []schedule.Task{{Name: name, Work: 9, Demand: held}, {Name: "{{script}}", Demand: held}},
		}}, quickly),
		solved(tb, name, &format.Problem{Place: &place.Problem{
			Platform: on, Edges: []place.Edge{{From: 0, To: 1, Volume: 1}},
			Modules: []place.Module{{Name: name, Demand: demand, Current: []int{0}}, {Name: "b", Demand: demand, Current: []int{0}}},
		}}, quickly),
	}
}

// The picture's title and figures must be true. Which of the optimal schedules it shows may differ.
func TestReadmePictureIsCurrent(t *testing.T) {
	const path = "../../docs/video-pipeline.svg"
	got := drawn(t, solved(t, "video-pipeline.yaml", read(t, "video-pipeline.yaml"), solve.Options{Seed: 1}), "svg")
	if *update {
		must(t, os.WriteFile(path, got, 0o600))
	}
	want, err := os.ReadFile(path)
	heading, _, _ := bytes.Cut(got, []byte(">Naive<"))
	if must(t, err); !bytes.HasPrefix(want, heading) {
		t.Error("the picture is out of date; run go test ./internal/report -run Readme -update")
	}
}

// texts parses a picture, which may hold only shapes and text.
func texts(t *testing.T, picture []byte) (all []string) {
	decoder := xml.NewDecoder(bytes.NewReader(picture))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return all
		}
		must(t, err)
		switch token := token.(type) {
		case xml.CharData:
			all = append(all, string(token))
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "title", "rect", "path", "text"}, token.Name.Local) {
				t.Errorf("the picture has a <%s>", token.Name.Local)
			}
		}
	}
}

func TestNamesStayTextInPictures(t *testing.T) {
	for name, want := range map[string]string{markup: markup, "=1+1": "=1+1", `]]>&"%s`: `]]>&"%s`, "a\x1b[2J": `a\x1b[2J`} {
		for _, answer := range awkward(t, name) {
			if got := texts(t, drawn(t, answer, "svg")); !slices.Contains(got, want) {
				t.Errorf("%q is not among %q", want, got)
			}
		}
	}
}

func TestPicturesAreBounded(t *testing.T) {
	mesh := &place.Problem{Platform: platform.Platform{Processors: platform.Numbered(1000)}}
	for i := range 5000 {
		mesh.Modules = append(mesh.Modules, place.Module{Name: fmt.Sprint("m", i)})
	}
	for _, problem := range []*format.Problem{randomSchedule(20_000, 64), randomSchedule(1000, 500), randomSchedule(maxBars, 8), {Place: mesh}} {
		picture := drawn(t, solved(t, "large", problem, quickly), "svg")
		if len(picture) > 1<<20 || len(texts(t, picture)) < 20 || bytes.Contains(picture, []byte("NaN")) {
			t.Errorf("a picture of %d entries has %d bytes", problem.Entries(), len(picture))
		}
	}
}

func TestUsageAddsUpToTheWork(t *testing.T) {
	for _, tasks := range []int{10, 2000} {
		a, work, area := solved(t, "", randomSchedule(tasks, 4), quickly), 0.0, 0.0
		for _, task := range a.Problem.Schedule.Tasks {
			work += task.Work
		}
		points := usage(a.Problem.Schedule, a.Result.Slots, a.Result.Objective)[0].Points
		for i, point := range points[1:] {
			area += 4 * points[i][1] * (point[0] - points[i][0])
		}
		if math.Abs(area-work) > 1e-9*work || len(points) > maxPeriods+1 {
			t.Errorf("%d points cover %v, want %v", len(points), area, work)
		}
	}
}

func TestTrafficTimesDistanceIsTheCost(t *testing.T) {
	r := rng.New(1, 1)
	for trial := range 40 {
		p := &place.Problem{Balance: new(100.0), Platform: platform.Platform{Processors: platform.Numbered(8), Network: platform.Network{
			Levels:  []platform.Level{{Label: "zone", Distance: 100}, {Label: "rack", Distance: 10}},
			Routing: []platform.Routing{platform.Even, platform.Local}[trial%2],
		}}}
		for k := range 8 {
			p.Platform.Processors[k].Labels = map[string]string{"zone": fmt.Sprint(k % 2), "rack": fmt.Sprint(k / 4)}
		}
		var processors []int
		for m := range 5 {
			p.Modules = append(p.Modules, place.Module{Name: fmt.Sprint(m), Replicas: 1 + r.IntN(5)})
			p.Edges = append(p.Edges, place.Edge{From: m, To: r.IntN(5), Volume: float64(1 + r.IntN(9))})
			for range p.Modules[m].Replicas {
				processors = append(processors, r.IntN(8))
			}
		}
		want, checkErr := place.Check(p, processors)
		placed, err := newPlacement(p, &format.Result{Processors: processors})
		routes, routesErr := p.Platform.Routes()
		must(t, errors.Join(checkErr, err, routesErr))
		got := 0.0
		for i, row := range placed.traffic().Volumes {
			for j, volume := range row {
				got += volume * routes.Between(placed.order[i], placed.order[j]).Distance
			}
		}
		if !(math.Abs(got-want) <= 1e-9*want) {
			t.Errorf("trial %d: the matrix costs %v, want %v", trial, got, want)
		}
	}
}

func TestTrafficOfManyReplicasIsEvenOverBands(t *testing.T) {
	const processors, bands, volume = 500 * matrixRows, matrixRows, matrixRows * matrixRows
	p := &place.Problem{
		Platform: platform.Platform{Processors: platform.Numbered(processors)},
		Modules:  []place.Module{{Name: "a", Replicas: processors}}, Edges: []place.Edge{{Volume: volume}},
	}
	everywhere := make([]int, processors)
	for k := range everywhere {
		everywhere[k] = k
	}
	placed, err := newPlacement(p, &format.Result{Processors: everywhere})
	must(t, err)
	cells := slices.Concat(placed.traffic().Volumes...)
	if len(cells) != bands*bands || slices.Min(cells) < 1-1e-9 || slices.Max(cells) > 1+1e-9 {
		t.Errorf("%d cells hold from %v to %v, want 1 in each", len(cells), slices.Min(cells), slices.Max(cells))
	}
}

func TestChipsTellWhatChanges(t *testing.T) {
	got := newCard("p", []tally{{"stays", 2, 2}, {"new", 0, 1}, {"gone", 3, 0}, {"fewer", 3, 1}})
	want := []chip{{"new", "", arrives}, {"gone", "×3", leaves}, {"fewer", "3 → 1", leaves}, {"stays", "×2", ""}}
	if !slices.Equal(got.Chips, want) || got.Held != "holds 4" {
		t.Errorf("the card is %+v", got)
	}
}

func TestChartsOfManyRunsStaySmall(t *testing.T) {
	const count = 20_000
	sample := compare.Sample{Valid: count, Best: new(1.0)}
	for i := range count {
		sample.Runs = append(sample.Runs, compare.Run{Objective: new(float64(i + 1))})
	}
	problem, p := compare.ProblemReport{Samples: []compare.Sample{sample}}, &page{}
	p.addProblem(&problem)
	box := p.Sections[0].Boxes.Boxes[0]
	steps := profile(&compare.Report{Totals: []compare.Total{{Runs: count}}, Problems: []compare.ProblemReport{problem}}).Series[0].Points
	if len(box.Values) > thin.Most || box.Quartiles[2] != (count+1)/2.0 || len(steps) > thin.Most+2 || steps[len(steps)-2] != [2]float64{count - 1, 1} {
		t.Errorf("the box is %v, and the profile %v", box, steps)
	}
}

func TestProfileNeverCountsInvalidRuns(t *testing.T) {
	runs := []compare.Run{{Objective: new(10.0)}, {Objective: new(12.0)}, {}, {}}
	chart := profile(&compare.Report{
		Totals:   []compare.Total{{Runs: 4}},
		Problems: []compare.ProblemReport{{Samples: []compare.Sample{{Best: new(10.0), Runs: runs}}}},
	})
	if got := fmt.Sprintf("%.2f", chart.Series[0].Points); got != "[[0.00 0.00] [0.00 0.25] [0.20 0.50] [0.21 0.50]]" {
		t.Errorf("the profile is %s", got)
	}
}

func TestNamesCannotEndThePagesData(t *testing.T) {
	for _, answer := range awkward(t, markup) {
		if page := string(drawn(t, answer, "html")); strings.Contains(page, "<img") || strings.Count(page, "</script>") != 2 {
			t.Errorf("a name became markup in\n%s", page)
		}
	}
}

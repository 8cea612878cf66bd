package sizing_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"
	"time"

	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/schedule/sizing"
	"github.com/placespan/placespan/solve"
)

// build compiles six files of a minute each, and then links them in a minute.
func build() *schedule.Problem {
	p := &schedule.Problem{Tasks: []schedule.Task{{Name: "link", Work: 60}}}
	for file := 1; file <= 6; file++ {
		p.Tasks = append(p.Tasks, schedule.Task{Name: fmt.Sprint("compile-", file), Work: 60})
		p.Edges = append(p.Edges, schedule.Edge{From: file, To: 0})
	}
	return p
}

func ExampleSweep() {
	question := sizing.Question{Dimension: sizing.Processors, Sizes: []float64{1, 2, 3, 4, 6, 8}, Price: 3}
	answer, err := sizing.Sweep(context.Background(), build(), question, solve.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, point := range answer.Points {
		fmt.Printf("%v: %v s, %.2f times as fast, costs %.2f\n", point.Size, point.Objective, point.Speedup, point.Cost)
	}
	fmt.Println("more than", answer.Points[answer.Knee].Size, "stop paying")
	// Output:
	// 1: 420 s, 1.00 times as fast, costs 0.35
	// 2: 240 s, 1.75 times as fast, costs 0.40
	// 3: 180 s, 2.33 times as fast, costs 0.45
	// 4: 180 s, 2.33 times as fast, costs 0.60
	// 6: 120 s, 3.50 times as fast, costs 0.60
	// 8: 120 s, 3.50 times as fast, costs 0.80
	// more than 6 stop paying
}

func TestSmallestSizeForADeadline(t *testing.T) {
	wide := build()
	wide.Tasks[0].Demand = platform.Resources{schedule.Cores: 5}
	for _, c := range []struct {
		problem        *schedule.Problem
		dimension      sizing.Dimension
		deadline, want float64
	}{
		{build(), sizing.Processors, 1000, 1}, {build(), sizing.Processors, 180, 3}, {build(), sizing.Processors, 179, 6},
		{build(), sizing.Processors, 119, 0}, {build(), schedule.Cores, 200, 3}, {wide, schedule.Cores, 1000, 5},
	} {
		answer, err := sizing.Sweep(t.Context(), c.problem, sizing.Question{Dimension: c.dimension, Deadline: c.deadline}, solve.Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := 0.0
		if answer.Chosen >= 0 {
			got = answer.Points[answer.Chosen].Size
		}
		if got != c.want || answer.Chosen > 0 && !answer.Misses(answer.Chosen-1) {
			t.Errorf("%v %s meet %v, want %v, proven", got, c.dimension, c.deadline, c.want)
		}
	}
}

func TestCoresArePaidForOnEveryMachine(t *testing.T) {
	for machines, want := range map[int]float64{1: 2 * 240, 3: 6 * 120} {
		p := build()
		p.Platform.Processors = platform.Numbered(machines)
		for k := range machines {
			p.Platform.Processors[k].Capacity = platform.Resources{schedule.Cores: 1}
		}
		question := sizing.Question{Sizes: []float64{2}, Price: 3600}
		if machines > 1 { // on one machine, cores are the usual dimension
			question.Dimension = schedule.Cores
		}
		answer, err := sizing.Sweep(t.Context(), p, question, solve.Options{})
		if err != nil || answer.Dimension != schedule.Cores || answer.Points[0].Cost != want {
			t.Errorf("%d machines: %+v, %v; want a cost of %v", machines, answer, err, want)
		}
	}
}

func TestWhatCannotGrow(t *testing.T) {
	for want, change := range map[string]func(*schedule.Problem){
		"processors differ":    func(p *schedule.Problem) { p.Platform.Processors[1].Speed = 2 },
		"names its processors": func(p *schedule.Problem) { p.Tasks[2].Allowed = []int{0} },
		"no single size":       func(p *schedule.Problem) { p.Platform.Network.Topology = "mesh:2x2" },
		"does not say where":   func(p *schedule.Problem) { p.Platform.Network.Links = []platform.Link{} },
	} {
		p := build()
		p.Platform.Processors = platform.Numbered(4)
		change(p)
		if _, err := sizing.Processors.Resize(p, 5); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}

func TestSweepThatIsCutShortProvesNothing(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for ctx, cutoff := range map[context.Context]time.Time{cancelled: {}, t.Context(): time.Unix(1, 0)} {
		for _, sizes := range [][]float64{nil, {1, 6}} {
			question := sizing.Question{Dimension: sizing.Processors, Sizes: sizes, Deadline: 120, Cutoff: cutoff}
			answer, err := sizing.Sweep(ctx, build(), question, solve.Options{})
			if err != nil || len(answer.Points) != 1 || !answer.Unfinished || answer.Hopeless {
				t.Errorf("%+v, %v", answer, err)
			}
		}
	}
}

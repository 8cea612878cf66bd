package place_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"strconv"

	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

func ExampleSolve() {
	node := func(name, zone string) platform.Processor {
		return platform.Processor{Name: name, Capacity: platform.Resources{"cores": 4}, Labels: map[string]string{"zone": zone}}
	}
	problem := &place.Problem{
		Platform: platform.Platform{
			Processors: []platform.Processor{node("a1", "a"), node("a2", "a"), node("b1", "b")},
			Network:    platform.Network{Levels: []platform.Level{{Label: "zone", Distance: 10}}},
		},
		Modules: []place.Module{
			{Name: "web", Demand: place.Demand{"cores": {2}}},
			{Name: "cache", Demand: place.Demand{"cores": {2}}},
			{Name: "db", Demand: place.Demand{"cores": {3}}, Allowed: []int{0}},
			{Name: "backup", Demand: place.Demand{"cores": {1}}},
		},
		Edges: []place.Edge{{From: 0, To: 1, Volume: 50}, {From: 0, To: 2, Volume: 20}, {From: 2, To: 3, Volume: 1}},
		Rules: []place.Rule{{Apart: []int{2, 3}, Label: "zone"}},
	}
	result, err := place.Solve(context.Background(), problem, solve.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Objective)
	for i, k := range result.Processors {
		fmt.Println(problem.Modules[i].Name, "on", problem.Platform.Processors[k].Name)
	}
	// Output:
	// optimal 30
	// web on a2
	// cache on a2
	// db on a1
	// backup on b1
}

// ring returns ranks that each send to the next, on processors joined as a ring.
func ring(ranks int) *place.Problem {
	on, err := platform.Preset("ring:8")
	if err != nil {
		log.Fatal(err)
	}
	problem := &place.Problem{Platform: on}
	for i := range ranks {
		problem.Modules = append(problem.Modules, place.Module{Name: strconv.Itoa(i)})
		problem.Edges = append(problem.Edges, place.Edge{From: i, To: (i + 1) % ranks, Volume: 1})
	}
	return problem
}

func ExampleSolve_progress() {
	best := math.Inf(1)
	follow := func(progress solve.Progress) { best = progress.Best }
	result, err := place.Solve(context.Background(), ring(24), solve.Options{Effort: 0.1, Progress: follow})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(best, result.Objective)
	// Output: 8 8
}

// Cancelling ends the search, and keeps the best placement that it has seen.
func ExampleSolve_cancel() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	stopWhenGoodEnough := func(progress solve.Progress) {
		if progress.Best <= 20 {
			cancel()
		}
	}
	result, err := place.Solve(ctx, ring(400), solve.Options{Progress: stopWhenGoodEnough})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(result.Status, result.StoppedBy, result.Objective <= 20)
	// Output: feasible interrupt true
}

func ExampleCheck() {
	problem := ring(8)
	fmt.Println(place.Check(problem, []int{0, 1, 2, 3, 4, 5, 7, 6}))
	_, err := place.Check(problem, []int{0, 0, 2, 3, 4, 5, 6, 7})
	fmt.Println(err)
	// Output:
	// 10 <nil>
	// processor "p0" holds 2 of "modules", over its limit of 1
}

// A start that is valid is never lost, however small the budget.
func ExampleSolveFrom() {
	problem := ring(24)
	start, naiveCost := place.Naive(problem)
	result, err := place.SolveFrom(context.Background(), problem, start, solve.Options{Algorithm: "random", Evaluations: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(naiveCost, result.Objective)
	// Output: 8 8
}

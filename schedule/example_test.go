package schedule_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

func pipeline() *schedule.Problem {
	return &schedule.Problem{
		Platform: platform.Platform{Processors: []platform.Processor{{Name: "laptop"}, {Name: "server", Speed: 4}}},
		Tasks: []schedule.Task{
			{Name: "record", Work: 2, Allowed: []int{0}},
			{Name: "transcribe", Work: 24},
			{Name: "thumbnail", Work: 7},
			{Name: "publish", Work: 4},
		},
		Edges: []schedule.Edge{{From: 0, To: 1, Volume: 3}, {From: 0, To: 2, Volume: 3}, {From: 1, To: 3, Volume: 1}, {From: 2, To: 3, Volume: 1}},
	}
}

func ExampleSolve() {
	problem := pipeline()
	result, err := schedule.Solve(context.Background(), problem, solve.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Objective)
	for v, slot := range result.Slots {
		fmt.Println(problem.Tasks[v].Name, problem.Platform.Processors[slot.Processor].Name, slot.Start, slot.End)
	}
	// Output:
	// optimal 12
	// record laptop 0 2
	// transcribe server 5 11
	// thumbnail laptop 2 9
	// publish server 11 12
}

// Follow the search, and stop it as soon as the answer is good enough.
func ExampleSolve_progress() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	result, err := schedule.Solve(ctx, pipeline(), solve.Options{
		Deadline: time.Now().Add(time.Minute),
		Progress: func(progress solve.Progress) {
			if progress.Best <= 15 {
				cancel()
			}
		},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(result.Objective <= 15)
	// Output: true
}

func ExampleCheck() {
	_, err := schedule.Check(pipeline(), []schedule.Slot{
		{Processor: 0, Start: 0, End: 2},
		{Processor: 1, Start: 2, End: 8},
		{Processor: 0, Start: 2, End: 9},
		{Processor: 1, Start: 10, End: 11},
	})
	fmt.Println(err)
	// Output: task "transcribe" starts at 2, but must wait for "record" until 5
}

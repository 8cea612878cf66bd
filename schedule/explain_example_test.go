package schedule_test

import (
	"fmt"
	"log"

	"github.com/placespan/placespan/schedule"
)

// onServer runs all of the pipeline on the server but the recording.
var onServer = []schedule.Slot{
	{Processor: 0, Start: 0, End: 2},
	{Processor: 1, Start: 5, End: 11},
	{Processor: 1, Start: 11, End: 12.75},
	{Processor: 1, Start: 12.75, End: 13.75},
}

func ExampleExplain() {
	problem := pipeline()
	e, err := schedule.Explain(problem, onServer)
	if err != nil {
		log.Fatal(err)
	}
	for _, link := range e.Chain {
		fmt.Println(problem.Tasks[link.Task].Name, link.Kind, link.Length())
	}
	fmt.Println("speeding up", problem.Tasks[e.Speedups[0].Task].Name, "saves up to", e.Speedups[0].Gain)
	// Output:
	// record work 2
	// thumbnail transfer 3
	// thumbnail wait 6
	// thumbnail work 1.75
	// publish work 1
	// speeding up transcribe saves up to 6
}

func ExampleExplainTask() {
	const thumbnail = 2
	problem := pipeline()
	e, err := schedule.ExplainTask(problem, onServer, thumbnail)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("slack", e.Slack)
	for _, a := range e.Alternatives {
		fmt.Println("on", problem.Platform.Processors[a.Processor].Name, a.Change)
	}
	// Output:
	// slack 0
	// on laptop -1.75
}

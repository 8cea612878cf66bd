package format_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/solve"
)

func Example() {
	const pipeline = `
tasks:
  - {name: fetch, work: 1m30s}
  - {name: train, time: {p1: 2h}}
edges:
  - {from: fetch, to: train, volume: 1.5GB}
`
	problem, err := format.Read(strings.NewReader(pipeline), "pipeline.yaml", format.Input{On: "2"})
	if err != nil {
		log.Fatal(err)
	}
	if err := format.WriteProblem(os.Stdout, "json", problem); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {
	//   "processors": [
	//     {"name": "p0"},
	//     {"name": "p1"}
	//   ],
	//   "tasks": [
	//     {"name": "fetch", "work": 90},
	//     {"name": "train", "time": {"p1": 7200}}
	//   ],
	//   "edges": [
	//     {"from": "fetch", "to": "train", "volume": 1500000000}
	//   ]
	// }
}

func ExampleRead_fault() {
	_, err := format.Read(strings.NewReader("tasks:\n  - {name: fetch, wok: 4}\n"), "pipeline.yaml", format.Input{})
	fmt.Println(err)
	// Output: pipeline.yaml:2: unknown key "wok" in a task; did you mean "work"?
}

func ExampleProblem_Emitter() {
	const graph = "digraph { fetch -> build -> test; build [Weight=5] }"
	problem, err := format.Read(strings.NewReader(graph), "jobs.dot", format.Input{On: "2"})
	if err != nil {
		log.Fatal(err)
	}
	emit, err := problem.Emitter("order", format.EmitOptions{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := problem.Solve(context.Background(), solve.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	if err := emit(os.Stdout, result); err != nil {
		log.Fatal(err)
	}
	// Output:
	// priority,name,processor,start
	// 3,fetch,p0,0
	// 2,build,p0,1
	// 1,test,p0,6
}

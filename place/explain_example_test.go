package place_test

import (
	"fmt"
	"log"

	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
)

func threeServices() *place.Problem {
	return &place.Problem{
		Platform: platform.Platform{Processors: []platform.Processor{
			{Name: "big", Capacity: platform.Resources{"cores": 4}, Price: 8},
			{Name: "small", Capacity: platform.Resources{"cores": 2}, Price: 3},
		}},
		Modules: []place.Module{
			{Name: "web", Demand: place.Demand{"cores": {1.5}}},
			{Name: "db", Demand: place.Demand{"cores": {2}}},
			{Name: "mail", Demand: place.Demand{"cores": {1}}},
		},
		Edges: []place.Edge{{From: 0, To: 1, Volume: 20}, {From: 0, To: 2, Volume: 1}},
	}
}

func ExampleExplain() {
	e, err := place.Explain(threeServices(), []int{1, 0, 0})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v = %+v\n%+v\n%+v\n", e.Cost, e.Parts, e.Edges[0], e.Processors[0])
	// Output:
	// 32 = {Modules:0 Edges:21 Moves:0 Prices:11}
	// {Edge:0 Cost:20}
	// {Processor:0 Load:{Resource:cores Used:3 Capacity:4}}
}

func ExampleExplainModule() {
	const web = 0
	problem := threeServices()
	e, err := place.ExplainModule(problem, []int{1, 0, 0}, web)
	if err != nil {
		log.Fatal(err)
	}
	onBig := e.Alternatives[0]
	fmt.Println(onBig.Obstacles[0].Message, "by", onBig.Obstacles[0].Excess)
	fmt.Println("a swap with", problem.Modules[onBig.Swap.Module].Name, "changes the cost by", onBig.Swap.Change)
	// Output:
	// processor "big" holds 4.5 of "cores", over its limit of 4 by 0.5
	// a swap with mail changes the cost by -20
}

func ExampleMoves() {
	const big, small = 0, 1
	problem := threeServices()
	for i, k := range []int{small, big, big} {
		problem.Modules[i].Current = []int{k}
	}
	plan, err := place.Moves(problem, []int{big, big, small})
	if err != nil {
		log.Fatal(err)
	}
	for _, move := range plan.Moves {
		fmt.Println(move.Action, problem.Modules[move.Module].Name)
	}
	// Output:
	// pause mail
	// move web
	// resume mail
}

func ExampleLoads() {
	fmt.Printf("%+v\n", place.Loads(threeServices(), []int{0, 0, 1}))
	// Output: [[{Resource:cores Used:3.5 Capacity:4}] [{Resource:cores Used:1 Capacity:2}]]
}

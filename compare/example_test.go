package compare_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/placespan/placespan/compare"
	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// A method of your own stands beside placespan's, and its answers are checked.
func Example() {
	problem, err := format.ReadFile("../examples/release.dot", format.Input{On: "3"})
	if err != nil {
		log.Fatal(err)
	}
	naive := func(_ context.Context, p *format.Problem, _ solve.Options) (*format.Result, error) {
		slots, _ := schedule.Naive(p.Schedule)
		return &format.Result{Slots: slots}, nil
	}
	folder, err := os.MkdirTemp("", "runs")
	if err != nil {
		log.Fatal(err)
	}
	plan, err := compare.New(compare.Comparison{
		Problems: []compare.Problem{{Name: "release", Problem: problem}},
		Methods:  []compare.Method{{Algorithm: "naive", Solve: naive}, {Algorithm: "auto"}},
		Runs:     5,
	}, compare.Store(folder))
	if err != nil {
		log.Fatal(err)
	}
	if err := plan.Run(context.Background(), compare.RunOptions{}); err != nil {
		log.Fatal(err)
	}
	report, err := plan.Report()
	if err != nil {
		log.Fatal(err)
	}
	auto := report.Problems[0].Samples[1]
	fmt.Printf("%s: %d valid runs, %s than %s\n", auto.Method, auto.Valid, auto.Verdict, report.Baseline)
	if err := os.RemoveAll(folder); err != nil {
		log.Fatal(err)
	}
	// Output: auto: 5 valid runs, better than naive
}

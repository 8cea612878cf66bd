package schedule

import (
	"github.com/placespan/placespan/internal/method"
	"github.com/placespan/placespan/schedule/internal/auto"
	"github.com/placespan/placespan/schedule/internal/baseline"
	"github.com/placespan/placespan/schedule/internal/classifier"
	"github.com/placespan/placespan/schedule/internal/genetic"
	"github.com/placespan/placespan/schedule/internal/search"
	"github.com/placespan/placespan/solve"
)

// Classifier names the learning classifier system, which [Learn] runs.
const Classifier = "classifier"

var methods = method.Table[search.Method]{
	{Name: solve.Auto, Configure: method.Fixed[search.Method](auto.Solve),
		About: "the best we have: a portfolio of searches, with a proof where it can"},
	{Name: "exact", Configure: method.Fixed[search.Method](auto.Exact),
		About: "the branch and bound of auto, alone, for up to 64 tasks"},
	{Name: Classifier, Budget: solve.SpendsEvaluations, Configure: classifier.Configure,
		About: "agents move tasks by rules that a learning classifier system rewards"},
	{Name: "island", Budget: solve.SpendsEvaluations, Configure: genetic.ConfigureIsland,
		About: "a genetic algorithm on populations that exchange migrants"},
	{Name: "diffusion", Budget: solve.SpendsEvaluations, Configure: genetic.ConfigureDiffusion,
		About: "a genetic algorithm on a torus of neighbours"},
	heuristic("heft", baseline.HEFT, "by upward rank, each task where it finishes first"),
	heuristic("cpop", baseline.CPOP, "like heft, with a critical path kept on one processor"),
	heuristic("peft", baseline.PEFT, "like heft, with an optimistic look at the rest of the graph"),
	heuristic("etf", baseline.ETF, "the ready task that can start first"),
	heuristic("dls", baseline.DLS, "the task and processor with the highest dynamic level"),
	heuristic("minmin", baseline.MinMin, "the ready task that can finish first"),
	heuristic("maxmin", baseline.MaxMin, "the ready task whose earliest finish is the latest"),
	heuristic("mct", baseline.MCT, "in file order, each task where it finishes first"),
	heuristic("olb", baseline.OLB, "in file order, each task on the processor that is free first"),
	{Name: "random", Budget: solve.SpendsEvaluations, Configure: method.Fixed[search.Method](baseline.Random),
		About: "the best of many random orders and allocations"},
}

func heuristic(name string, h baseline.Heuristic, about string) method.Method[search.Method] {
	return method.Method[search.Method]{Name: name, About: about, Budget: solve.SpendsNothing, Configure: method.Fixed[search.Method](h.Solve)}
}

// Algorithms describes the methods that [solve.Options] can name, the default first.
func Algorithms() []solve.Algorithm { return methods.Describe() }

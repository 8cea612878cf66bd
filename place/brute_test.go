package place

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

var tinyProblems = flag.Uint64("problems", 800, "how many tiny problems every method solves against brute force")

// bruteForce returns the least cost that Check accepts, or +Inf.
func bruteForce(in *instance) float64 {
	best, placement := math.Inf(1), make([]int, in.replicas())
	for {
		if cost, err := in.check(placement); err == nil {
			best = min(best, cost)
		}
		unit := slices.IndexFunc(placement, func(k int) bool { return k < in.processors()-1 })
		if unit < 0 {
			return best
		}
		clear(placement[:unit])
		placement[unit]++
	}
}

// stretched multiplies some of a problem's numbers by a factor, so that no grid of ticks holds them all.
func stretched(p *Problem, factor float64, random *rng.Rand) *Problem {
	var costs, volumes, distances, amounts []*float64
	add := func(kind *[]*float64, rows ...[]float64) {
		for _, row := range rows {
			for i := range row {
				*kind = append(*kind, &row[i])
			}
		}
	}
	network := &p.Platform.Network
	add(&distances, network.Distance...)
	add(&volumes, network.Capacity...)
	for i := range network.Levels {
		distances = append(distances, &network.Levels[i].Distance)
	}
	for i := range p.Modules {
		costs = append(costs, &p.Modules[i].MoveCost)
		add(&costs, p.Modules[i].Cost)
		add(&amounts, p.Modules[i].Demand["r0"])
	}
	for i := range p.Edges {
		volumes = append(volumes, &p.Edges[i].Volume)
		add(&costs, p.Edges[i].Cost...)
	}
	for k := range p.Platform.Processors {
		processor := &p.Platform.Processors[k]
		costs = append(costs, &processor.Price)
		if _, listed := processor.Capacity["r0"]; listed && random.Chance(0.5) {
			processor.Capacity["r0"] *= factor
		}
	}
	for _, kind := range [][]*float64{costs, volumes, distances, amounts} {
		chance := []float64{0, 0.1, 0.5}[random.IntN(3)]
		for _, value := range kind {
			if random.Chance(chance) {
				*value *= factor
			}
		}
	}
	return p
}

// varied adds what [randomProblem] leaves out: the other presets, links in a cycle, processors
// that lack a capacity or a label, rules over a second label, and other balances.
func varied(p *Problem, random *rng.Rand) *Problem {
	network, count := &p.Platform.Network, len(p.Platform.Processors)
	if presets := []string{"hypercube", "mesh:2x2", "torus:1x4", "mesh:4", "tree:2x2:7,2", "tree:2x2:1,3"}; count == 4 && network.Topology != "" {
		network.Topology = presets[random.IntN(len(presets))]
	}
	if len(network.Links) == 2 && count == 3 {
		network.Links = append(network.Links, platform.Link{Between: [2]int{1 - network.Links[1].Between[0], 2}, Bandwidth: 0.25})
	}
	if network.Distance == nil && random.Chance(0.3) {
		network.Bandwidth, network.Latency = 0.3, 1
	}
	if count > 1 {
		processor := &p.Platform.Processors[count-1]
		switch random.IntN(6) {
		case 0:
			processor.Capacity = nil
		case 1:
			delete(processor.Capacity, "r1")
		case 2:
			delete(processor.Labels, "zone")
		}
	}
	if len(p.Rules) > 0 && p.Rules[0].MaxMoves == nil && random.Chance(0.3) {
		p.Rules[0].Label = "rack"
	}
	if module := &p.Modules[0]; module.Spread != nil && random.Chance(0.5) {
		module.Spread = append(module.Spread, Spread{Label: "rack", Skew: 1})
	}
	if p.Balance != nil {
		*p.Balance = []float64{0, 0.1, 1}[random.IntN(3)]
	}
	return p
}

func tinyProblem(seed uint64) *Problem {
	p, random := randomProblem(seed, 5, 4), rng.New(seed, 3)
	if random.Chance(0.5) {
		varied(p, &random)
	}
	if seed%2 == 1 {
		stretched(p, []float64{1e-20, 1e-9, 1e9, 1e15, 1e30}[random.IntN(5)], &random)
	}
	if seed%5 == 0 {
		twinned(p, &random)
	}
	return p
}

// everyMethod lists each method with its usual budget, and the two that prove with little and with none.
func everyMethod() (all []solve.Options) {
	for _, algorithm := range Algorithms() {
		all = append(all, solve.Options{Algorithm: algorithm.Name, Effort: 0.002})
	}
	return append(all, solve.Options{}, solve.Options{Algorithm: "exact"}, solve.Options{Deadline: time.Now()},
		solve.Options{Algorithm: "ga", Params: asPrinted, Evaluations: 50}, solve.Options{Algorithm: "qlearning", Params: asPrinted, Evaluations: 50})
}

func TestEveryMethodAgreesWithBruteForce(t *testing.T) {
	statuses, unproven := map[solve.Status]int{}, uint64(0)
	for seed := range *tinyProblems {
		p, random := tinyProblem(seed), rng.New(seed, 4)
		best, start := bruteForce(mustInstance(t, p)), make([]int, p.replicas())
		for unit := range start {
			start[unit] = random.IntN(len(p.Platform.Processors))
		}
		if naive, _ := Naive(p); naive != nil {
			judgeAccounts(t, p, naive, best)
		}
		for _, options := range everyMethod() {
			for _, start := range [][]int{nil, start} {
				options.Seed = seed
				result, err := SolveFrom(t.Context(), p, start, options)
				if err == nil {
					statuses[result.Status]++
					err = judgeResult(p, start, result, best, options.Effort == 0 && options.Evaluations == 0 && options.Deadline.IsZero())
				}
				if errors.Is(err, errNoProof) && unproven < *tinyProblems/2000 { // numbers 1e30 apart can defeat every grid
					unproven, err = unproven+1, nil
				}
				if err == nil && result.Status.Answered() && options.Algorithm == "random" {
					judgeAccounts(t, p, result.Processors, best)
				}
				if err != nil {
					t.Errorf("seed %d, %s at effort %v from %v: %v; the best is %v, and the result %+v", seed, cmp.Or(options.Algorithm, solve.Auto), options.Effort, start, err, best, result)
				}
			}
		}
	}
	t.Logf("%d problems: %v; %d proofs missed", *tinyProblems, statuses, unproven)
	if len(statuses) < 4 {
		t.Errorf("the problems are too alike: %v", statuses)
	}
}

// The first answer costs 5e31, which leaves the ticks as coarse as they were. The second makes them fine enough.
func TestTicksAreSharpenedAgainUnderAFarCheaperAnswer(t *testing.T) {
	if result := mustSolve(t, tinyProblem(1235), solve.Options{Seed: 1235}); result.Status != solve.Optimal || result.Objective != 0 {
		t.Errorf("got %+v", result)
	}
}

var errNoProof = errors.New("no proof")

func judgeResult(p *Problem, start []int, result *Result, best float64, mustProve bool) error {
	cost, invalid := Check(p, result.Processors)
	startCost, invalidStart := Check(p, start)
	switch answered := result.Status.Answered(); {
	case answered && (invalid != nil || cost != result.Objective):
		return fmt.Errorf("Check gives %v: %w", cost, invalid)
	case !answered && (result.Processors != nil || result.Reason == "" || !(result.Penalized < math.MaxFloat64)):
		return errors.New("a placement, or no sound reason")
	case !(result.Bound <= best*(1+solve.Tolerance)):
		return errors.New("a false bound") // and so a false proof of either kind
	case invalidStart == nil && result.Objective > startCost*(1+sameCost):
		return errors.New("the start is lost")
	case mustProve && result.StoppedBy != solve.StoppedByProof:
		return errNoProof
	}
	return nil
}

// judgeAccounts holds what is said of a valid placement against Check and the best cost.
func judgeAccounts(t *testing.T, p *Problem, placement []int, best float64) {
	t.Helper()
	cost, invalid := Check(p, placement)
	e, err := Explain(p, placement)
	if invalid != nil || err != nil || cost < best || !near(e.Parts.Modules+e.Parts.Edges+e.Parts.Moves+e.Parts.Prices, cost, 1e-12) {
		t.Fatalf("%v costs %v (%v) and is explained as %+v (%v); the best is %v", placement, cost, invalid, e, err, best)
	}
	replay(t, p, placement)
	module, err := ExplainModule(p, placement, 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, a := range module.Alternatives {
		moved := slices.Clone(placement)
		moved[a.Replica] = a.Processor
		if after, err := Check(p, moved); (err == nil) != (a.Obstacles == nil) || err == nil && math.Abs(after-cost-a.Change) > 1e-12*max(after, cost) {
			t.Fatalf("%+v leads from %v to %v (%v)", a, cost, after, err)
		}
	}
}

package place

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placespan/placespan/internal/method"
	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/place/internal/genetic"
	"github.com/placespan/placespan/place/internal/model"
	"github.com/placespan/placespan/place/internal/qlearning"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

var asPrinted = map[string]string{"variant": "paper"}

var simpleMethods = []solve.Options{
	{Algorithm: "ga"}, {Algorithm: "qlearning"}, {Algorithm: "random"}, {Algorithm: "greedy"},
	{Algorithm: "ga", Params: asPrinted}, {Algorithm: "qlearning", Params: asPrinted},
}

// byHand is small enough to work the paper's equations out for the placement 0, 1, 1.
// That costs 2 + 1 + 5 + 7 + 3, and is 2 over p1's memory and 1 over the link from p0.
func byHand() *Problem {
	module := func(name string, memory, compute float64, cost ...float64) Module {
		return Module{Name: name, Demand: Demand{"memory": {memory}, "compute": {compute}}, Cost: cost}
	}
	return &Problem{
		Platform: platform.Platform{
			Processors: []platform.Processor{
				{Name: "p0", Capacity: platform.Resources{"memory": 10, "compute": 8}},
				{Name: "p1", Capacity: platform.Resources{"memory": 6, "compute": 9}},
			},
			Network: platform.Network{Capacity: [][]float64{{50, 2}, {5, 50}}},
		},
		Modules: []Module{module("a", 4, 3, 2, 6), module("b", 5, 2, 4, 1), module("c", 3, 7, 3, 5)},
		Edges: []Edge{
			{From: 0, To: 1, Volume: 3, Cost: [][]float64{{1, 7}, {9, 2}}},
			{From: 2, To: 1, Volume: 1, Cost: [][]float64{{4, 8}, {6, 3}}},
		},
	}
}

func configured[M any](t testing.TB, read func(*method.Params) M, params map[string]string) M {
	t.Helper()
	m, err := method.Table[M]{{Name: solve.Auto, Configure: read}}.Choose(solve.Options{Params: params})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func endlessSearch(t testing.TB, p *Problem) *search {
	return newSearch(mustInstance(t, p), portfolio.Begin(t.Context(), solve.Options{}, math.MaxInt64), nil)
}

func TestFitnessAsWorkedOutByHand(t *testing.T) {
	for variant, want := range map[string][2]float64{
		"paper":   {18 + 3, (6 + 4 + 5 + 9 + 8) + (12 + 12 + 4)},
		"default": {18 + 9*3, 0},
	} {
		s := endlessSearch(t, byHand())
		settings, weights := configured(t, readGenetic, map[string]string{"variant": variant}).scaled(s)
		scorer := s.newSeries(weights, nil)
		scorer.Assign([]int32{0, 1, 1})
		if got := [2]float64{scorer.Score(), settings.K}; got != want {
			t.Errorf("%s: score and K are %v, want %v", variant, got, want)
		}
	}
}

func TestRewardTermsAsWorkedOutByHand(t *testing.T) {
	r := configured(t, readLearning, asPrinted).reward(endlessSearch(t, byHand()))
	billed := model.NewScorer(r.Billed)
	billed.Assign([]int32{0, 1, 1})
	flows := [][]qlearning.Flow{nil, {{Module: 0, Volume: 3}}, {{Module: 1, Volume: 1}}}
	// The links' diagonal is left out, and so is the cost of the edge from c back to b.
	if r.Room != 33+7 || !slices.Equal(r.Demand, []float64{7, 7, 7, 7, 10, 10}) || !reflect.DeepEqual(r.Flows, flows) || billed.Cost() != 15 {
		t.Errorf("%+v bills %d", r, billed.Cost())
	}
	p := byHand()
	p.Platform.Processors[1].Capacity, p.Platform.Network.Capacity = nil, nil
	for unlimited, want := range map[string]float64{"omit": 18, "count": 18 + 24 + 2*4} {
		if r := configured(t, readLearning, map[string]string{"unlimited": unlimited}).reward(endlessSearch(t, p)); r.Room != want {
			t.Errorf("%s: room %v, want %v", unlimited, r.Room, want)
		}
	}
}

func TestPenalizedIsInTheUsersUnits(t *testing.T) {
	p := byHand()
	p.Modules[0].Cost[0], p.Modules[1].Demand["memory"][0], p.Edges[0].Volume = 2.5, 5.25, 3.125
	for _, options := range []solve.Options{simpleMethods[0], simpleMethods[1], simpleMethods[4]} {
		options.Evaluations = 1
		result, err := SolveFrom(t.Context(), p, []int{0, 1, 1}, options)
		if err != nil || result.Status != solve.Unknown || !near(result.Penalized, 18.5+2.25+1.125, 1e-12) {
			t.Errorf("%+v: %+v, %v", options, result, err)
		}
	}
}

func TestSimpleMethodsFindMostTinyOptima(t *testing.T) {
	for _, options := range simpleMethods[:3] {
		missed := 0
		for seed := range uint64(200) {
			p := randomProblem(seed, 5, 3)
			options.Seed, options.Evaluations = seed, 1500
			if !near(mustSolve(t, p, options).Objective, mustSolve(t, p, solve.Options{}).Objective, 1e-6) {
				missed++
			}
		}
		if missed > 10 {
			t.Errorf("%s misses %d optima", options.Algorithm, missed)
		}
	}
}

func TestSimpleMethodsKeepTheirBudgetsAndStarts(t *testing.T) {
	p := tree(1, 30, 10)
	start := mustSolve(t, p, solve.Options{Effort: 0.02})
	for _, options := range simpleMethods {
		var told float64
		options.Evaluations, options.Progress = 777, func(p solve.Progress) { told = p.Best }
		first := mustSolve(t, p, options)
		if options.Algorithm != "greedy" && first.Stats.Evaluations != 777 || told != first.Objective {
			t.Errorf("%+v: %+v, with progress to %v", options, first.Outcome, told)
		}
		options.Threads = 1
		if again := mustSolve(t, p, options); !slices.Equal(first.Processors, again.Processors) || first.Penalized != again.Penalized {
			t.Errorf("%+v does not repeat", options)
		}
		options.Evaluations, options.Deadline = 0, time.Now()
		if result, err := SolveFrom(t.Context(), p, start.Processors, options); err != nil || result.Objective > start.Objective {
			t.Errorf("%+v loses its start: %v", options, err)
		}
	}
}

func TestThePapersMethodsBeatChance(t *testing.T) {
	cost := func(algorithm string) float64 {
		return mustSolve(t, tree(1, 30, 10), solve.Options{Algorithm: algorithm, Evaluations: 20_000}).Objective
	}
	if ga, learnt, chance := cost("ga"), cost("qlearning"), cost("random"); max(ga, learnt) >= 0.85*chance {
		t.Errorf("ga %v, qlearning %v, random %v", ga, learnt, chance)
	}
}

func TestThePapersMethodsRefuseWhatTheyCannotDo(t *testing.T) {
	for message, options := range map[string]solve.Options{
		"Q table":   {Algorithm: "qlearning"},
		"too large": {Algorithm: "ga", Params: map[string]string{"population": "10000"}},
		"no room":   {Algorithm: "ga", Params: map[string]string{"elites": "20"}},
		"constant":  {Algorithm: "ga", Params: map[string]string{"k": "500"}},
	} {
		_, err := Solve(t.Context(), plain(20_000, 100, 300), options)
		if _, ok := errors.AsType[*solve.InputError](err); !ok || !strings.Contains(err.Error(), message) {
			t.Errorf("%+v: %v", options, err)
		}
	}
}

// innerLoops hands over one generation and one episode, of each variant, once they are warm.
func innerLoops(t testing.TB, p *Problem, use func(name string, step func())) {
	for _, variant := range []string{"default", "paper"} {
		s, params := endlessSearch(t, p), map[string]string{"variant": variant}
		s.run.Batch(1, 1, func(_ int, meter *portfolio.Meter) {
			settings, weights := configured(t, readGenetic, params).scaled(s)
			evolution, learning := genetic.New(s.newSeries(weights, meter), settings), configured(t, readLearning, params)
			agent := qlearning.New(s.newSeries(weights, meter), learning.settings, learning.reward(s))
			evolution.Target = -1
			evolution.Populate()
			for range 500 {
				evolution.Breed()
				agent.Episode(false)
			}
			use("generation/"+variant, func() { evolution.Breed() })
			use("episode/"+variant, func() { agent.Episode(false) })
		})
	}
}

func TestInnerLoopsDoNotAllocate(t *testing.T) {
	for _, p := range []*Problem{byHand(), tree(1, 30, 10), randomProblem(7, 12, 10)} {
		innerLoops(t, p, func(name string, step func()) {
			if allocations := testing.AllocsPerRun(100, step); allocations > 0 {
				t.Errorf("%s allocates %v times", name, allocations)
			}
		})
	}
}

func BenchmarkInnerLoops(b *testing.B) {
	for _, size := range [][2]int{{10, 5}, {180, 130}} {
		innerLoops(b, tree(1, size[0], size[1]), func(name string, step func()) {
			b.Run(fmt.Sprintf("%dx%d/%s", size[0], size[1], name), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					step()
				}
			})
		})
	}
}

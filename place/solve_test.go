package place

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

func with(p *Problem, change func(*Problem)) *Problem {
	change(p)
	return p
}

// islands has two pairs of linked processors, and no route between the pairs.
func islands(modules int) *Problem {
	return with(inLine(plain(modules, 4, 1), 1), func(p *Problem) {
		p.Platform.Network.Links = []platform.Link{{Between: [2]int{0, 2}}, {Between: [2]int{1, 3}}}
	})
}

func TestAwkwardProblemsGetTheirOptimum(t *testing.T) {
	for name, c := range map[string]struct {
		problem *Problem
		cost    float64
	}{
		"one module":       {plain(1, 3, 1), 0},
		"no edges":         {plain(9, 3, 3), 0},
		"spare processors": {inLine(plain(3, 8, 4), 1), 0},
		"a thousand alike": {plain(1000, 10, 100), 0},
		"terabytes":        {with(inLine(plain(4, 2, 2), 4e12+1), func(p *Problem) { p.Platform.Network.Topology = "tree:2:100" }), 4e14 + 100},
		"microseconds":     {inLine(plain(4, 2, 2), 1e-6), 1e-6},
		"a ring is routed": {with(inLine(plain(4, 4, 1), 1), func(p *Problem) {
			p.Platform.Network.Topology = "ring"
			p.Edges = append(p.Edges, Edge{From: 0, To: 2, Volume: 1})
		}), 5},
		"no data without a route":    {islands(2), 1},
		"a repeated edge adds":       {inLine(inLine(plain(2, 2, 1), 2), 3), 5},
		"unused processors are free": {with(plain(4, 3, 2), func(p *Problem) { p.Platform.Processors[0].Price, p.Platform.Processors[1].Price = 9, 5 }), 5},
		"decimals fit exactly": {with(inLine(plain(2, 2, 0.3), 1), func(p *Problem) {
			p.Modules[0].Demand, p.Modules[1].Demand = Demand{"slots": {0.1}}, Demand{"slots": {0.2}}
		}), 0},
		"one tight resource of two": {with(inLine(plain(4, 2, 100), 7), func(p *Problem) {
			p.Modules[0].Demand, p.Modules[3].Demand = Demand{"gpus": {1}}, Demand{"gpus": {1}, "slots": {1}}
			p.Platform.Processors[0].Capacity["gpus"], p.Platform.Processors[1].Capacity["gpus"] = 1, 1
		}), 7},
		"balanced by default": {mesh(t, 4, "2"), 4},
	} {
		if result := mustSolve(t, c.problem, solve.Options{}); result.Status != solve.Optimal || result.Objective != c.cost {
			t.Errorf("%s: %s at %v, want optimal at %v", name, result.Status, result.Objective, c.cost)
		}
	}
}

func TestUnitsDoNotChangeTheAnswer(t *testing.T) {
	options := solve.Options{Effort: 0.1}
	small, large := mustSolve(t, quadratic(1, 16, 1), options), mustSolve(t, with(quadratic(1, 16, 1), func(p *Problem) {
		for i := range p.Edges {
			p.Edges[i].Volume *= 1e12
		}
	}), options)
	if !slices.Equal(small.Processors, large.Processors) || !near(small.Objective*1e12, large.Objective, 1e-15) {
		t.Errorf("bytes give %+v, and terabytes %+v", small, large)
	}
}

func TestSmallCostsCountBesideEnormousOnes(t *testing.T) {
	// Ten modules on each processor cut the line four times.
	line := with(inLine(plain(50, 5, 10), 1), func(p *Problem) {
		for i := range p.Edges {
			p.Edges[i].From, p.Edges[i].To = i*7%50, (i+1)*7%50
		}
		p.Edges[0].Volume, p.Edges[25].Volume = 1e30, 1e15
	})
	// The second processor is the cheaper, by less than a tick.
	alike := with(plain(2, 3, 1), func(p *Problem) {
		p.Modules[0].Cost, p.Modules[1].Cost = PerProcessor{2, 2, 1e30}, PerProcessor{3, 1, 1e30}
	})
	for want, p := range map[float64]*Problem{4: line, 3: alike} {
		for _, algorithm := range []string{solve.Auto, "exact"} {
			if result := mustSolve(t, p, solve.Options{Algorithm: algorithm, Effort: 0.3}); result.Objective != want {
				t.Errorf("%s: %s at %v, want %v", algorithm, result.Status, result.Objective, want)
			}
		}
	}
}

func TestInfeasibleProblemsSayWhy(t *testing.T) {
	for reason, p := range map[string]*Problem{
		`need 9 of "slots" and the processors hold 8, which is 1 short`:                 plain(9, 4, 2),
		`"m1" fits nowhere: it needs 2.3 of "slots", and the best processor open to it`: with(plain(2, 4, 2), func(p *Problem) { p.Modules[1].Demand = Demand{"slots": {2.3}} }),
		`holds 3 under the balance, which is 1 short`:                                   with(plain(2, 2, 9), func(p *Problem) { p.Modules[1].Demand, p.Balance = Demand{"slots": {4}}, new(0.0) }),
		`needs 32Gi of "slots", and the best processor open to it, "p0", holds 1536Mi`:  with(plain(1, 30, 3<<29), func(p *Problem) { p.Modules[0].Demand = Demand{"slots": {32 << 30}} }),
		`"m0" is allowed on no processor`:                                               with(plain(1, 1, 1), func(p *Problem) { p.Modules[0].Allowed = []int{} }),
		`rule 1 ("m0" apart) needs a processor for each of 3 replicas, and there are 2`: with(plain(1, 2, 9), func(p *Problem) { p.Modules[0].Replicas, p.Rules = 3, []Rule{{Apart: []int{0}}} }),
		`at once: the routes and capacities of the links; the limits on "slots"`:        islands(3),
	} {
		if result := mustSolve(t, p, solve.Options{}); result.Status != solve.Infeasible || !strings.Contains(result.Reason, reason) {
			t.Errorf("%s because %s; want infeasible because %s", result.Status, result.Reason, reason)
		}
	}
}

func TestAStartIsNeverLost(t *testing.T) {
	p := quadratic(1, 20, 1)
	good := mustSolve(t, p, solve.Options{Effort: 0.2})
	for _, start := range [][]int{good.Processors, make([]int, 20), {-1, 99}} {
		result, err := SolveFrom(t.Context(), p, start, solve.Options{Deadline: time.Now()})
		if cost, invalid := Check(p, start); err != nil || !result.Status.Answered() || invalid == nil && result.Objective > cost {
			t.Errorf("from %v: %+v, %v", start, result, err)
		}
	}
}

func TestCancellingKeepsTheBestSeen(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	best, reports := math.Inf(1), 0
	result, err := Solve(ctx, quadratic(1, 40, 1), solve.Options{Effort: 1000, Progress: func(progress solve.Progress) {
		if best, reports = progress.Best, reports+1; reports == 6 {
			cancel()
		}
	}})
	if err != nil || result.StoppedBy != solve.StoppedByInterrupt || result.Objective != best {
		t.Errorf("the best reported was %v, and the result is %+v (%v)", best, result, err)
	}
}

func TestADeadlineEndsEveryKindOfSearch(t *testing.T) {
	for i, p := range []*Problem{quadratic(1, 20, 1), assignment(1, 100, 10), tree(1, 40, 20), mesh(t, 30, "4"), services(20, 120)} {
		if result := mustSolve(t, p, solve.Options{Deadline: time.Now().Add(100 * time.Millisecond)}); !result.Status.Answered() {
			t.Errorf("problem %d: %+v", i, result)
		}
	}
}

func TestLargeGraphsGetASensibleFirstAnswer(t *testing.T) {
	// A random placement cuts nearly all 79,600 edges; square blocks cut the counts below.
	for on, blocks := range map[string]float64{"64": 2 * 7 * 200, "2500": 2 * 49 * 200} {
		if result := mustSolve(t, mesh(t, 200, on), solve.Options{Deadline: time.Now()}); result.Objective > 2*blocks {
			t.Errorf("on %s: %s at %v, against %v for square blocks", on, result.Status, result.Objective, blocks)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for message, options := range map[string]solve.Options{
		`did you mean "auto"?`:       {Algorithm: "atuo"},
		`has no parameter "heat"`:    {Params: map[string]string{"heat": "1"}},
		`does not count evaluations`: {Evaluations: 10},
	} {
		_, err := Solve(t.Context(), plain(1, 1, 1), options)
		wantInputError(t, err, "", 0, message)
	}
}

package place

import (
	"math"
	"strings"
	"testing"

	"github.com/placespan/placespan/solve"
)

func TestLargeProblemsSayWhichRulesConflict(t *testing.T) {
	add := func(rules ...Rule) func(*Problem) { return func(p *Problem) { p.Rules = append(p.Rules, rules...) } }
	// Each case adds the single modules 20, 21 and 22 to ten pairs of services.
	for reason, change := range map[string]func(*Problem){
		`allowed only on "p0", "p1", "p2" ("a", "m0", "m2") need 13 of "slots" and the processors hold 12, which is 1 short`: func(p *Problem) {
			p.Modules[0].Allowed, p.Modules[2].Allowed, p.Modules[20].Allowed = []int{0, 1, 2}, []int{2, 1, 0}, []int{1}
		},
		`"a" has 4 replicas, and the processors open to it hold at most 3`: func(p *Problem) {
			p.Modules[20].Replicas, p.Modules[20].Demand, p.Modules[20].Allowed = 4, Demand{"slots": {2.1}}, []int{0, 1, 2}
		},
		`61 modules, replicas counted, need 2.1 or more of "slots" each, and the processors hold at most 60 of that size`: func(p *Problem) {
			p.Modules[20].Replicas, p.Modules[20].Demand, p.Modules[21].Demand = 60, Demand{"slots": {2.1}}, Demand{"slots": {3}}
			for i := range 20 {
				p.Modules[i].Demand = nil
			}
		},
		`"m1" cannot spread 6 replicas with skew 1: the "zone" group of "p2" holds at most 1 of them under rule 1 ("m1" apart), which allows 5 in all`: func(p *Problem) {
			p.Modules[1].Allowed = []int{0, 3, 6, 1, 4, 7, 2}
		},
		`its 7 replicas do not divide evenly over 3 "zone" groups`: func(p *Problem) { p.Modules[0].Replicas, p.Modules[0].Spread[0].Skew = 7, 0 },
		`each of the 2 replicas of "a", "b", and they are allowed and fit in only 1`: func(p *Problem) {
			p.Modules[20].Allowed, p.Modules[21].Allowed = []int{0}, []int{3, 6}
			add(Rule{Apart: []int{20, 21, 22}, Label: "zone"})(p)
		},
		`they need 7 of "slots" and the processors hold 4, which is 3 short`: func(p *Problem) {
			p.Modules[0].Spread = nil
			add(Rule{Together: []int{0, 20}})(p)
		},
		`rule 11 ("a", "b" together) contradicts rule 12 ("b", "a" apart by "zone")`: add(Rule{Together: []int{20, 21}}, Rule{Apart: []int{21, 20}, Label: "zone"}),
		`contradicts the spread of "m0"`:                                             add(Rule{Together: []int{0}, Label: "zone"}),
		`max_moves is 5, and at least 6 must move off "p0", "p1", "p2", "p3" and 2 more`: func(p *Problem) {
			p.Modules[0].Allowed = []int{9, 10, 11}
			add(Rule{MaxMoves: new(5)})(p)
		},
		`at once: rule 11 ("a", "b" together); rule 12 ("b", "c" together); rule 14 ("a", "c" apart)`: add(
			Rule{Together: []int{20, 21}}, Rule{Together: []int{21, 22}}, Rule{Together: []int{20, 21}, Label: "zone"}, Rule{Apart: []int{20, 22}}),
	} {
		p := services(10, 60)
		for _, name := range []string{"a", "b", "c"} {
			p.Modules = append(p.Modules, Module{Name: name, Demand: Demand{"slots": {1}}})
		}
		if result := mustSolve(t, with(p, change), solve.Options{}); result.Status != solve.Infeasible || !strings.HasSuffix(result.Reason, reason) && !strings.Contains(result.Reason, reason+",") {
			t.Errorf("%s because %s; want infeasible because %s", result.Status, result.Reason, reason)
		}
	}
}

func TestObstaclesAreSeenOnlyWhereNothingIsValid(t *testing.T) {
	seen := 0
	for seed := range uint64(6000) {
		if in := mustInstance(t, randomProblem(seed, 5, 4)); in.obstacle() == "" && in.hiddenObstacle() != "" || in.fragmentation() != "" {
			if seen++; !math.IsInf(bruteForce(in), 1) {
				t.Fatalf("seed %d: a placement is valid, though %s", seed, firstReason(in.fragmentation, in.hiddenObstacle))
			}
		}
	}
	if seen < 100 {
		t.Errorf("only %d obstacles", seen)
	}
}

package place

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// shop has 2 replicas that send 12 to 3 others, on processors 0 and 1 in one zone and 2 in another.
func shop(change func(*Problem)) *Problem {
	p := inLine(plain(2, 3, 9), 12)
	p.Modules[0].Replicas, p.Modules[1].Replicas = 2, 3
	for k, zone := range []string{"a", "a", "b"} {
		p.Platform.Processors[k].Labels = map[string]string{"zone": zone}
	}
	p.Platform.Network.Levels = []platform.Level{{Label: "zone", Distance: 10}}
	return with(p, change)
}

var shopPlacement = []int{0, 1, 0, 0, 2}

func TestCheckCostsAsWorkedOutByHand(t *testing.T) {
	const even = 2 * (0 + 0 + 10 + 1 + 1 + 10) // six pairs of 2 each
	for name, c := range map[string]struct {
		change func(*Problem)
		cost   float64
	}{
		"even": {func(*Problem) {}, even},
		// A half stays on processor 0, and two thirds in zone a.
		"local":     {func(p *Problem) { p.Platform.Network.Routing = platform.Local }, 2*1 + 4*10},
		"table":     {func(p *Problem) { p.Edges[0].Cost = [][]float64{{6, 0, 12}, {0, 0, 18}, {0, 0, 0}} }, (6 + 6 + 12 + 18) / 6},
		"self edge": {func(p *Problem) { p.Edges[0].To = 0 }, 6},
		"own costs": {func(p *Problem) { p.Modules[1].Cost = PerProcessor{1, 50, 100} }, even + 102},
		"prices":    {func(p *Problem) { p.Platform.Processors[0].Price = 7 }, even + 7},
		"moves":     {func(p *Problem) { p.Modules[1].Current, p.Modules[1].MoveCost = []int{2, 1, 0}, 5 }, even + 5},
		"scaled up": {func(p *Problem) { p.Modules[1].Current, p.Modules[1].MoveCost = []int{2}, 5 }, even},
		"full link": {func(p *Problem) { p.Platform.Network.Capacity = [][]float64{{4}} }, even},
	} {
		if cost, err := Check(shop(c.change), shopPlacement); err != nil || !near(cost, c.cost, 1e-15) {
			t.Errorf("%s: %v, %v; want %v", name, cost, err, c.cost)
		}
	}
}

func TestCheckNamesWhatIsBroken(t *testing.T) {
	for message, change := range map[string]func(*Problem){
		`"p0" holds 3 of "slots", over its limit of 2.9`: func(p *Problem) { p.Platform.Processors[0].Capacity["slots"] = 2.9 },
		`over its limit of 2`:                            func(p *Problem) { p.Balance = new(0.03) },
		`from "p1" to "p0" carries 4, over`:              func(p *Problem) { p.Platform.Network.Capacity = [][]float64{{3.9}} },
		`no route from "p0" to "p2"`: func(p *Problem) {
			p.Platform.Network = platform.Network{Links: []platform.Link{{Between: [2]int{0, 1}}}}
		},
		`"m0" is not allowed on "p1"`:             func(p *Problem) { p.Modules[0].Allowed = []int{0} },
		`2 replicas in one "zone" group and 0 in`: func(p *Problem) { p.Modules[0].Spread = []Spread{{Label: "zone", Skew: 1}} },
		`two replicas of "m0" share a`:            func(p *Problem) { p.Rules = []Rule{{Apart: []int{0}, Label: "zone"}} },
		`rule 1 keeps them together`:              func(p *Problem) { p.Rules = []Rule{{Together: []int{0}}} },
		`2 modules move, and max_moves is 1`:      func(p *Problem) { p.Modules[0].Current, p.Rules = []int{2, 2}, []Rule{{MaxMoves: new(1)}} },
		`places 5 modules, replicas counted`:      func(p *Problem) { p.Modules[0].Replicas = 1 },
	} {
		_, err := Check(shop(change), shopPlacement)
		if invalid, ok := errors.AsType[*solve.InvalidAnswer](err); !ok || !strings.Contains(invalid.Error(), message) {
			t.Errorf("got %v; want %s", err, message)
		}
	}
}

func wantInputError(t *testing.T, err error, list solve.List, index int, message string) {
	t.Helper()
	if fault, ok := errors.AsType[*solve.InputError](err); !ok || fault.List != list || fault.Index != index || !strings.Contains(fault.Message, message) {
		t.Errorf("got %#v; want entry %d of %q and %s", err, index, list, message)
	}
}

func TestValidateLocatesFaults(t *testing.T) {
	for _, c := range []struct {
		change  func(*Problem)
		list    solve.List
		index   int
		message string
	}{
		{func(p *Problem) { p.Modules = nil }, "", 0, "no modules"},
		{func(p *Problem) { p.Balance = new(-1.0) }, "", 0, "balance is -1"},
		{func(p *Problem) { p.Modules[1].Name = "m0" }, solve.Modules, 1, `two modules are named "m0"`},
		{func(p *Problem) { p.Modules[1].Demand = Demand{"slot": {1}} }, solve.Modules, 1, `did you mean "slots"?`},
		{func(p *Problem) { p.Modules[1].Demand = Demand{"slots": {math.NaN()}} }, solve.Modules, 1, "NaN"},
		{func(p *Problem) { p.Modules[1].Cost = PerProcessor{1, 2} }, solve.Modules, 1, "2 values for 3 processors"},
		{func(p *Problem) { p.Modules[1].Cost = PerProcessor{-1} }, solve.Modules, 1, "cost of -1"},
		{func(p *Problem) { p.Modules[1].Replicas = math.MaxInt }, solve.Modules, 1, "past the limit"},
		{func(p *Problem) { p.Modules[1].Allowed = []int{3} }, solve.Modules, 1, "from 0 to 2"},
		{func(p *Problem) { p.Modules[1].Spread = []Spread{{Label: "zon"}} }, solve.Modules, 1, `did you mean "zone"?`},
		{func(p *Problem) { p.Edges[0].To = 2 }, solve.Edges, 0, "from 0 to 1"},
		{func(p *Problem) { p.Edges[0].Volume = math.Inf(1) }, solve.Edges, 0, "volume +Inf"},
		{func(p *Problem) { p.Edges[0].Cost = [][]float64{{1}, {1}, {1}} }, solve.Edges, 0, "row 1"},
		{func(p *Problem) { p.Rules = []Rule{{Apart: []int{0}}, {}} }, solve.Rules, 1, "exactly one"},
		{func(p *Problem) { p.Rules = []Rule{{Apart: []int{0, 0}}} }, solve.Rules, 0, `"m0" twice`},
	} {
		wantInputError(t, shop(c.change).Validate(), c.list, c.index, c.message)
	}
}

func TestLoadsApplyTheBalance(t *testing.T) {
	// 1.15 x 100 is 114.99999999999999 in floats.
	p := &Problem{Platform: platform.Platform{Processors: platform.Numbered(2)}, Balance: new(0.15), Modules: []Module{
		{Name: "a", Demand: Demand{"whole": {199}, "part": {0.1}}}, {Name: "b", Demand: Demand{"part": {0.3}}}, {Name: "c"},
	}}
	want := []Load{{"part", 0.4, 0.23}, {"whole", 199, 115}, {"modules", 0, 1}}
	if got := Loads(p, []int{0, 0, 1})[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNaiveFillsProcessorsInOrder(t *testing.T) {
	if got, cost := Naive(inLine(plain(5, 4, 2), 1)); cost != 2 || !slices.Equal(got, []int{0, 0, 1, 1, 2}) {
		t.Errorf("got %v, %v", got, cost)
	}
	if got, _ := Naive(with(plain(2, 2, 2), func(p *Problem) { p.Rules = []Rule{{Apart: []int{0, 1}}} })); got != nil {
		t.Error("a placement that breaks a rule is called ok")
	}
}

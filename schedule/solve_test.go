package schedule

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// on returns a problem with tasks t0, t1, ... of the given work on a preset.
func on(preset string, work ...float64) *Problem {
	machines, err := platform.Preset(preset)
	if err != nil {
		panic(err)
	}
	p := &Problem{Platform: machines}
	for v, amount := range work {
		p.Tasks = append(p.Tasks, Task{Name: fmt.Sprint("t", v), Work: amount})
	}
	return p
}

func (p *Problem) with(change func(*Problem)) *Problem {
	change(p)
	return p
}

func (p *Problem) joined(edges ...Edge) *Problem { return p.with(func(p *Problem) { p.Edges = edges }) }

func (p *Problem) holding(capacity platform.Resources, demands ...platform.Resources) *Problem {
	for q := range p.Platform.Processors {
		p.Platform.Processors[q].Capacity = capacity
	}
	for v, demand := range demands {
		p.Tasks[v].Demand = demand
	}
	return p
}

func memory(amount float64) platform.Resources { return platform.Resources{"memory": amount} }

func TestKnownOptima(t *testing.T) {
	thousand := make([]float64, 1000)
	for v := range thousand {
		thousand[v] = 3
	}
	apart := func(p *Problem) {
		p.Tasks[0].Allowed, p.Tasks[1].Allowed = []int{0}, []int{len(p.Platform.Processors) / 2}
	}
	unlinked := func(p *Problem) { p.Platform.Network.Links = []platform.Link{} }
	for name, c := range map[string]struct {
		problem *Problem
		want    float64
	}{
		"one task":               {on("3", 5), 5},
		"only tasks of no time":  {on("2", 0, 0).joined(Edge{0, 1, 9}), 0},
		"no time, huge demand":   {on("1", 0, 4).holding(memory(1), memory(99), memory(1)), 4},
		"separate components":    {on("2", 1, 2, 2, 1).joined(Edge{0, 1, 5}, Edge{2, 3, 5}), 3},
		"decimals fit exactly":   {on("1", 1, 1).holding(memory(0.3), memory(0.1), memory(0.2)), 1},
		"a fraction fits itself": {on("1", 1).holding(memory(1.0/3), memory(1.0/3)), 1},
		"terabytes":              {on("2", 1e12, 4e12, 4e12).joined(Edge{0, 1, 2e12}, Edge{0, 2, 2e12}), 7e12},
		"microseconds and days":  {on("2", 1e-6, 864000, 864000).joined(Edge{0, 1, 1e-6}), 864000.000001},
		"a thousand alike":       {on("7", thousand...), 429},
		"routed round a ring":    {on("ring:6", 1, 1).joined(Edge{0, 1, 2}).with(apart), 8},
		"repeated edges add":     {on("2", 1, 1).joined(Edge{0, 1, 2}, Edge{0, 1, 3}).with(apart), 7},
		"no route, so no data":   {on("2", 1, 5, 5, 1).joined(Edge{0, 1, 1}, Edge{0, 2, 1}).with(unlinked), 11},
		"no route, only order":   {on("2", 1, 5, 5).joined(Edge{0, 1, 0}, Edge{0, 2, 0}).with(unlinked), 6},
		"the largest platform":   {on("torus:256x256", 1, 5, 5).joined(Edge{0, 1, 0.5}, Edge{0, 2, 0.5}), 6.5},
		"latency": {on("2", 1, 1).joined(Edge{0, 1, 2}).with(apart).with(func(p *Problem) {
			p.Platform.Network = platform.Network{Bandwidth: 4, Latency: 3}
		}), 5.5},
	} {
		result := mustSolve(t, c.problem, solve.Options{})
		if math.Abs(result.Objective-c.want) > 1e-12*c.want || result.Status != solve.Optimal {
			t.Errorf("%s: %s %v with bound %v, want %v", name, result.Status, result.Objective, result.Bound, c.want)
		}
	}
}

func TestInfeasibleSaysWhy(t *testing.T) {
	for want, p := range map[string]*Problem{
		`needs 10Gi of "memory", and the best processor open to it, "p0", holds 8Gi, which is 2Gi short`: on("2", 1).holding(memory(8<<30), memory(10<<30)),
		"holds 0.1, which is 0.2 short": on("2", 1).holding(memory(0.1), memory(0.3)),
		"allowed on no processor":       on("2", 1).with(func(p *Problem) { p.Tasks[0].Allowed = []int{} }),
		"no connected part": on("2", 1, 1).joined(Edge{0, 1, 1}).with(func(p *Problem) {
			p.Tasks[0].Allowed, p.Tasks[1].Allowed, p.Platform.Network.Links = []int{0}, []int{1}, []platform.Link{}
		}),
	} {
		if result := mustSolve(t, p, solve.Options{}); result.Status != solve.Infeasible || !strings.Contains(result.Reason, want) {
			t.Errorf("%s: %q, want %q", result.Status, result.Reason, want)
		}
	}
}

func TestFaultyProblems(t *testing.T) {
	for want, p := range map[string]*Problem{
		`"t0" -> "t1" -> "t2" -> "t0"`: on("2", 1, 1, 1).joined(Edge{0, 1, 0}, Edge{1, 2, 0}, Edge{2, 0, 0}),
		`"t0" -> "t0"`:                 on("2", 1).joined(Edge{0, 0, 0}),
		"has work NaN":                 on("2", math.NaN()),
		"has volume -1":                on("2", 1, 1).joined(Edge{0, 1, -1}),
		"numbered 0 to 0":              on("2", 1).joined(Edge{0, 1, 0}),
		"no tasks":                     on("2"),
		"no processors":                {Tasks: on("1", 1).Tasks},
		`did you mean "memory"`:        on("2", 1).holding(memory(8), platform.Resources{"memroy": 1}),
		"capacity of cores":            on("2", 1).holding(memory(8)),
		"two tasks are named":          on("2", 1, 1).with(func(p *Problem) { p.Tasks[1].Name = "t0" }),
		"1 times for 2 processors":     on("2", 0).with(func(p *Problem) { p.Tasks[0].Time = []float64{1} }),
	} {
		_, err := Solve(t.Context(), p, solve.Options{})
		if _, ok := errors.AsType[*solve.InputError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}

func TestCheckNamesEachViolation(t *testing.T) {
	two := func() *Problem { return on("2", 2, 2) }
	for want, c := range map[string]struct {
		problem *Problem
		slots   []Slot
	}{
		"1 slots for 2 tasks":    {two(), []Slot{{0, 0, 2}}},
		"does not exist":         {two(), []Slot{{0, 0, 2}, {2, 0, 2}}},
		"no span of time":        {two(), []Slot{{0, 0, 2}, {1, math.NaN(), 2}}},
		"but takes 2":            {two(), []Slot{{0, 0, 2}, {1, 0, 1}}},
		"both run":               {two(), []Slot{{0, 0, 2}, {0, 1, 3}}},
		"until 5":                {two().joined(Edge{0, 1, 1}, Edge{0, 1, 2}), []Slot{{0, 0, 2}, {1, 4, 6}}},
		`holds 0.31 of "memory"`: {two().holding(memory(0.3), memory(0.1), memory(0.21)), []Slot{{0, 0, 2}, {0, 1, 3}}},
		"before its release":     {two().with(func(p *Problem) { p.Tasks[0].Release = 1 }), []Slot{{0, 0, 2}, {1, 0, 2}}},
		"is not allowed":         {two().with(func(p *Problem) { p.Tasks[0].Allowed = []int{1} }), []Slot{{0, 0, 2}, {1, 0, 2}}},
	} {
		_, err := Check(c.problem, c.slots)
		if faults, ok := errors.AsType[*solve.InvalidAnswer](err); !ok || faults.Count != 1 || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}

func TestTasksStartAsEarlyAsTheyCan(t *testing.T) {
	for seed := range uint64(100) {
		r := rng.New(seed, 6)
		p := randomProblem(&r, 20, 3)
		result := mustSolve(t, p, solve.Options{Effort: 0.002})
		for v, slot := range result.Slots {
			slot.Start, slot.End = slot.Start*(1-1e-6), slot.End-slot.Start*1e-6
			earlier := slices.Clone(result.Slots)
			if earlier[v] = slot; slot.Start == 0 {
				continue
			}
			if _, err := Check(p, earlier); err == nil {
				t.Fatalf("seed %d: task %d could start before %v", seed, v, result.Slots[v].Start)
			}
		}
	}
}

// Long profiles split into blocks and skip full spans, and long timelines forget gaps.
func TestLargeProblemsComeNearTheirBound(t *testing.T) {
	for _, capacity := range []platform.Resources{nil, {Cores: 16, "memory": 1 << 40, "disk": 1 << 40}} {
		r := rng.New(1, 7)
		p := on("2", make([]float64, 20_000)...).holding(capacity)
		for v := range p.Tasks {
			p.Tasks[v].Work = float64(1 + r.IntN(100))
			p.Tasks[v].Demand = platform.Resources{Cores: float64(1 + r.IntN(4)), "memory": float64(r.IntN(1 << 37)), "disk": float64(r.IntN(1 << 37))}
			if v > 0 {
				p.Edges = append(p.Edges, Edge{max(0, v-1-r.IntN(300)), v, float64(r.IntN(50))})
			}
		}
		if result := mustSolve(t, p, solve.Options{Effort: 0.01}); result.Objective > 1.05*result.Bound {
			t.Errorf("with capacity %v: %v against a bound of %v", capacity, result.Objective, result.Bound)
		}
	}
}

func TestCheckSeesAnOverlapAtAUnixTime(t *testing.T) {
	const now = 1_800_000_000.1
	p := on("1", 0.5, 0.5)
	p.Tasks[0].Release, p.Tasks[1].Release = now, now
	if _, err := Check(p, []Slot{{0, now, now + 0.5}, {0, now, now + 0.5}}); err == nil {
		t.Error("two tasks at once pass")
	}
	if _, err := Check(p, []Slot{{0, now, now + 0.5}, {0, now + 0.5, now + 1}}); err != nil {
		t.Error(err)
	}
}

// HEFT spreads over a large network until tasks wait for data from afar.
func TestMoreOfANetworkIsNoWorse(t *testing.T) {
	makespanOn := func(preset string) float64 {
		const tasks, width = 600, 20
		r, p := rng.New(1, 0), on(preset, slices.Repeat([]float64{4}, tasks)...)
		for v := width; v < tasks; v++ {
			for _, from := range []int{r.IntN(width / 2), width/2 + r.IntN(width/2)} {
				p.Edges = append(p.Edges, Edge{From: v/width*width - width + from, To: v, Volume: float64(1 + r.IntN(8))})
			}
		}
		return mustSolve(t, p, solve.Options{Effort: 0.05}).Objective
	}
	if small, large := makespanOn("mesh:3x3"), makespanOn("mesh:100x100"); large > 1.1*small {
		t.Errorf("%v on 10,000 processors, and %v on 9 of them", large, small)
	}
}

func TestPinsOnManyProcessorsTakeNoTable(t *testing.T) {
	const tasks = 20_000
	p := on(fmt.Sprint(solve.MaxProcessors), slices.Repeat([]float64{3}, tasks)...)
	for v := range p.Tasks {
		p.Tasks[v].Allowed = []int{v, v + 1}
	}
	if result := mustSolve(t, p, solve.Options{Effort: 0.001}); result.Status != solve.Optimal || result.Objective != 3 {
		t.Errorf("got %+v", result.Outcome)
	}
}

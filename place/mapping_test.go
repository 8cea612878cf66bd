package place

import (
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/placespan/placespan/internal/portfolio"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place/internal/bound"
	"github.com/placespan/placespan/place/internal/multilevel"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// sparseProblem returns a graph with components, hubs and volumes up to
// terabytes, on any kind of network. Capacities are unequal, and a planted
// placement fits them: exactly if all demands are alike, else with a quarter to spare.
func sparseProblem(t testing.TB, seed uint64, modules int) *Problem {
	t.Helper()
	presets := []string{"tree:2x3x4:50,5,1", "tree:1x5x1:9,3,1", "torus:3x4", "mesh:5x1x2", "hypercube:16", "ring:7", "star:6", "debruijn:8", "9", "11", "12"}
	preset, err := platform.Preset(presets[int(seed)%len(presets)])
	if err != nil {
		t.Fatal(err)
	}
	p, count := &Problem{Platform: preset}, len(preset.Processors)
	g := generator{Rand: rng.New(seed, 0), processors: count}
	switch count {
	case 9:
		p.Platform.Network.Distance = g.matrix(20, 1)
	case 11:
		p.Platform.Network.Levels = []platform.Level{{Label: "zone", Distance: 30}, {Label: "rack", Distance: 4}}
	}
	for k := range p.Platform.Processors {
		p.Platform.Processors[k].Capacity = platform.Resources{"cores": 0, "memory": 0}
		p.Platform.Processors[k].Labels = map[string]string{"zone": strconv.Itoa(g.IntN(2)), "rack": strconv.Itoa(g.IntN(3))}
	}
	alike, volume := g.Chance(0.5), []float64{1, 0.37, 1e12}[g.IntN(3)]
	for i := range modules {
		cores, memory, spare := 2.0, 3.0, 1.0
		if !alike {
			cores, memory, spare = float64(g.IntN(4)), float64(1+g.IntN(8)), 1.25
		}
		p.Modules = append(p.Modules, Module{Name: strconv.Itoa(i), Demand: Demand{"cores": {cores}, "memory": {memory}}})
		capacity := p.Platform.Processors[min(g.IntN(count), g.IntN(2*count))].Capacity
		capacity["cores"] += cores * spare
		capacity["memory"] += memory * spare
		for range g.IntN(4) {
			near := []int{g.IntN(3), g.IntN(modules), max(i-g.IntN(9), 0), max(i-g.IntN(9), 0)}
			p.Edges = append(p.Edges, Edge{From: i, To: near[g.IntN(len(near))], Volume: volume*float64(g.IntN(50)) + float64(g.IntN(2))})
		}
	}
	return p
}

func TestMapperKeepsCapacitiesByItself(t *testing.T) {
	for seed := range uint64(44) {
		run := portfolio.Begin(t.Context(), solve.Options{Seed: seed}, 2e7)
		s := newSearch(mustInstance(t, sparseProblem(t, seed, 300+int(seed))), run, nil)
		mapper := multilevel.New(s.safe, s.processorGroups(), run)
		for _, at := range [][]int32{mapper.First(), mapper.Improve(1)} {
			if err := s.consider(convert[int](at)); err != nil {
				t.Errorf("seed %d: %v", seed, err)
			}
		}
	}
}

func TestMapperKeepsModulesWhereTheyAreAllowed(t *testing.T) {
	for seed := range uint64(22) {
		p, random := sparseProblem(t, seed, 200), rng.New(seed, 1)
		count := len(p.Platform.Processors)
		for range 40 {
			k := random.IntN(count)
			p.Modules[random.IntN(len(p.Modules))].Allowed = []int{k, (k + 1) % count, (k + 3) % count}[:1+random.IntN(3)]
		}
		run := portfolio.Begin(t.Context(), solve.Options{Seed: seed}, 2e7)
		s := newSearch(mustInstance(t, p), run, nil)
		mapper := multilevel.New(s.safe, s.processorGroups(), run)
		for _, at := range [][]int32{mapper.First(), mapper.Improve(1)} {
			for module, k := range at {
				if !s.safe.Allows(module, int(k)) {
					t.Fatalf("seed %d: module %d is on %d", seed, module, k)
				}
			}
		}
	}
}

func TestMappingDoesNotDependOnThreads(t *testing.T) {
	for seed := range uint64(3) {
		p := sparseProblem(t, seed, 2*mappedUnits)
		one, two := mustSolve(t, p, solve.Options{Effort: 0.03, Threads: 1}), mustSolve(t, p, solve.Options{Effort: 0.03, Threads: 2})
		if !slices.Equal(one.Processors, two.Processors) {
			t.Errorf("seed %d: one thread gives %v, and two give %v", seed, one.Objective, two.Objective)
		}
	}
}

func TestShuffledGridsGetTheirOptimumAtOnce(t *testing.T) {
	for _, c := range []struct {
		side   int
		on     string
		want   float64
		proven bool
	}{
		{30, "torus:30x30", 2 * 29 * 30, true},
		{20, "mesh:20x20", 2 * 19 * 20, true},
		{20, "torus:24x32", 2 * 19 * 20, true},
		{64, "torus:8x8", 2 * 7 * 64, false},
		{32, "tree:4x16x16:100,10,1", 64*100 + 384*10 + 1536, false},
	} {
		p := mesh(t, c.side, c.on)
		p.Balance = new(0.0)
		result := mustSolve(t, p, solve.Options{Deadline: time.Now()})
		if result.Objective != c.want || (result.Status == solve.Optimal) != c.proven {
			t.Errorf("side %d on %s: %v, %v; want %v", c.side, c.on, result.Objective, result.Status, c.want)
		}
	}
}

func TestAnAddedFeatureKeepsAMappingCheap(t *testing.T) {
	const side, processors = 50, 16
	solved := func(add func(p *Problem)) float64 {
		p := mesh(t, side, "tree:4x4:10,1")
		p.Balance = new(0.05)
		add(p)
		return mustSolve(t, p, solve.Options{Deadline: time.Now()}).Objective
	}
	free := solved(func(*Problem) {})
	for name, add := range map[string]func(p *Problem){
		"rules and a pin": func(p *Problem) {
			for _, edge := range p.Edges[:5] {
				p.Rules = append(p.Rules, Rule{Apart: []int{edge.From, edge.To}})
			}
			p.Modules[0].Allowed = []int{3}
		},
		"a tenth confined": func(p *Problem) {
			for i := range len(p.Modules) / 10 {
				p.Modules[i].Allowed = []int{1, 3, 5, 7, 9, 11, 13, 15}
			}
		},
		"a replica": func(p *Problem) { p.Modules[0].Replicas = 2 },
		"a cost table": func(p *Problem) {
			p.Edges[0].Cost = slices.Repeat([][]float64{slices.Repeat([]float64{1}, processors)}, processors)
		},
		"a poor current placement": func(p *Problem) {
			for i := range p.Modules {
				p.Modules[i].Current, p.Modules[i].MoveCost = []int{i % processors}, 0.01
			}
		},
		"demands by processor": func(p *Problem) {
			demand := Demand{"time": slices.Repeat([]float64{1, 3}, processors/2)}
			for i := range p.Modules {
				p.Modules[i].Demand = demand
			}
			p.Balance = nil
			for k := range p.Platform.Processors {
				p.Platform.Processors[k].Capacity = platform.Resources{"time": 246}
			}
		},
	} {
		if cost := solved(add); cost > 1.5*free {
			t.Errorf("with %s the cost rises from %v to %v", name, free, cost)
		}
	}
}

func TestFaintTrafficOfAllToAllHidesNoStencil(t *testing.T) {
	const side = 16
	p := mesh(t, side, "torus:16x16")
	p.Balance = new(0.0)
	for e := range p.Edges {
		p.Edges[e].Volume = 10_000
	}
	for i := range p.Modules {
		for j := range i {
			p.Edges = append(p.Edges, Edge{From: i, To: j, Volume: 1})
		}
	}
	// Each rank has the others side/2 hops away on average, itself counted.
	const want = 10_000*2*side*(side-1) + side*side*side*side*side/4
	if got := mustSolve(t, p, solve.Options{Deadline: time.Now()}).Objective; got != want {
		t.Errorf("the cost is %v, want %v", got, want)
	}
}

func TestFewModulesStayCloseOnALargePlatform(t *testing.T) {
	for side := 1; side <= 10; side += 3 {
		p := mesh(t, side, "torus:100x100")
		p.Balance = new(0.0)
		if got, want := mustSolve(t, p, solve.Options{Deadline: time.Now()}).Objective, float64(2*side*(side-1)); got != want {
			t.Errorf("side %d: the cost is %v, want %v", side, got, want)
		}
	}
}

func TestAHubKeepsItsHeaviestLeaves(t *testing.T) {
	const leaves, room = 3999, 1000
	p := plain(leaves+1, 4, room)
	for leaf := 1; leaf <= leaves; leaf++ {
		p.Edges = append(p.Edges, Edge{From: 0, To: leaf, Volume: float64(1 + leaf*7%leaves)})
	}
	const apart = leaves - (room - 1)
	if got, least := mustSolve(t, p, solve.Options{Deadline: time.Now()}).Objective, float64(apart*(apart+1)/2); got > 1.2*least {
		t.Errorf("the cost is %v, and the least %v", got, least)
	}
}

func TestNearbyBoundIsBelowTheOptimum(t *testing.T) {
	positive := 0
	for seed := range uint64(90) {
		preset, err := platform.Preset([]string{"mesh:2x3", "ring:6", "star:4", "tree:2x2:7,2", "mesh:4", "4"}[seed%6])
		if err != nil {
			t.Fatal(err)
		}
		count := len(preset.Processors)
		p, g := plain(6, count, math.Ceil(6/float64(count))), generator{Rand: rng.New(seed, 0), processors: count}
		if p.Platform.Network = preset.Network; seed%6 == 5 {
			p.Platform.Network.Distance = g.matrix(9, 1)
		}
		for range 12 {
			p.Edges = append(p.Edges, Edge{From: g.IntN(6), To: g.IntN(6), Volume: float64(g.IntN(9))})
		}
		s := newSearch(mustInstance(t, p), portfolio.Begin(t.Context(), solve.Options{}, 1), nil)
		least, best := s.cost.Value(bound.Nearby(s.loose, s.vantagePoints())), mustSolve(t, p, solve.Options{})
		if least > best.Objective {
			t.Fatalf("seed %d: the bound is %v, and an answer costs %v", seed, least, best.Objective)
		}
		if least > 0 {
			positive++
		}
	}
	if positive < 70 {
		t.Errorf("only %d bounds are above 0", positive)
	}
}

// BenchmarkMapper also reports the time of a unit of counted work, which should be near 1 ns.
func BenchmarkMapper(b *testing.B) {
	for name, p := range map[string]*Problem{
		"grid/tree": mesh(b, 200, "tree:6x8x4:100,10,1"), "grid/torus": mesh(b, 200, "torus:4x4x4"), "hubs/tree": sparseProblem(b, 0, 20_000),
	} {
		b.Run(name, func(b *testing.B) {
			const work = 1e9
			for b.Loop() {
				mustSolve(b, p, solve.Options{Effort: work / mostWork, Threads: 1})
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/work, "ns/work")
		})
	}
}

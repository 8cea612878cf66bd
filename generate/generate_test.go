package generate_test

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/generate"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fault[T any](_ T, err error) error { return err }

func TestClassicGraphsAreMembersOfTheirFamilies(t *testing.T) {
	const folder = "../../shared/data/classic/"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("../shared/data is absent")
	}
	for name, got := range map[string]*schedule.Problem{
		"gauss18":  must(generate.Gauss(4)),
		"tree15":   must(generate.OutTree(4, 2)),
		"intree15": must(generate.InTree(4, 2)),
	} {
		want, err := format.ReadFile(folder+name+".json", format.Input{})
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(got.Tasks, want.Schedule.Tasks) || !slices.Equal(got.Edges, want.Schedule.Edges) {
			t.Errorf("%s differs: %v", name, got)
		}
	}
}

func TestSizesAndLongestPaths(t *testing.T) {
	for name, c := range map[string]struct {
		p                  *schedule.Problem
		tasks, edges, path int
	}{
		"gauss 1":   {must(generate.Gauss(1)), 3, 2, 2},
		"gauss 5":   {must(generate.Gauss(5)), 25, 42, 10},
		"fft":       {must(generate.FFT(8)), 39, 62, 7},
		"cholesky":  {must(generate.Cholesky(4)), 20, 30, 10},
		"out-tree":  {must(generate.OutTree(3, 3)), 13, 12, 3},
		"chain":     {must(generate.InTree(5, 1)), 5, 4, 5},
		"fork-join": {must(generate.ForkJoin(3, 2, 1)), 9, 12, 5},
		"layered":   {must(generate.Layered(22, 5, 1)), 22, 51, 5},
		"narrow":    {must(generate.Layered(6, 2, 1)), 6, 8, 3},
		"stencil":   {must(generate.Stencil([]int{2, 3}, 3)), 18, 40, 3},
	} {
		depth := make([]int, len(c.p.Tasks))
		for range depth {
			for _, e := range c.p.Edges {
				depth[e.To] = max(depth[e.To], depth[e.From]+1)
			}
		}
		if got, want := [3]int{len(c.p.Tasks), len(c.p.Edges), slices.Max(depth) + 1}, [3]int{c.tasks, c.edges, c.path}; got != want {
			t.Errorf("%s has tasks, edges and path %v, want %v", name, got, want)
		}
		c.p.Platform = must(platform.Preset("2"))
		if err := c.p.Validate(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestRandomGraphsHaveTheirRatio(t *testing.T) {
	for _, ratio := range []float64{0, 0.001, 0.1, 1, 5, 1000} {
		p := must(generate.Random(50, ratio, 3))
		var work, volume float64
		for _, task := range p.Tasks {
			work += task.Work / float64(len(p.Tasks))
		}
		for _, e := range p.Edges {
			volume += e.Volume / float64(len(p.Edges))
		}
		if math.Abs(volume/work-ratio) > ratio/200 {
			t.Errorf("ratio %v, want %v", volume/work, ratio)
		}
	}
}

func TestPlantedScheduleIsValidAndLeavesNoIdleTime(t *testing.T) {
	unequal := platform.Platform{
		Processors: []platform.Processor{{Name: "a", Speed: 0.1}, {Name: "b", Speed: 2.5}, {Name: "cut off", Speed: 1}},
		Network:    platform.Network{Links: []platform.Link{{Between: [2]int{0, 1}, Bandwidth: 3, Latency: 1.5}}},
	}
	for _, on := range []platform.Platform{must(platform.Preset("1")), must(platform.Preset("hypercube:8")), unequal} {
		for seed := range uint64(30) {
			p, optimum, err := generate.Planted(8+7*int(seed), on, []float64{0.1, 1, 5}[seed%3], seed)
			if err != nil {
				t.Fatal(err)
			}
			var work, speed float64
			for _, task := range p.Tasks {
				work += task.Work
			}
			for _, processor := range on.Processors {
				speed += cmp.Or(processor.Speed, 1)
			}
			makespan, err := schedule.Check(p, optimum.Slots)
			if err != nil || makespan != optimum.Makespan || math.Abs(work/speed-makespan) > 1e-9 {
				t.Fatalf("seed %d: makespan %v of %v, work over speed %v: %v", seed, makespan, optimum.Makespan, work/speed, err)
			}
		}
	}
}

func TestPlantedOrderHidesTheSchedule(t *testing.T) {
	p, optimum, _ := generate.Planted(1000, must(platform.Preset("4")), 1, 1)
	later, beside := 0, 0
	for v := 1; v < len(p.Tasks); v++ {
		if optimum.Slots[v].Start > optimum.Slots[v-1].Start {
			later++
		}
		if optimum.Slots[v].Processor == optimum.Slots[v-1].Processor {
			beside++
		}
	}
	if later < 450 || later > 550 || beside < 200 || beside > 300 {
		t.Errorf("of 999 tasks, %d start after the one before and %d share its processor", later, beside)
	}
}

func TestHaloIsAShuffledGrid(t *testing.T) {
	p := must(generate.Halo([]int{4, 5}, 1))
	degree, withDegree := make([]int, len(p.Modules)), map[int]int{}
	for _, e := range p.Edges {
		degree[e.From]++
		degree[e.To]++
	}
	for _, d := range degree {
		withDegree[d]++
	}
	if !reflect.DeepEqual(withDegree, map[int]int{2: 4, 3: 10, 4: 6}) || reflect.DeepEqual(p, must(generate.Halo([]int{4, 5}, 2))) {
		t.Errorf("degrees %v, or the seed changes nothing", degree)
	}
}

func TestAssignmentFollowsThePaper(t *testing.T) {
	modules, processors, _ := generate.AssignmentSize(6)
	p := must(generate.Assignment(modules, processors, 1))
	if err := p.Validate(); err != nil || len(p.Modules) != 50 || len(p.Platform.Processors) != 35 || len(p.Edges) != 49 {
		t.Fatalf("%d modules, %d processors, %d edges: %v", len(p.Modules), len(p.Platform.Processors), len(p.Edges), err)
	}
	var costs, volumes []float64
	for i, e := range p.Edges {
		if max(e.From, e.To) != i+1 || e.From == e.To {
			t.Errorf("edge %d from %d to %d does not join the next module to the tree", i, e.From, e.To)
		}
		costs, volumes = append(costs, slices.Concat(e.Cost...)...), append(volumes, e.Volume)
	}
	if got := [4]float64{slices.Min(costs), slices.Max(costs), slices.Min(volumes), slices.Max(volumes)}; got != [4]float64{1, 100, 1, 4} {
		t.Errorf("costs and volumes range over %v", got)
	}
}

// Published figures name their problems by seed, so the draws must never drift.
func TestDrawsAreFixed(t *testing.T) {
	planted, _, _ := generate.Planted(30, must(platform.Preset("ring:4")), 0.3, 1)
	var got []string
	for _, p := range []*format.Problem{
		{Place: must(generate.Assignment(10, 5, 1))},
		{Place: must(generate.Halo([]int{3, 3}, 1))},
		{Schedule: must(generate.Random(25, 0.1, 1))},
		{Schedule: must(generate.Layered(25, 5, 1))},
		{Schedule: must(generate.ForkJoin(4, 2, 1))},
		{Schedule: planted},
	} {
		sum := crc32.NewIEEE()
		if err := format.WriteProblem(sum, "json", p); err != nil {
			t.Fatal(err)
		}
		got = append(got, fmt.Sprintf("%08x", sum.Sum32()))
	}
	if want := "2692e994 7d62ee5c 192ac354 03cf58fb eabb5f2e ebdaa9e8"; strings.Join(got, " ") != want {
		t.Errorf("checksums %v, want %v", got, want)
	}
}

func TestBadSizesAreRefused(t *testing.T) {
	for _, n := range []int{math.MinInt, -1, 0, 1 << 23, math.MaxInt} {
		_, _, planted := generate.Planted(n, must(platform.Preset("2")), 1, 1)
		_, _, numbered := generate.AssignmentSize(n)
		for i, err := range []error{
			planted, numbered, fault(generate.Assignment(n, 2, 1)), fault(generate.Assignment(2, n, 1)),
			fault(generate.Gauss(n)), fault(generate.FFT(n)), fault(generate.Cholesky(n)),
			fault(generate.OutTree(n, 1)), fault(generate.OutTree(n, 2)), fault(generate.InTree(2, n)),
			fault(generate.Random(n, 1, 1)), fault(generate.Random(5, math.NaN(), 1)), fault(generate.Layered(n, 5, 1)),
			fault(generate.ForkJoin(n, n, 1)), fault(generate.Stencil([]int{n, n}, 1)), fault(generate.Stencil([]int{2}, n)),
			fault(generate.Halo([]int{n, n}, 1)), fault(generate.Halo(nil, 1)),
		} {
			if _, ok := errors.AsType[*solve.InputError](err); !ok {
				t.Errorf("size %d, call %d: %v", n, i, err)
			}
		}
	}
}

func ExamplePlanted() {
	on, _ := platform.Preset("ring:4")
	problem, optimum, _ := generate.Planted(40, on, 1, 1)
	fmt.Println(len(problem.Tasks), "tasks can finish at", optimum.Makespan)
	// Output: 40 tasks can finish at 100
}

package place

import (
	"strconv"
	"testing"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/platform"
)

// plain returns modules that each demand one slot, on processors with so many slots.
func plain(modules, processors int, slots float64) *Problem {
	p := &Problem{Platform: platform.Platform{Processors: platform.Numbered(processors)}}
	for k := range p.Platform.Processors {
		p.Platform.Processors[k].Capacity = platform.Resources{"slots": slots}
	}
	demand := Demand{"slots": {1}}
	for i := range modules {
		p.Modules = append(p.Modules, Module{Name: "m" + strconv.Itoa(i), Demand: demand})
	}
	return p
}

// quadratic returns a dense problem with one module a processor and asymmetric distances.
func quadratic(seed uint64, size int, volume float64) *Problem {
	p, g := plain(size, size, 1), generator{Rand: rng.New(seed, 0), processors: size}
	p.Platform.Network.Distance = g.matrix(100, 1)
	for i, row := range g.matrix(100, volume) {
		for j, v := range row {
			p.Edges = append(p.Edges, Edge{From: i, To: j, Volume: v + 1})
		}
	}
	return p
}

// mesh returns a square grid of modules in shuffled order, under the default balance.
func mesh(t testing.TB, side int, on string) *Problem {
	t.Helper()
	preset, err := platform.Preset(on)
	if err != nil {
		t.Fatal(err)
	}
	p, random := &Problem{Platform: preset}, rng.New(1, 0)
	module := make([]int, side*side)
	for i := range module {
		module[i], p.Modules = i, append(p.Modules, Module{Name: strconv.Itoa(i)})
	}
	rng.Shuffle(&random, module)
	for i := range module {
		if i%side > 0 {
			p.Edges = append(p.Edges, Edge{From: module[i-1], To: module[i], Volume: 1})
		}
		if i >= side {
			p.Edges = append(p.Edges, Edge{From: module[i-side], To: module[i], Volume: 1})
		}
	}
	return p
}

// inLine joins each module to the next.
func inLine(p *Problem, volume float64) *Problem {
	for i := 1; i < len(p.Modules); i++ {
		p.Edges = append(p.Edges, Edge{From: i - 1, To: i, Volume: volume})
	}
	return p
}

// assignment returns modules without edges, whose demands depend on the processor.
func assignment(seed uint64, modules, processors int) *Problem {
	p, g := plain(modules, processors, float64(8*modules/processors)), generator{Rand: rng.New(seed, 0)}
	for i := range p.Modules {
		p.Modules[i].Demand, p.Modules[i].Cost = Demand{"slots": g.values(processors, 20, 1)}, g.values(processors, 100, 1)
	}
	return p
}

// tree joins the modules of an assignment by cost tables, over limited links.
func tree(seed uint64, modules, processors int) *Problem {
	p, g := assignment(seed, modules, processors), generator{Rand: rng.New(seed, 1), processors: processors}
	for i := 1; i < modules; i++ {
		p.Edges = append(p.Edges, Edge{From: g.IntN(i), To: i, Volume: 1, Cost: g.matrix(100, 1)})
	}
	p.Platform.Network.Capacity = g.matrix(20, 1)
	return p
}

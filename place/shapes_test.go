package place

import (
	"io"
	"strconv"
	"testing"
	"time"

	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// zoned returns so many modules on processors in 16 zones, with room for a tenth more than the units.
func zoned(modules, units, processors int) *Problem {
	p := plain(modules, processors, float64(11*units/processors/10+1))
	for k := range p.Platform.Processors {
		p.Platform.Processors[k].Labels = map[string]string{"zone": strconv.Itoa(k % 16)}
	}
	p.Platform.Network.Levels = []platform.Level{{Label: "zone", Distance: 10}}
	return p
}

func star(p *Problem) *Problem {
	for i := 1; i < len(p.Modules); i++ {
		p.Edges = append(p.Edges, Edge{From: 0, To: i, Volume: float64(1 + i%7)})
	}
	return p
}

// awkwardShapes have about n units each. Any of them makes a careless loop quadratic.
var awkwardShapes = []struct {
	name string
	make func(n int) *Problem
}{
	{"chain", func(n int) *Problem { return inLine(zoned(n, n, n/16), 1) }},
	{"star", func(n int) *Problem { return star(zoned(n, n, 8)) }},
	{"priced", func(n int) *Problem {
		return with(inLine(zoned(n, n, 8), 1), func(p *Problem) { p.Platform.Processors[0].Price = 5 })
	}},
	{"hub", func(n int) *Problem {
		return with(star(zoned(n/10, n/10+1000, 1000)), func(p *Problem) { p.Modules[0].Replicas = 1000 })
	}},
	{"replicas", func(n int) *Problem {
		return with(inLine(zoned(2, n/5, n/16), 1), func(p *Problem) {
			for i := range p.Modules {
				p.Modules[i].Replicas, p.Modules[i].Spread = n/10, []Spread{{Label: "zone", Skew: n / 100}}
			}
		})
	}},
	{"crowds", func(n int) *Problem {
		return with(inLine(zoned(2, n/5, 8), 1), func(p *Problem) { p.Modules[0].Replicas, p.Modules[1].Replicas = n/10, n/10 })
	}},
	{"rules", func(n int) *Problem {
		return with(zoned(n/10, n, n/16), func(p *Problem) {
			p.Rules = []Rule{{Apart: indexes(n / 32)}, {Together: indexes(n / 16)[n/32:], Label: "zone"}}
		})
	}},
	{"reversed", func(n int) *Problem {
		return with(plain(n, n/16, 16), func(p *Problem) {
			for i := range p.Modules {
				p.Modules[i].Current = []int{(n - 1 - i) / 16}
			}
		})
	}},
	{"pairs", func(n int) *Problem {
		return with(inLine(zoned(n, n, n/16), 1), func(p *Problem) {
			for i := 0; i+3 < n; i += 4 {
				p.Rules = append(p.Rules, Rule{Apart: []int{i, i + 1}, Label: "zone"}, Rule{Together: []int{i + 2, i + 3}})
			}
		})
	}},
	{"services", func(n int) *Problem {
		return with(inLine(zoned(n/10, n, n/16), 1), func(p *Problem) {
			p.Platform.Network.Routing = platform.Local
			for i := range p.Modules {
				p.Modules[i].Replicas, p.Modules[i].Spread = 10, []Spread{{Label: "zone", Skew: 1}, {Skew: 1}}
			}
		})
	}},
	{"pinned", func(n int) *Problem {
		return with(inLine(zoned(n, n, n/16), 1), func(p *Problem) {
			for i := range p.Modules {
				p.Modules[i].Allowed = []int{i * 7 % (n / 16), i * 13 % (n / 16)}
			}
		})
	}},
	{"links", func(n int) *Problem {
		count := n / 128
		return with(inLine(plain(n, count, 140), 1), func(p *Problem) {
			for k := 1; k < count; k++ {
				p.Platform.Network.Links = append(p.Platform.Network.Links, platform.Link{Between: [2]int{k / 8, k}})
			}
		})
	}},
	{"limited", func(n int) *Problem {
		return with(inLine(zoned(n, n, n/16), 1), func(p *Problem) { p.Platform.Network.Capacity = [][]float64{{3}} })
	}},
	{"drained", func(n int) *Problem {
		return with(inLine(zoned(n, n, n/16), 1), func(p *Problem) {
			p.Rules = []Rule{{MaxMoves: new(n / 10)}}
			for i := range p.Modules {
				p.Modules[i].Current, p.Modules[i].MoveCost = []int{i * 7 % (n / 16)}, 1
			}
			for k := range p.Platform.Processors {
				p.Platform.Processors[k].Price = float64(1 + k%3)
			}
			p.Platform.Processors[0].Capacity = platform.Resources{"slots": 0}
		})
	}},
	{"overfull", func(n int) *Problem {
		return inLine(plain(16*n/17, n/16, 15.5), 1)
	}},
	{"unpackable", func(n int) *Problem {
		// The totals fit, but no processor can be filled past 30.
		return with(inLine(plain(n, n/12, 31), 1), func(p *Problem) {
			for i := range p.Modules {
				p.Modules[i].Demand = Demand{"slots": {float64(4 - 2*min(i%26/7, 1))}}
			}
		})
	}},
	{"conflict", func(n int) *Problem {
		return with(plain(n/50, 16, float64(n/750)), func(p *Problem) {
			for i := range p.Modules {
				p.Modules[i].Allowed = []int{i % 3, 3 + i%5}
			}
		})
	}},
}

// BenchmarkAwkwardShapes times each job at two sizes, which should be about ten times apart. Searches get a second.
func BenchmarkAwkwardShapes(b *testing.B) {
	for _, shape := range awkwardShapes {
		for _, n := range []int{104_000, 1_040_000} {
			b.Run(shape.name+"/"+strconv.Itoa(n), func(b *testing.B) { timeEveryJob(b, shape.make(n)) })
		}
	}
}

// timeEveryJob ignores errors: a refusal must be quick too.
func timeEveryJob(b *testing.B, p *Problem) {
	timed := func(name string, job func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				job()
			}
		})
	}
	at := mustInstance(b, p).fillInOrder()
	if _, err := Check(p, at); err != nil {
		at = mustSolve(b, p, solve.Options{Deadline: time.Now()}).Processors
	}
	timed("Naive", func() { Naive(p) })
	timed("Check", func() { _, _ = Check(p, at) })
	timed("Loads", func() { Loads(p, at) })
	timed("Explain", func() { _, _ = Explain(p, at) })
	timed("ExplainModule", func() { _, _ = ExplainModule(p, at, 0) })
	timed("Moves", func() { _, _ = Moves(p, at) })
	timed("WriteMPS", func() { _ = WriteMPS(io.Discard, p) })
	for _, algorithm := range Algorithms() {
		timed(algorithm.Name, func() {
			_, _ = Solve(b.Context(), p, solve.Options{Algorithm: algorithm.Name, Deadline: time.Now().Add(time.Second)})
		})
	}
}

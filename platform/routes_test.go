package platform_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/platform"
)

// shortest is Floyd and Warshall's algorithm, after which a pair with a link of its own uses it.
func shortest(count int, links []platform.Link) [][]platform.Route {
	table := make([][]platform.Route, count)
	for k := range table {
		table[k] = slices.Repeat([]platform.Route{{Distance: math.Inf(1)}}, count)
		table[k][k] = platform.Route{}
	}
	direct := func() {
		for _, link := range links {
			a, b, route := link.Between[0], link.Between[1], platform.Route{Distance: 1 / link.Bandwidth, Latency: link.Latency}
			table[a][b], table[b][a] = route, route
		}
	}
	direct()
	for via := range table {
		for _, row := range table {
			for to, known := range row {
				route := platform.Route{Distance: row[via].Distance + table[via][to].Distance, Latency: row[via].Latency + table[via][to].Latency}
				if route.Distance < known.Distance || route.Exists() && route.Distance == known.Distance && route.Latency < known.Latency {
					row[to] = route
				}
			}
		}
	}
	direct()
	return table
}

func requireRoutes(t *testing.T, p platform.Platform, want [][]platform.Route) {
	t.Helper()
	routes := routesOf(t, p)
	variety := slices.Collect(routes.Variety())
	for from, row := range want {
		for to, route := range row {
			if got := routes.Between(from, to); got != route || from != to && !slices.Contains(variety, route) {
				t.Fatalf("%+v, from %d to %d: %v, want %v, and that among %v", p.Network, from, to, got, route, variety)
			}
		}
	}
}

func TestRandomLinksTakeTheShortestRoutes(t *testing.T) {
	for seed := range uint64(300) {
		r := rng.New(seed, 0)
		count, links := 1+r.IntN(12), []platform.Link{}
		for a := range count {
			for b := range a {
				if r.Chance(0.25) {
					links = append(links, platform.Link{Between: [2]int{a, b}, Bandwidth: float64(int(1) << r.IntN(3)), Latency: float64(r.IntN(4))})
				}
			}
		}
		requireRoutes(t, platform.Platform{Processors: platform.Numbered(count), Network: platform.Network{Links: links}}, shortest(count, links))
	}
}

func TestDeBruijnAgreesWithItsLinks(t *testing.T) {
	for count := 1; count <= 70; count++ {
		var links []platform.Link
		for k := range 2 * count {
			if k/2 != k%count {
				links = append(links, platform.Link{Between: [2]int{k / 2, k % count}, Bandwidth: 1})
			}
		}
		p, err := platform.Preset(fmt.Sprint("debruijn:", count))
		if err != nil {
			t.Fatal(err)
		}
		requireRoutes(t, p, shortest(count, links))
	}
}

func FuzzPreset(f *testing.F) {
	for _, preset := range []string{"8", "Ring: 5", "star:3", "debruijn:9", "hypercube:4", "mesh:3x1x2", "torus:2x5", "tree:2x3:10,0.5"} {
		f.Add(preset)
	}
	f.Fuzz(func(t *testing.T, preset string) {
		p, err := platform.Preset(preset)
		if err != nil {
			return
		}
		routes, last := routesOf(t, p), len(p.Processors)-1
		if there := routes.Between(0, last); !there.Exists() || there != routes.Between(last, 0) {
			t.Errorf("%q: %v there and %v back", preset, there, routes.Between(last, 0))
		}
	})
}

package platform_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/placespan/placespan/platform"
)

func routesOf(t *testing.T, p platform.Platform) *platform.Routes {
	t.Helper()
	routes, err := p.Routes()
	if err != nil {
		t.Fatal(err)
	}
	return routes
}

func TestPresetDistances(t *testing.T) {
	for preset, want := range map[string]string{ // from p1 to every processor
		"3":                   "[1 0 1]",
		"Ring:6":              "[1 0 1 2 3 2]",
		"star:4":              "[1 0 2 2]",
		"hypercube:8":         "[1 0 2 1 2 1 3 2]",
		"debruijn:8":          "[1 0 1 1 1 2 2 2]",
		"debruijn:2":          "[1 0]",
		"mesh:2x4":            "[1 0 1 2 2 1 2 3]",
		"torus:3x2":           "[1 0 2 1 2 1]",
		"tree:2x2x2:100,10,1": "[1 0 10 10 100 100 100 100]",
	} {
		p, err := platform.Preset(preset)
		if err != nil {
			t.Fatal(err)
		}
		routes := routesOf(t, p)
		var got []float64
		for k := range p.Processors {
			got = append(got, routes.Between(1, k).Distance)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s: %v, want %s", preset, got, want)
		}
	}
}

func TestBadPresets(t *testing.T) {
	for preset, want := range map[string]string{
		"rng:8": `did you mean "ring:8"`, "0": "as in full:8", "ring": "as in ring:8", "ring:2x2": "as in ring:8",
		"2,4": "one number of processors", "hypercube:6": "power of two", "tree:2x2:1": "as in tree:", "mesh:99999x99999x99999x99999": "past the limit",
	} {
		if _, err := platform.Preset(preset); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", preset, err, want)
		}
	}
}

func TestLinks(t *testing.T) {
	routes := routesOf(t, platform.Platform{Processors: platform.Numbered(5), Network: platform.Network{Links: []platform.Link{
		{Between: [2]int{0, 1}, Bandwidth: 4, Latency: 1},
		{Between: [2]int{1, 2}, Bandwidth: 4, Latency: 2},
		{Between: [2]int{2, 0}, Bandwidth: 0.1},
		{Between: [2]int{2, 3}},
	}}})
	for pair, want := range map[[2]int]platform.Route{
		{0, 2}: {Distance: 10}, // a link of its own, though a shorter route exists
		{3, 0}: {Distance: 1.5, Latency: 3},
		{0, 4}: {Distance: math.Inf(1)},
		{4, 4}: {},
	} {
		if got := routes.Between(pair[0], pair[1]); got != want {
			t.Errorf("%v: %v, want %v", pair, got, want)
		}
	}
}

func TestLevels(t *testing.T) {
	p := platform.Platform{
		Processors: platform.Numbered(4),
		Network:    platform.Network{Levels: []platform.Level{{Label: "zone", Distance: 10}, {Label: "rack", Distance: 3}}},
	}
	for k, place := range []string{"a1", "a1", "a2", "b1"} {
		p.Processors[k].Labels = map[string]string{"zone": place[:1], "rack": place[1:]}
	}
	for k, want := range []float64{0, 1, 3, 10} {
		if got := routesOf(t, p).Between(0, k).Distance; got != want {
			t.Errorf("p0 to p%d: %v, want %v", k, got, want)
		}
	}
}

func TestBadNetworks(t *testing.T) {
	for want, network := range map[string]platform.Network{
		"distance and topology":                  {Topology: "ring", Distance: [][]float64{{0}}},
		"joins 4 processors":                     {Topology: "mesh:2x2"},
		"linked twice":                           {Links: []platform.Link{{Between: [2]int{0, 1}}, {Between: [2]int{1, 0}}}},
		"row 2, column 1":                        {Distance: [][]float64{{0, 1}, {-1, 0}}},
		`the label "zone"`:                       {Levels: []platform.Level{{Label: "zone"}}},
		"local routing needs":                    {Topology: "ring", Routing: platform.Local},
		"1e+101; give a number from 0 to 1e+100": {Latency: 1e101},
	} {
		p := platform.Platform{Processors: platform.Numbered(2), Network: network}
		if err := p.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}

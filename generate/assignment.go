package generate

import (
	"cmp"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

// The paper draws every number from 1 to one of these.
const (
	maxDemand   = 20
	maxCapacity = 100
	maxVolume   = 4
	maxCost     = 100
)

// maxTableEntries limits the tables of one problem to 400 MB.
const maxTableEntries = 50_000_000

// assignmentSizes are the modules and processors of the paper's Table 2.
var assignmentSizes = [...][2]int{
	{10, 5}, {10, 7}, {30, 15}, {30, 20}, {50, 25}, {50, 35}, {80, 40}, {80, 50}, {100, 50}, {100, 60},
	{100, 70}, {130, 60}, {130, 80}, {130, 100}, {150, 75}, {150, 95}, {150, 115}, {180, 90}, {180, 110}, {180, 130},
}

// AssignmentSize returns the size of problem 1 to 20 of Yin, Cheng, Yeh and Shao.
func AssignmentSize(number int) (modules, processors int, err error) {
	if number < 1 || number > len(assignmentSizes) {
		return 0, 0, solve.Inputf("number is %d; give 1 to %d", number, len(assignmentSizes))
	}
	size := assignmentSizes[number-1]
	return size[0], size[1], nil
}

// Assignment returns a module assignment problem drawn as by Yin, Cheng, Yeh and
// Shao: modules joined by a random tree, two resources, a cost table for each
// edge, and a capacity for each link. Some draws have no valid answer.
func Assignment(modules, processors int, seed uint64) (*place.Problem, error) {
	count, n := float64(modules), float64(processors)
	if err := cmp.Or(atLeast("modules", modules, 1), atLeast("processors", processors, 1), withinLimits(solve.Modules, count, count-1)); err != nil {
		return nil, err
	}
	if entries := count * n * n; entries > maxTableEntries {
		return nil, solve.Inputf("%d modules on %d processors make tables of %.8g entries; give sizes that make at most %d",
			modules, processors, entries, maxTableEntries)
	}
	r := newRand(seed)
	p := &place.Problem{Modules: make([]place.Module, modules), Edges: make([]place.Edge, 0, modules-1)}
	p.Platform.Processors = platform.Numbered(processors)
	for k := range p.Platform.Processors {
		p.Platform.Processors[k].Capacity = platform.Resources{"memory": upTo(r, maxCapacity), "compute": upTo(r, maxCapacity)}
	}
	p.Platform.Network.Capacity = drawTable(r, processors, processors, maxCapacity)
	for i, cost := range drawTable(r, modules, processors, maxCost) {
		demand := place.Demand{"memory": {upTo(r, maxDemand)}, "compute": {upTo(r, maxDemand)}}
		p.Modules[i] = place.Module{Name: moduleName(i), Demand: demand, Cost: cost}
	}
	for i := 1; i < modules; i++ {
		e := place.Edge{From: r.IntN(i), To: i, Volume: upTo(r, maxVolume), Cost: drawTable(r, processors, processors, maxCost)}
		if r.Chance(0.5) {
			e.From, e.To = e.To, e.From
		}
		p.Edges = append(p.Edges, e)
	}
	return p, nil
}

func drawTable(r *rng.Rand, rows, columns, high int) [][]float64 {
	entries := make([]float64, rows*columns)
	for i := range entries {
		entries[i] = upTo(r, high)
	}
	table := make([][]float64, rows)
	for i := range table {
		table[i], entries = entries[:columns:columns], entries[columns:]
	}
	return table
}

// Package platform describes processors and the network between them.
//
// A [Platform] is plain data: fill one in, or take a [Preset]. Its [Routes]
// answer how far apart two processors are.
package platform

import (
	"maps"
	"slices"
)

// Platform is the machines that work runs on. Problems and answers refer to
// processors by their index here.
type Platform struct {
	Processors []Processor
	Network    Network
}

// Resources gives an amount of each named resource, such as cores or memory.
type Resources map[string]float64

// Processor is one machine, node or core.
type Processor struct {
	Name string
	// Speed divides a task's work to give its time. Zero means 1.
	Speed float64
	// Capacity limits what runs here at once. A resource that it leaves out
	// is 0. With no capacity at all, the processor runs one task at a time,
	// and holds any modules.
	Capacity Resources
	Labels   map[string]string
	// Price is paid by a placement that puts anything here.
	Price float64
}

// Network joins the processors. At most one of Topology, Links, Levels and
// Distance may be set; with none, every pair is one hop apart.
//
// Distance is time or cost per unit of volume.
type Network struct {
	// Topology is a preset, such as "mesh:3x4". Those with one size may leave
	// it out, as in "ring".
	Topology string
	// Links joins pairs of processors, both ways. A pair with a link uses it,
	// and other pairs take the shortest route.
	Links []Link
	// Levels sets the distance by the first label that differs; where none
	// does, it is one hop.
	Levels []Level
	// Distance is indexed [from][to] and used as given.
	Distance [][]float64

	// Bandwidth and Latency are those of one hop, and of each link that has
	// none of its own. With Levels or Distance, every transfer pays Latency
	// once. A zero Bandwidth means 1.
	Bandwidth, Latency float64

	// Capacity limits the volume that a placement sends [from][to]. A single
	// value, as in {{50}}, holds for every pair. Nil means no limit.
	Capacity [][]float64
	// Routing says how traffic is spread over replicas. Empty means [Even].
	Routing Routing
}

// Link joins two processors, given by index.
type Link struct {
	Between            [2]int
	Bandwidth, Latency float64
}

// Level is one tier of a hierarchy: processors that differ in Label are Distance apart.
type Level struct {
	Label    string
	Distance float64
}

// Routing says how an edge's volume is spread over the replicas at its ends.
type Routing string

// The kinds of routing.
const (
	Even  Routing = "even"  // equally over all pairs of replicas
	Local Routing = "local" // as near to the sender as it can stay
)

// ResourceNames returns, in alphabetical order, every resource that some processor lists.
func (p *Platform) ResourceNames() []string {
	names := Resources{}
	for _, processor := range p.Processors {
		maps.Copy(names, processor.Capacity)
	}
	return slices.Sorted(maps.Keys(names))
}

// LinkCapacity returns the most volume that may go from one processor to
// another, and false if there is no limit.
func (n *Network) LinkCapacity(from, to int) (float64, bool) {
	switch {
	case n.Capacity == nil || from == to:
		return 0, false
	case len(n.Capacity) == 1:
		return n.Capacity[0][0], true
	}
	return n.Capacity[from][to], true
}

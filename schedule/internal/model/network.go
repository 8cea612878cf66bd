package model

// Arc is one end of an edge.
type Arc struct {
	Task int32
	// sends is all ones if the edge carries data, and so pays latency.
	sends  int32
	Volume float64
}

// NewArc returns the arc to or from a task.
func NewArc(task int32, volume float64) Arc {
	if volume > 0 {
		return Arc{task, -1, volume}
	}
	return Arc{Task: task}
}

// Link is a route between processors, scaled so that volume x distance is in ticks.
type Link struct {
	Distance float64
	Latency  Time
}

// Delay returns how long the arc's data takes over a link.
func (a Arc) Delay(link Link) Time { return Time(a.Volume*link.Distance) + link.Latency&Time(a.sends) }

// Network gives the links between processors.
type Network struct {
	Between func(from, to int32) Link
	// No link between different processors is quicker than Nearest or slower than Farthest.
	Nearest, Farthest Link
	Symmetric         bool
}

// Uniform reports whether all links between different processors are alike.
func (n *Network) Uniform() bool { return n.Nearest == n.Farthest }

// maxTabulated keeps a table of links within 16 MiB.
const maxTabulated = 1024

// linkTable holds, for each processor, a row of the links into it.
type linkTable struct {
	links        []Link
	first, pitch int
	// between serves where links is nil.
	between func(from, to int32) Link
}

func (n *Network) tabulate(processors int) (forward, backward linkTable) {
	if n.Uniform() {
		// All rows are windows on one array, which is free in its middle only.
		links := make([]Link, 2*processors-1)
		for i := range links {
			links[i] = n.Nearest
		}
		links[processors-1] = Link{}
		forward = linkTable{links: links, first: processors - 1, pitch: -1}
		return forward, forward
	}
	forward = newLinkTable(processors, n.Between)
	if n.Symmetric {
		return forward, forward
	}
	return forward, newLinkTable(processors, func(from, to int32) Link { return n.Between(to, from) })
}

func newLinkTable(processors int, between func(from, to int32) Link) linkTable {
	if processors > maxTabulated {
		return linkTable{between: between}
	}
	links := make([]Link, 0, processors*processors)
	for to := range int32(processors) {
		for from := range int32(processors) {
			links = append(links, between(from, to))
		}
	}
	return linkTable{links: links, pitch: processors}
}

// Tabulated reports whether [Direction.Into] may be called.
func (m *Model) Tabulated() bool { return m.Forward.table.links != nil }

// linkWork is the cost of one link, as a multiple of reading it from a table.
func (m *Model) linkWork() int {
	if m.Tabulated() {
		return 1
	}
	return 10
}

// Into returns the links into processor q, indexed by where they come from.
func (d *Direction) Into(q int32) []Link { return d.table.links[d.table.first+int(q)*d.table.pitch:] }

// Link returns the link from one processor to another.
func (d *Direction) Link(from, to int32) Link {
	if d.table.links == nil {
		return d.table.between(from, to)
	}
	return d.Into(to)[from]
}

package congestion

import "github.com/placespan/placespan/place/internal/model"

const (
	// An idle edge has unitLength. One with x times the typical load for its
	// weight is longer by shyness times x squared, up to maxDetour.
	unitLength = 2
	shyness    = 0.4
	maxDetour  = 24
	// buckets is more than the longest edge.
	buckets = 32
)

// network is the graph with the flow that has been sent.
type network struct {
	*model.Model
	demand []float64 // by module
	// edges is indexed by edgeOf, which runs beside all modules' neighbours from start on.
	start, edgeOf []int32
	edges         []edge
	// load and weight are sums over the edges, and perTypical is their inverse ratio.
	load, weight, perTypical float64

	// The ball in hand, the nearest first. A module has been seen from it if its depth is above floor.
	ball, depth    []int32
	floor, deepest int32
	queue          [buckets][]int32 // by depth, round a ring
	passing        []float64        // by module, the flow to it and through it
	shares         []share          // scratch
}

type edge struct{ weight, perWeight, load float64 }

// share is the part of a module's flow that comes over one edge.
type share struct {
	edge, from int32
	part       float64
}

func newNetwork(m *model.Model, resource int) *network {
	count := m.Modules()
	n := &network{
		Model: m, demand: make([]float64, count), start: make([]int32, count+1), edgeOf: make([]int32, m.Arcs()),
		edges: make([]edge, 0, m.Arcs()/2), depth: make([]int32, count), passing: make([]float64, count),
	}
	for i := range count {
		n.demand[i], n.start[i+1] = float64(m.LeastDemand(i, resource)), n.start[i]+int32(len(m.Neighbours(i)))
	}
	// Neighbours are in order, so the earlier ones of a module come to it in turn.
	earlier := make([]int32, count)
	for i := range count {
		for arc, j := range m.Neighbours(i) {
			if int(j) > i {
				n.edgeOf[int(n.start[i])+arc], n.edgeOf[n.start[j]+earlier[j]] = int32(len(n.edges)), int32(len(n.edges))
				weight := float64(m.Traffic(i, arc))
				n.edges, n.weight = append(n.edges, edge{weight: weight, perWeight: 1 / (weight + margin)}), n.weight+weight
				earlier[j]++
			}
		}
	}
	return n
}

// length makes paths avoid an edge that is busier than most.
func (n *network) length(e int32) int32 {
	busy := n.edges[e].load * n.edges[e].perWeight * n.perTypical
	return unitLength + int32(min(shyness*busy*busy, maxDetour))
}

// grow makes the ball by Dial's algorithm, the nearest first, and returns its demand and its arcs.
func (n *network) grow(sender int32, enough float64) (reached float64, arcs int) {
	// Depths only grow, so that those of the last ball need no clearing.
	n.ball, n.floor = n.ball[:0], n.deepest+buckets
	for b := range n.queue {
		n.queue[b] = n.queue[b][:0]
	}
	n.reach(sender, n.floor+1)
	for depth := n.floor + 1; depth <= n.deepest && reached < enough; depth++ {
		for _, i := range n.queue[depth%buckets] {
			if n.depth[i] != depth {
				continue
			}
			n.ball, n.passing[i], reached = append(n.ball, i), n.demand[i], reached+n.demand[i]
			for arc, j := range n.Neighbours(int(i)) {
				if arcs++; n.depth[j] <= n.floor || n.depth[j] > depth+unitLength {
					n.reach(j, depth+n.length(n.edgeOf[int(n.start[i])+arc]))
				}
			}
		}
		n.queue[depth%buckets] = n.queue[depth%buckets][:0]
	}
	return reached, arcs
}

func (n *network) reach(module, depth int32) {
	if n.depth[module] <= n.floor || depth < n.depth[module] {
		n.depth[module], n.deepest = depth, max(n.deepest, depth)
		n.queue[depth%buckets] = append(n.queue[depth%buckets], module)
	}
}

// send loads the ball's edges from the rim inward. Each module draws its flow from
// those nearer to the sender, the most over edges with little load for their weight.
func (n *network) send() {
	for next := len(n.ball) - 1; next > 0; next-- {
		i, sum := n.ball[next], 0.0
		n.shares = n.shares[:0]
		for arc, j := range n.Neighbours(int(i)) {
			if n.depth[j] > n.floor && n.depth[j] <= n.depth[i]-unitLength {
				e := n.edgeOf[int(n.start[i])+arc]
				ease := (n.edges[e].weight + margin) / (n.edges[e].load + n.passing[i] + 1)
				n.shares, sum = append(n.shares, share{e, j, ease * ease}), sum+float64(ease*ease)
			}
		}
		for _, s := range n.shares {
			flow := float64(n.passing[i] / sum * s.part)
			n.edges[s.edge].load += flow
			n.passing[s.from] += flow
		}
		n.load += n.passing[i]
	}
	n.perTypical = n.weight / (n.load + 1)
}

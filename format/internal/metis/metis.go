// Package metis reads the graph files of METIS and KaHIP: a header, and then a
// line for each vertex with its weights and its neighbours.
package metis

import (
	"math"
	"strconv"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/words"
	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/platform"
	"github.com/placespan/placespan/solve"
)

const (
	// maxWeights limits the weights of one vertex, far above any real use.
	maxWeights = 1024
	// leastEdgeBytes is the room that an edge takes in a file: a digit and a space at each end.
	leastEdgeBytes = 4
)

type header struct {
	offset, vertices, edges, weights int
	hasSizes, hasEdgeWeights         bool
}

type graph struct {
	*words.Scanner
	header
	place.Problem
	resources []string
	// demands lets the vertices whose weights are spelled alike share a map.
	demands map[string]place.Demand
	file    *source.File
	// visit takes each mention of an edge, of which there are two.
	visit func(from, to int, volume float64)
}

// mention is an edge as both of its ends must list it.
type mention struct {
	low, high int
	volume    float64
}

// hash is several times quicker than the runtime's for a struct with a float.
func (m mention) hash() uint64 {
	stream := rng.New(uint64(m.low)<<32|uint64(m.high), math.Float64bits(math.Abs(m.volume)))
	return stream.Uint64()
}

// Read reads a placement. Vertices are named by their numbers, from 1.
func Read(f *source.File, settings source.Settings) (*source.Problem, error) {
	g := open(f, settings.Platform)
	g.Edges = make([]place.Edge, 0, min(g.edges, len(f.Text)/leastEdgeBytes))
	// The two mentions of an edge cancel in this sum, which spares a table of all edges.
	var unmatched uint64
	g.visit = func(from, to int, volume float64) {
		if from > to {
			unmatched -= mention{to, from, volume}.hash()
			return
		}
		unmatched += mention{from, to, volume}.hash()
		g.Edges = append(g.Edges, place.Edge{From: from, To: to, Volume: volume})
		g.Fail(f.Within(g.offset, len(g.Edges), solve.MaxEdges, "edges"))
	}
	g.readVertices()
	if g.Err == nil && unmatched != 0 {
		return nil, oneSidedEdge(f, g.Edges)
	}
	if len(g.Edges) != g.edges {
		g.Failf(g.offset, "the header counts %s, and the file has %d; count each edge once", source.Count(g.edges, "edge"), len(g.Edges))
	}
	p := &source.Problem{Place: &g.Problem, Unusable: g.Unusable}
	if g.hasSizes {
		p.Notes = []string{"vertex sizes are not used; traffic comes from the edges"}
	}
	return p, g.Err
}

// open reads as far as the end of the header.
func open(f *source.File, on *platform.Platform) *graph {
	g := &graph{Scanner: words.New(f, '%'), file: f, demands: map[string]place.Demand{}}
	g.offset, g.ByLine = g.Offset(), true
	g.vertices = g.Whole("the number of vertices", 1, solve.MaxItems)
	g.edges = g.Whole("the number of edges", 0, solve.MaxEdges)
	if g.More() {
		g.readFormatCode()
	}
	if g.More() {
		g.Failf(g.offset, "the header has more than vertices, edges, a format code and a number of weights; remove the rest")
	}
	if lines := strings.Count(f.Text[g.offset:], "\n"); lines < g.vertices {
		g.failShort()
	}
	g.resources = resourceNames(g.weights, on)
	return g
}

func (g *graph) failShort() {
	g.Failf(g.offset, "the header counts %d vertices, and fewer lines follow; check that the file is whole, with an empty line for a vertex without neighbours", g.vertices)
}

func (g *graph) readFormatCode() {
	word := g.Word("the format code")
	code, err := strconv.ParseUint(word, 2, 3)
	if err != nil {
		g.Failf(g.offset, "the format code is %s; give up to three digits, each 0 or 1", source.Quote(word))
	}
	g.hasSizes, g.weights, g.hasEdgeWeights = code&0b100 != 0, int(code>>1&1), code&1 != 0
	if !g.More() {
		return
	}
	weights := g.Whole("the number of weights", 0, maxWeights)
	if g.weights == 0 && weights > 0 {
		g.Failf(g.offset, "the header counts vertex weights, and its format code %s says that there are none; make them agree", word)
	}
	g.weights = max(g.weights, weights)
}

// resourceNames names the vertex weights. A single weight, given or not, is the
// platform's resource if it has just one, so that --capacity cores=4 works.
func resourceNames(weights int, on *platform.Platform) []string {
	var listed []string
	if on != nil {
		listed = on.ResourceNames()
	}
	switch {
	case weights == 0 && len(listed) == 0:
		return nil
	case weights <= 1 && len(listed) == 1:
		return listed
	case weights <= 1:
		return []string{"weight"}
	}
	names := make([]string, weights)
	for i := range names {
		names[i] = "weight" + strconv.Itoa(i+1)
	}
	return names
}

func (g *graph) readVertices() {
	if g.Err != nil {
		return
	}
	g.Modules = source.NumberedModules(g.vertices)
	for vertex := 0; vertex < g.vertices && g.Err == nil; vertex++ {
		if !g.NextLine() {
			g.failShort()
		}
		if g.hasSizes {
			g.Value("a vertex's size")
		}
		if g.resources != nil {
			g.Modules[vertex].Demand = g.demand()
		}
		g.readNeighbours(vertex)
	}
	if g.ByLine = false; g.More() {
		g.Failf(g.Offset(), "there are more lines than the header's %d vertices; an empty line counts as a vertex", g.vertices)
	}
}

func (g *graph) demand() place.Demand {
	start, weights := g.Offset(), make([]float64, 0, 4)
	for range g.weights {
		weights = append(weights, g.Value("a vertex's weight"))
	}
	if g.weights == 0 {
		weights = append(weights, 1)
	}
	spelling := g.file.Text[start:g.Offset()]
	demand, known := g.demands[spelling]
	if !known {
		demand = make(place.Demand, len(weights))
		for i, weight := range weights {
			demand[g.resources[i]] = place.PerProcessor{weight}
		}
		g.demands[spelling] = demand
	}
	return demand
}

func (g *graph) readNeighbours(vertex int) {
	for g.More() {
		neighbour, volume := g.Whole("a neighbour", 1, g.vertices)-1, 1.0
		if g.hasEdgeWeights {
			volume = g.Value("an edge's weight")
		}
		if neighbour == vertex {
			g.Failf(g.Offset(), "vertex %d lists itself as a neighbour; remove that", vertex+1)
		}
		g.visit(vertex, neighbour, volume)
	}
}

// oneSidedEdge reads the file again, for an edge that its ends do not list
// alike. It takes the edges as their lower ends list them.
func oneSidedEdge(f *source.File, edges []place.Edge) error {
	excess := make(map[mention]int, len(edges))
	for _, edge := range edges {
		excess[mention{edge.From, edge.To, edge.Volume}]++
	}
	// The first pass takes off the mentions by higher ends, and the second finds what is left.
	var g *graph
	for _, counting := range []bool{true, false} {
		g = open(f, nil)
		g.visit = func(from, to int, volume float64) {
			edge := mention{min(from, to), max(from, to), volume}
			if counting && from > to {
				excess[edge]--
			}
			if !counting && (from < to && excess[edge] > 0 || from > to && excess[edge] < 0) {
				g.Failf(g.Offset(), "vertex %d lists %d, which does not list it back with the same weight; list each edge at both ends", from+1, to+1)
			}
		}
		g.readVertices()
	}
	return g.Err
}

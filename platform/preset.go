package platform

import (
	"maps"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/placespan/placespan/internal/suggest"
	"github.com/placespan/placespan/solve"
)

// Kind is a family of regular networks.
type Kind string

// The kinds of preset.
const (
	Full      Kind = "full"
	Ring      Kind = "ring"
	Star      Kind = "star"
	DeBruijn  Kind = "debruijn"
	Hypercube Kind = "hypercube"
	Mesh      Kind = "mesh"
	Torus     Kind = "torus"
	Tree      Kind = "tree"
)

var exampleOf = map[Kind]string{
	Full: "full:8", Ring: "ring:8", Star: "star:8", DeBruijn: "debruijn:8", Hypercube: "hypercube:8",
	Mesh: "mesh:3x4", Torus: "torus:4x4x4", Tree: "tree:6x8x4:100,10,1",
}

// Shape is a regular network.
type Shape struct {
	Kind Kind
	// Sizes has one entry a dimension or level. The last counts fastest.
	Sizes []int
	// Hops is, for a tree, how far apart two processors are that first differ at each level.
	Hops []float64
}

// Preset returns the platform that a description such as "8", "ring:8",
// "mesh:3x4" or "tree:6x8x4:100,10,1" stands for. Its processors are named p0,
// p1, ... and have speed 1.
func Preset(description string) (Platform, error) {
	shape, err := parseShape(description, 0)
	if err != nil {
		return Platform{}, err
	}
	p := Platform{Processors: Numbered(shape.count())}
	if shape.Kind != Full {
		p.Network.Topology = strings.ToLower(strings.TrimSpace(description))
	}
	return p, nil
}

// Numbered returns count plain processors named p0, p1, ...
func Numbered(count int) []Processor {
	processors := make([]Processor, count)
	for k := range processors {
		processors[k].Name = "p" + strconv.Itoa(k)
	}
	return processors
}

func (s Shape) count() int {
	count := 1
	for _, size := range s.Sizes {
		count = min(count*min(size, solve.MaxProcessors+1), solve.MaxProcessors+1)
	}
	return count
}

// parseShape reads a preset. One that states no size has defaultSize processors.
func parseShape(description string, defaultSize int) (Shape, error) {
	text := strings.ToLower(strings.ReplaceAll(description, " ", ""))
	if text != "" && strings.Trim(text, "-0123456789") == "" {
		text = string(Full) + ":" + text
	}
	kind, rest, sized := strings.Cut(text, ":")
	shape := Shape{Kind: Kind(kind)}
	example, known := exampleOf[shape.Kind]
	if !known && strings.Trim(kind, "0123456789x,.") == "" {
		return Shape{}, solve.Inputf("cannot read platform %q; give one number of processors, or a network such as ring:8 or mesh:3x4", description)
	} else if !known {
		return Shape{}, solve.Inputf("unknown platform %q%s", description, suggest.Hint(text, maps.Values(exampleOf)))
	}
	if !sized && !shape.hasDimensions() {
		rest = strconv.Itoa(defaultSize)
	}
	switch count := shape.parseArguments(rest); {
	case count == 0:
		return Shape{}, solve.Inputf("cannot read platform %q; write it as in %s", description, example)
	case count > solve.MaxProcessors:
		return Shape{}, solve.Inputf("platform %q is past the limit of %d processors", description, solve.MaxProcessors)
	case shape.Kind == DeBruijn && count > solve.MaxTabulatedProcessors:
		return Shape{}, solve.Inputf("platform %q is past the limit of %d processors", description, solve.MaxTabulatedProcessors)
	case shape.Kind == Hypercube && bits.OnesCount(uint(count)) != 1:
		return Shape{}, solve.Inputf("a hypercube cannot have %d processors; give a power of two, as in %s", count, example)
	}
	return shape, nil
}

func (s Shape) hasDimensions() bool { return slices.Contains([]Kind{Mesh, Torus, Tree}, s.Kind) }

// parseArguments reads what follows the kind, and returns the number of
// processors, or 0 if the text is malformed.
func (s *Shape) parseArguments(text string) int {
	sizes, hops, hasHops := strings.Cut(text, ":")
	for field := range strings.SplitSeq(sizes, "x") {
		size, err := strconv.Atoi(field)
		if err != nil || size < 1 {
			return 0
		}
		s.Sizes = append(s.Sizes, size)
	}
	if len(s.Sizes) > 1 && !s.hasDimensions() || hasHops != (s.Kind == Tree) {
		return 0
	}
	if hasHops {
		for field := range strings.SplitSeq(hops, ",") {
			distance, err := strconv.ParseFloat(field, 64)
			if err != nil || !solve.Usable(distance) {
				return 0
			}
			s.Hops = append(s.Hops, distance)
		}
		if len(s.Hops) != len(s.Sizes) {
			return 0
		}
	}
	return s.count()
}

// hops returns how far apart two different processors are. It does not serve
// de Bruijn networks, which have no such formula.
func (s Shape) hops(a, b int) float64 {
	switch s.Kind {
	case Full:
		return 1
	case Star:
		return float64(min(a, 1) + min(b, 1))
	case Hypercube:
		return float64(bits.OnesCount(uint(a ^ b)))
	}
	steps, level := 0, len(s.Sizes)
	for x, y := uint32(a), uint32(b); x != y; {
		level--
		size := uint32(s.Sizes[level])
		step := int(max(x%size, y%size) - min(x%size, y%size))
		if s.Kind != Mesh {
			step = min(step, int(size)-step)
		}
		steps += step
		x, y = x/size, y/size
	}
	if s.Kind == Tree {
		return s.Hops[level]
	}
	return float64(steps)
}

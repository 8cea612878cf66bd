// Package traffic reads who sends how much to whom: a CSV edge list or matrix,
// or a Matrix Market file.
package traffic

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

// Cores is the resource that ranks ask for.
const Cores = "cores"

// Pairs is traffic between named parties.
type Pairs struct {
	// Names are in the order of their first use.
	Names []string
	// Edges refer to Names. A pair may repeat, and a party may send to itself.
	Edges    []place.Edge
	Unusable source.Unusable
	Notes    []string
	// NoRate says what the volumes are if they cannot be bytes a second.
	NoRate string
}

// Read reads an edge list or a matrix as a placement. Parties that are
// numbers are ranks, and take the order of their numbers.
func Read(f *source.File, _ source.Settings) (*source.Problem, error) {
	pairs, err := ReadPairs(f)
	if err != nil {
		return nil, err
	}
	p := &source.Problem{Unusable: pairs.Unusable, Notes: pairs.Notes}
	ranks, others := rankNumbers(pairs.Names)
	switch {
	case len(ranks) == 0:
		p.Place = problem(pairs.Names, pairs.Edges)
		return p, nil
	case len(others) > 0:
		return nil, f.Errorf(strings.Index(f.Text, others[0]), "%s stands among the numbers of ranks; give it its number, or give names to all", source.Quote(others[0]))
	}
	used := slices.Compact(slices.Sorted(slices.Values(ranks)))
	count := used[len(used)-1] + 1
	if used[0] > 0 {
		return nil, f.Errorf(source.Nowhere, "the lowest rank is %d, and ranks count from 0; renumber them, or add rank 0 with a volume of 0", used[0])
	}
	if err := f.Within(source.Nowhere, count, solve.MaxItems, "ranks"); err != nil {
		return nil, err
	}
	if silent := count - len(used); silent > 0 {
		p.Notes = append(p.Notes, "placed "+source.Count(silent, "rank")+" that the file does not mention, below its highest")
	}
	for i, e := range pairs.Edges {
		pairs.Edges[i].From, pairs.Edges[i].To = ranks[e.From], ranks[e.To]
	}
	p.Place = Ranks(count, pairs.Edges)
	return p, nil
}

// rankNumbers reads the names such as 7, 7.0 or "rank 7", and returns the others.
func rankNumbers(names []string) (ranks []int, others []string) {
	for _, name := range names {
		number, prefixed := strings.CutPrefix(strings.ToLower(name), "rank")
		if prefixed {
			number = strings.TrimLeft(number, " _-")
		}
		if rank, err := unit.Number(number); err == nil && rank >= 0 && rank < 1<<53 && rank == math.Trunc(rank) {
			ranks = append(ranks, int(rank))
		} else {
			others = append(others, name)
		}
	}
	return ranks, others
}

// Ranks returns the problem of placing modules named 0, 1, ..., with a core each. It takes over the edges.
func Ranks(count int, edges []place.Edge) *place.Problem {
	names := make([]string, count)
	for rank := range names {
		names[rank] = strconv.Itoa(rank)
	}
	return problem(names, edges)
}

func problem(names []string, edges []place.Edge) *place.Problem {
	modules, demand := make([]place.Module, len(names)), place.Demand{Cores: {1}}
	for i, name := range names {
		modules[i] = place.Module{Name: name, Demand: demand}
	}
	return &place.Problem{Modules: modules, Edges: merged(edges)}
}

// merged returns one edge for each ordered pair with traffic, so that the order
// of files and rows does not matter. What a party sends to itself is dropped.
func merged(edges []place.Edge) []place.Edge {
	slices.SortFunc(edges, func(a, b place.Edge) int {
		return cmp.Or(a.From-b.From, a.To-b.To, cmp.Compare(a.Volume, b.Volume))
	})
	kept := edges[:0]
	for _, e := range edges {
		switch last := len(kept) - 1; {
		case e.From == e.To || e.Volume == 0:
		case last >= 0 && kept[last].From == e.From && kept[last].To == e.To:
			kept[last].Volume += e.Volume
		default:
			kept = append(kept, e)
		}
	}
	return kept
}

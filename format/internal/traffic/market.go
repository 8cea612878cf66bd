package traffic

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/format/internal/words"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/solve"
)

// market is a Matrix Market file, read as far as its banner.
type market struct {
	*words.Scanner
	sparse, pattern, symmetric bool
	edges                      []place.Edge
}

// ReadMarket reads a Matrix Market file. Row i holds what rank i-1 sends.
func ReadMarket(f *source.File, _ source.Settings) (*source.Problem, error) {
	m, err := readBanner(f)
	if err != nil {
		return nil, err
	}
	at := m.Offset()
	ranks := m.Whole("the number of rows", 1, solve.MaxItems)
	if columns := m.Whole("the number of columns", 1, solve.MaxItems); columns != ranks {
		m.Failf(at, "the matrix has %s and %s; give each rank a row and a column", source.Count(ranks, "row"), source.Count(columns, "column"))
	}
	if m.sparse {
		m.readEntries(ranks)
	} else {
		m.readArray(ranks)
	}
	if m.Err != nil {
		return nil, m.Err
	}
	return &source.Problem{Place: Ranks(ranks, m.edges), Unusable: m.Unusable}, nil
}

func readBanner(f *source.File) (*market, error) {
	f.EndLines()
	line, _, _ := strings.Cut(strings.TrimSpace(f.Text), "\n")
	banner := strings.Fields(strings.ToLower(line))
	choices := [][]string{{"%%matrixmarket"}, {"matrix"}, {"coordinate", "array"}, {"real", "double", "integer", "unsigned-integer", "pattern"}, {"general", "symmetric"}}
	if !slices.EqualFunc(choices, banner, slices.Contains) {
		return nil, f.LineErrorf(1, "cannot read traffic under the banner %s; give a real, integer or pattern matrix that is general or symmetric, as in %q",
			source.Quote(strings.TrimSpace(line)), "%%MatrixMarket matrix coordinate real general")
	}
	return &market{Scanner: words.New(f, '%'), sparse: banner[2] == "coordinate", pattern: banner[3] == "pattern", symmetric: banner[4] == "symmetric"}, nil
}

func (m *market) readEntries(ranks int) {
	count, width := m.Whole("the number of entries", 0, solve.MaxEdges), 3
	if m.pattern {
		width = 2
	}
	if !m.Expect(count*width, fmt.Sprintf("the count of entries is %d", count)) {
		return
	}
	m.edges = make([]place.Edge, 0, count)
	for range count {
		from, to, volume := m.Whole("a row", 1, ranks)-1, m.Whole("a column", 1, ranks)-1, 1.0
		if !m.pattern {
			volume = m.Value("the volume")
		}
		m.add(from, to, volume)
	}
}

// readArray goes column by column, and down from the diagonal if the matrix is symmetric.
func (m *market) readArray(ranks int) {
	count := ranks * ranks
	if m.symmetric {
		count = ranks * (ranks + 1) / 2
	}
	if !m.Expect(count, fmt.Sprintf("the size is %d", ranks)) {
		return
	}
	for to := range ranks {
		for from := range ranks {
			if from >= to || !m.symmetric {
				m.add(from, to, m.Value("the volume"))
			}
		}
	}
}

func (m *market) add(from, to int, volume float64) {
	switch {
	case volume == 0:
	case len(m.edges) >= solve.MaxEdges:
		m.Failf(m.Offset(), "the pairs with traffic are past the limit of %d", solve.MaxEdges)
	case m.symmetric:
		m.edges = append(m.edges, place.Edge{From: from, To: to, Volume: volume}, place.Edge{From: to, To: from, Volume: volume})
	default:
		m.edges = append(m.edges, place.Edge{From: from, To: to, Volume: volume})
	}
}

package generate

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/placespan/placespan/internal/rng"
	"github.com/placespan/placespan/place"
	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// measureGrid counts the cells of a grid and its pairs of neighbours.
func measureGrid(sides []int) (cells, pairs float64, err error) {
	if len(sides) == 0 || slices.Min(sides) < 1 {
		return 0, 0, solve.Inputf("the grid's sides are %v; give one or more, each at least 1", sides)
	}
	cells = 1
	for _, side := range sides {
		pairs = float64(pairs*float64(side)) + float64(cells*float64(side-1))
		cells *= float64(side)
	}
	return cells, pairs, nil
}

// neighbours yields a cell's neighbours along each axis. The last axis counts fastest.
func neighbours(sides []int, cell int) iter.Seq[int] {
	return func(yield func(int) bool) {
		stride := 1
		for _, side := range slices.Backward(sides) {
			at := cell / stride % side
			if at > 0 && !yield(cell-stride) || at < side-1 && !yield(cell+stride) {
				return
			}
			stride *= side
		}
	}
}

// Stencil returns steps sweeps over a grid with the given sides. A cell waits
// for itself and its neighbours in the sweep before. All work and volumes are 1.
func Stencil(sides []int, steps int) (*schedule.Problem, error) {
	cells, pairs, err := measureGrid(sides)
	g, err := newTaskGraph(cells*float64(steps), (cells+pairs+pairs)*float64(steps-1), err, atLeast("steps", steps, 1))
	if err != nil {
		return nil, err
	}
	for range int(cells) {
		g.task(1)
	}
	for range steps - 1 {
		sweep := len(g.Tasks) - int(cells)
		for cell := range int(cells) {
			v := g.after(1, sweep+cell)
			for other := range neighbours(sides, cell) {
				g.edge(sweep+other, v, 1)
			}
		}
	}
	return g.Problem, nil
}

// Halo returns a placement problem without a platform: a module for each cell
// of a grid, and an edge of volume 1 between neighbours. The modules are
// shuffled, so that their order says nothing of the grid.
func Halo(sides []int, seed uint64) (*place.Problem, error) {
	cells, pairs, err := measureGrid(sides)
	if err := cmp.Or(err, withinLimits(solve.Modules, cells, pairs)); err != nil {
		return nil, err
	}
	p := &place.Problem{Modules: make([]place.Module, int(cells)), Edges: make([]place.Edge, 0, int(pairs))}
	cellOf, moduleOf := permutation(newRand(seed), len(p.Modules))
	for i, cell := range cellOf {
		p.Modules[i].Name = moduleName(i)
		for other := range neighbours(sides, cell) {
			if j := moduleOf[other]; j > i {
				p.Edges = append(p.Edges, place.Edge{From: i, To: j, Volume: 1})
			}
		}
	}
	return p, nil
}

func moduleName(i int) string { return "m" + strconv.Itoa(i) }

// permutation returns the numbers below n in a random order, and where each stands in it.
func permutation(r *rng.Rand, n int) (order, position []int) {
	order, position = make([]int, n), make([]int, n)
	for i := range order {
		order[i] = i
	}
	rng.Shuffle(r, order)
	for i, v := range order {
		position[v] = i
	}
	return order, position
}

package generate

import (
	"math"
	"math/bits"
	"slices"

	"github.com/placespan/placespan/schedule"
	"github.com/placespan/placespan/solve"
)

// Gauss returns Gaussian elimination of size equations, column by column. The
// step with m rows left is a pivot of work 2m and m+1 updates of work m. A pivot
// sends a volume of 3 x size and an update 2 x size. Size 4 is the graph gauss18
// of Kwok and Ahmad.
func Gauss(size int) (*schedule.Problem, error) {
	n := float64(size)
	g, err := newTaskGraph(n*(n+5)/2, float64(n*(n+4))-3, atLeast("size", size, 1))
	if err != nil {
		return nil, err
	}
	for m := size; m >= 1; m-- {
		pivot := g.task(float64(2 * m))
		for range m + 1 {
			g.edge(pivot, g.task(float64(m)), 3*n)
		}
		if m == 1 {
			break
		}
		// The first column is finished. The second holds the next pivot.
		nextPivot := len(g.Tasks)
		g.edge(pivot, nextPivot, 3*n)
		g.edge(pivot+2, nextPivot, 2*n)
		for column := 1; column <= m; column++ {
			g.edge(pivot+1+column, nextPivot+column, 2*n)
		}
	}
	return g.Problem, nil
}

// FFT returns the fast Fourier transform of a power of two of points: a binary
// tree of recursive calls, then log2(points) rounds of butterflies. All work and
// volumes are 1.
func FFT(points int) (*schedule.Problem, error) {
	if points < 2 || points&(points-1) != 0 {
		return nil, solve.Inputf("points is %d; give a power of two: 2, 4, 8, ...", points)
	}
	n := float64(points)
	butterflies := float64(n * float64(bits.TrailingZeros(uint(points))))
	g, err := newTaskGraph(n+n-1+butterflies, 2*(n-1+butterflies))
	if err != nil {
		return nil, err
	}
	g.outTree(2*points-1, 2)
	for span := 1; span < points; span *= 2 {
		round := len(g.Tasks) - points
		for i := range points {
			g.after(1, round+i, round+(i^span))
		}
	}
	return g.Problem, nil
}

// The operations of a tiled Cholesky factorisation, in proportion to their arithmetic.
const factorWork, solveWork, squareWork, multiplyWork = 1, 3, 3, 6

// Cholesky returns the factorisation of a matrix of tiles x tiles. Its tasks are
// the POTRF, TRSM, SYRK and GEMM of LAPACK and BLAS, of work 1, 3, 3 and 6, and
// each edge carries one tile.
func Cholesky(tiles int) (*schedule.Problem, error) {
	n := float64(tiles)
	g, err := newTaskGraph(n*(n+1)*(n+2)/6, (n-1)*n*(n+1)/2, atLeast("tiles", tiles, 1))
	if err != nil {
		return nil, err
	}
	writer := make([][]int, tiles) // the last task to write each tile of the lower triangle
	for i := range writer {
		writer[i] = slices.Repeat([]int{-1}, i+1)
	}
	for k := range tiles {
		writer[k][k] = g.after(factorWork, writer[k][k])
		for i := k + 1; i < tiles; i++ {
			writer[i][k] = g.after(solveWork, writer[i][k], writer[k][k])
			writer[i][i] = g.after(squareWork, writer[i][i], writer[i][k])
			for j := k + 1; j < i; j++ {
				writer[i][j] = g.after(multiplyWork, writer[i][j], writer[j][k], writer[i][k])
			}
		}
	}
	return g.Problem, nil
}

// OutTree returns a complete tree whose root runs first, numbered level by
// level. All work and volumes are 1. Four levels of degree 2 are the graph tree15.
func OutTree(levels, degree int) (*schedule.Problem, error) {
	tasks := float64(levels)
	if degree > 1 {
		tasks = 0
		for level := 0; level < levels && !math.IsInf(tasks, 1); level++ {
			tasks = float64(tasks*float64(degree)) + 1
		}
	}
	g, err := newTaskGraph(tasks, tasks-1, atLeast("levels", levels, 1), atLeast("degree", degree, 1))
	if err != nil {
		return nil, err
	}
	g.outTree(int(tasks), degree)
	return g.Problem, nil
}

func (g taskGraph) outTree(tasks, degree int) {
	g.task(1)
	for v := 1; v < tasks; v++ {
		g.after(1, (v-1)/degree)
	}
}

// InTree returns the mirror image of [OutTree], whose leaves come first. Four
// levels of degree 2 are the graph intree15.
func InTree(levels, degree int) (*schedule.Problem, error) {
	p, err := OutTree(levels, degree)
	if err != nil {
		return nil, err
	}
	last := len(p.Tasks) - 1
	slices.Reverse(p.Edges)
	for i := range p.Edges {
		e := &p.Edges[i]
		e.From, e.To = last-e.To, last-e.From
	}
	return p, nil
}

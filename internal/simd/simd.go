// Package simd holds the vector kernels of the searches. Each has a scalar twin
// that gives the same result, and runs where there is no AVX2 or under the
// build tag purego. Some also have an AVX-512 form. Integer sums and products wrap around.
package simd

//go:generate go run -C generate . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg simd

// Block is the number of lanes of which a row's length must be a positive multiple.
const Block = 8

// Lane is an element of a row.
type Lane interface{ int32 | int64 }

// Padded returns the length of a row that holds n values.
func Padded(n int) int { return (n + Block - 1) / Block * Block }

// WideBlock is [Block] for the kernels that take a cache line at a time.
const WideBlock = 16

// PaddedWide is [Padded] for those kernels.
func PaddedWide(n int) int { return (n + WideBlock - 1) / WideBlock * WideBlock }

// AddDifference32 adds plus - minus to row.
func AddDifference32(row, plus, minus []int32) {
	if accelerated {
		addDifference32(row, plus[:len(row)], minus[:len(row)])
	} else {
		addDifference(row, plus, minus)
	}
}

// AddDifference64 is [AddDifference32] on wide lanes.
func AddDifference64(row, plus, minus []int64) {
	if accelerated {
		addDifference64(row, plus[:len(row)], minus[:len(row)])
	} else {
		addDifference(row, plus, minus)
	}
}

// AddScaledRows32 adds weights[i] x change to row rows[i] of a table whose rows
// are as long as change. The caller vouches that the rows are in the table.
func AddScaledRows32(table, change, rows []int32, weights []int64) {
	switch {
	case !accelerated || len(rows) == 0:
		addScaledRows(table, change, rows, weights)
	case doubled && len(change)%WideBlock == 0:
		addScaledRows32x16(table, change, rows, weights[:len(rows)])
	default:
		addScaledRows32(table, change, rows, weights[:len(rows)])
	}
}

// AddScaledRows64 is [AddScaledRows32] on wide lanes.
func AddScaledRows64(table, change []int64, rows []int32, weights []int64) {
	switch {
	case !accelerated || len(rows) == 0:
		addScaledRows(table, change, rows, weights)
	case doubled:
		addScaledRows64x16(table, change, rows, weights[:len(rows)])
	default:
		addScaledRows64(table, change, rows, weights[:len(rows)])
	}
}

// AddCrossProducts adds (f[u] - f[u+d+1]) x (g[u] - g[u+d+1]) to every table[d][u],
// for at least one row of the stride, a multiple of [WideBlock].
func AddCrossProducts(table []int32, stride int, f, g []int32) {
	reach := stride + len(table)/stride
	switch f, g = f[:reach], g[:reach]; {
	case !accelerated:
		addCrossProducts(table, stride, f, g)
	case doubled:
		addCrossProducts32x16(table, stride, f, g)
	default:
		addCrossProducts32(table, stride, f, g)
	}
}

func addCrossProducts(table []int32, stride int, f, g []int32) {
	for d := range len(table) / stride {
		for u := range stride {
			table[d*stride+u] += (f[u] - f[u+d+1]) * (g[u] - g[u+d+1])
		}
	}
}

// FirstBelow returns the first i with values[i] below scale x limits[i], or the
// number of values. Both slices must have the capacity for a [WideBlock] more.
func FirstBelow(values []int32, scale float32, limits []float32) int {
	if !accelerated {
		return firstBelow(values, scale, limits)
	}
	_, _ = values[:len(values)+WideBlock], limits[:len(values)+WideBlock]
	return min(firstBelow32(values, scale, limits), len(values))
}

func firstBelow(values []int32, scale float32, limits []float32) int {
	for i, value := range values {
		if float32(value) < float32(scale*limits[i]) {
			return i
		}
	}
	return len(values)
}

// MaxPlus sets most to the greater of plain and raised + gain. No value may be NaN.
func MaxPlus(most, plain, raised []float32, gain float32) {
	if accelerated {
		maxPlus32(most, plain[:len(most)], raised[:len(most)], gain)
	} else {
		maxPlus(most, plain, raised, gain)
	}
}

func maxPlus(most, plain, raised []float32, gain float32) {
	for i := range most {
		if most[i] = plain[i]; raised[i]+gain > plain[i] {
			most[i] = raised[i] + gain
		}
	}
}

// MinPlus lowers least[l] to the least offsets[i] + matrix[rows[i]][l], for a matrix
// whose rows are as long as least, a multiple of [WideBlock]. The caller vouches
// that the rows are in the matrix, and that no value is NaN.
func MinPlus(least, offsets []float32, rows []int32, matrix []float32) {
	if accelerated && len(rows) > 0 {
		minPlus32(least, offsets[:len(rows)], rows, matrix)
	} else {
		minPlus(least, offsets, rows, matrix)
	}
}

func minPlus(least, offsets []float32, rows []int32, matrix []float32) {
	for i, row := range rows {
		for l, cell := range matrix[int(row)*len(least):][:len(least)] {
			if sum := offsets[i] + cell; sum < least[l] {
				least[l] = sum
			}
		}
	}
}

func addDifference[T Lane](row, plus, minus []T) {
	plus, minus = plus[:len(row)], minus[:len(row)]
	for k := range row {
		row[k] += plus[k] - minus[k]
	}
}

func addScaledRows[T Lane](table, change []T, rows []int32, weights []int64) {
	for i, index := range rows {
		row, weight := table[int(index)*len(change):][:len(change)], T(weights[i])
		for k, step := range change {
			row[k] += weight * step
		}
	}
}

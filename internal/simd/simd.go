// Package simd holds the vector kernels of the searches. Each has a scalar twin
// that gives the same result, and runs where there is no AVX2 or under the
// build tag purego. Integer sums and products wrap around.
package simd

//go:generate go run -C generate . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg simd

import "math"

// Block is the number of lanes of which a row's length must be a positive multiple.
const Block = 8

// Lane is an element of a row.
type Lane interface{ int32 | int64 }

// Padded returns the length of a row that holds n values.
func Padded(n int) int { return (n + Block - 1) / Block * Block }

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
	if accelerated && len(rows) > 0 {
		addScaledRows32(table, change, rows, weights[:len(rows)])
	} else {
		addScaledRows(table, change, rows, weights)
	}
}

// AddScaledRows64 is [AddScaledRows32] on wide lanes.
func AddScaledRows64(table, change []int64, rows []int32, weights []int64) {
	if accelerated && len(rows) > 0 {
		addScaledRows64(table, change, rows, weights[:len(rows)])
	} else {
		addScaledRows(table, change, rows, weights)
	}
}

// MinPlus sets least[l] to the least offsets[k] + matrix[k][l], for a matrix
// whose rows are as long as least. No value may be NaN.
func MinPlus(least, offsets, matrix []float32) {
	for l := range least {
		least[l] = math.MaxFloat32
	}
	if accelerated && len(offsets) > 0 {
		minPlus32(least, offsets, matrix[:len(least)*len(offsets)])
	} else {
		minPlus(least, offsets, matrix)
	}
}

func minPlus(least, offsets, matrix []float32) {
	for k, offset := range offsets {
		for l, cell := range matrix[k*len(least):][:len(least)] {
			if sum := offset + cell; sum < least[l] {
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

//go:build !amd64 || purego

package simd

const accelerated = false

var (
	addDifference32, addDifference64 = addDifference[int32], addDifference[int64]
	addScaledRows32, addScaledRows64 = addScaledRows[int32], addScaledRows[int64]
	minPlus32                        = minPlus
)

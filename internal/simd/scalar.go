//go:build !amd64 || purego

package simd

const accelerated = false

var doubled = false

var (
	addDifference32, addDifference64          = addDifference[int32], addDifference[int64]
	addScaledRows32, addScaledRows64          = addScaledRows[int32], addScaledRows[int64]
	addScaledRows32x16, addScaledRows64x16    = addScaledRows32, addScaledRows64
	addCrossProducts32, addCrossProducts32x16 = addCrossProducts, addCrossProducts
	firstBelow32                              = firstBelow
	maxPlus32                                 = maxPlus
	minPlus32                                 = minPlus
)

// Package portable computes logarithms and powers that are the same, bit for
// bit, on every architecture, which those of package math are not. Searches use
// it wherever a value steers a decision.
//
// The conversions to float64 below keep the compiler from fusing a product
// with the sum that follows it.
package portable

import "math"

// seriesTerms takes both series below 1e-16 on their reduced ranges.
const seriesTerms = 18

// Log returns the natural logarithm of x, which must be positive and finite.
func Log(x float64) float64 {
	mantissa, exponent := math.Frexp(x)
	z := (mantissa - 1) / (mantissa + 1)
	sum := 0.0
	for k := seriesTerms; k >= 0; k-- {
		sum = float64(sum*z*z) + 2/float64(2*k+1)
	}
	return float64(sum*z) + float64(float64(exponent)*math.Ln2)
}

// Exp returns e to the power x, which must be finite.
func Exp(x float64) float64 {
	doublings := math.Round(x / math.Ln2)
	rest := x - float64(doublings*math.Ln2)
	sum := 1.0
	for k := seriesTerms; k > 0; k-- {
		sum = 1 + sum*rest/float64(k)
	}
	return math.Ldexp(sum, int(doublings))
}

// Pow returns base to the power x. The base must be positive.
func Pow(base, x float64) float64 { return Exp(float64(x * Log(base))) }

// Geometric moves from one positive value to another by equal factors, as
// fraction goes from 0 to 1. It is the cooling schedule of the annealers.
func Geometric(from, to, fraction float64) float64 { return float64(from * Pow(to/from, fraction)) }

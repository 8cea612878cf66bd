// Package rng is the random stream of the searches: wyrand, which is small
// enough to inline into their loops and the same on every machine.
package rng

import (
	"math/bits"

	"github.com/placespan/placespan/internal/portable"
)

// Rand is one stream. It is not safe for concurrent use.
type Rand struct{ state uint64 }

// New returns the numbered stream of a seed. Streams are independent.
func New(seed, stream uint64) Rand {
	first := Rand{seed}
	second := Rand{first.Uint64() ^ stream}
	return Rand{second.Uint64()}
}

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.state += 0xa0761d6478bd642f
	high, low := bits.Mul64(r.state, r.state^0xe7037ed1a0b428db)
	return high ^ low
}

// IntN returns a number from 0 to n-1. It returns 0 if n is 0.
func (r *Rand) IntN(n int) int {
	high, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(high)
}

// Float64 returns a number in [0, 1).
func (r *Rand) Float64() float64 { return float64(float64(int64(r.Uint64()>>11)) * 0x1p-53) }

// Chance returns true with probability p.
func (r *Rand) Chance(p float64) bool { return r.Float64() < p }

// Exponential returns -ln(u) for a uniform u. An annealer accepts a change
// that is below this times its temperature.
func (r *Rand) Exponential() float64 { return float64(Exponentials[r.Uint64()>>(64-ExponentialBits)]) }

// Shuffle puts the items in a random order.
func Shuffle[T any](r *Rand, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := r.IntN(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}

// ExponentialBits is the number of random bits that index [Exponentials].
const ExponentialBits = 12

// Exponentials holds evenly spaced quantiles of -ln(u), for loops that cut
// several draws from one random word. It must not be changed.
var Exponentials = func() (table [1 << ExponentialBits]float32) {
	for i := range table {
		table[i] = float32(-portable.Log((float64(i) + 0.5) / float64(len(table))))
	}
	return table
}()

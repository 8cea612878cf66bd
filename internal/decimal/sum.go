// Package decimal treats a float64 as the decimal that the user wrote, which is
// the shortest one that reads back as it. It sums such numbers exactly, and
// finds the integer grid on which a search can hold them.
package decimal

import (
	"bytes"
	"math/big"
	"strconv"
)

// Sum is an exact sum of finite numbers: 0.1 + 0.2 equals 0.3. The zero value is 0.
// A Sum must not be copied once used.
type Sum struct {
	// The value is whole + digits x 10^exponent. Integers, the usual case,
	// stay in whole and allocate nothing.
	whole    int64
	digits   big.Int
	exponent int
}

// Add adds v, which may be negative.
func (s *Sum) Add(v float64) { s.AddTimes(v, 1) }

// AddTimes adds v x count.
func (s *Sum) AddTimes(v float64, count int64) {
	if total := v * float64(count); v == float64(int64(v)) && max(total, -total) < exactLimit && max(s.whole, -s.whole) < 1<<62 {
		s.whole += int64(total)
		return
	}
	digits, exponent := split(v)
	term := big.NewInt(digits)
	term.Mul(term, big.NewInt(count))
	if exponent < s.exponent {
		s.digits.Mul(&s.digits, powerOfTen(s.exponent-exponent))
		s.exponent = exponent
	}
	s.digits.Add(&s.digits, term.Mul(term, powerOfTen(exponent-s.exponent)))
}

// Exceeds reports whether the sum is above limit, which must be finite.
func (s *Sum) Exceeds(limit float64) bool {
	s.Add(-limit)
	defer s.Add(limit)
	if s.digits.Sign() == 0 {
		return s.whole > 0
	}
	return s.numerator().Sign() > 0
}

// Rat returns the sum as a fraction.
func (s *Sum) Rat() *big.Rat { return new(big.Rat).SetFrac(s.numerator(), powerOfTen(-s.exponent)) }

// Float64 returns the float64 nearest to the sum.
func (s *Sum) Float64() float64 {
	if s.digits.Sign() == 0 {
		return float64(s.whole)
	}
	nearest, _ := s.Rat().Float64()
	return nearest
}

// numerator returns the sum in units of 10^exponent.
func (s *Sum) numerator() *big.Int {
	n := big.NewInt(s.whole)
	return n.Add(n.Mul(n, powerOfTen(-s.exponent)), &s.digits)
}

// split returns the shortest digits and exponent with v = digits x 10^exponent.
func split(v float64) (digits int64, exponent int) {
	var buffer [32]byte
	mantissa, power, _ := bytes.Cut(strconv.AppendFloat(buffer[:0], v, 'e', -1, 64), []byte("e"))
	exponent, _ = strconv.Atoi(string(power))
	for _, c := range mantissa {
		if '0' <= c && c <= '9' {
			digits = digits*10 + int64(c-'0')
			exponent--
		}
	}
	if v < 0 {
		digits = -digits
	}
	return digits, exponent + 1
}

func powerOfTen(n int) *big.Int {
	if n < len(powersOfTen) {
		return big.NewInt(int64(powersOfTen[n]))
	}
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil)
}

// Difference returns a - b in decimals, so that 0.3 - 0.1 is 0.2.
func Difference(a, b float64) float64 {
	if a == b || b == 0 {
		return a - b
	}
	var difference Sum
	difference.Add(a)
	difference.Add(-b)
	return difference.Float64()
}

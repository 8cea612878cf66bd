package decimal

import "math"

// exactLimit keeps integers clear of the rounding error of one float64 product.
const exactLimit = 1 << 50

var powersOfTen = [...]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
}

// Survey finds the largest decimal step of which all the numbers added are
// multiples. The zero value has seen none.
type Survey struct {
	// The step is multiple / 10^places. A multiple of 0 means only zeros so far.
	multiple  int64
	places    int
	irregular bool
}

// Add takes a finite number into account. Its sign does not matter.
func (s *Survey) Add(v float64) {
	v = math.Abs(v)
	for !s.irregular {
		power := powersOfTen[s.places]
		scaled := math.Round(v * power)
		switch {
		case scaled >= exactLimit || s.multiple >= exactLimit:
			s.irregular = true
		case scaled/power == v:
			s.multiple = gcd(s.multiple, int64(scaled))
			return
		case s.places+1 == len(powersOfTen):
			s.irregular = true
		default:
			s.places++
			s.multiple *= 10
		}
	}
}

// AddProducts takes into account every product of a number of a with one of b.
func (s *Survey) AddProducts(a, b Survey) {
	if a.onlyZeros() || b.onlyZeros() {
		return
	}
	multiple, places := float64(a.multiple)*float64(b.multiple), a.places+b.places
	if a.irregular || b.irregular || multiple >= exactLimit || places >= len(powersOfTen) {
		s.irregular = true
		return
	}
	s.Add(multiple / powersOfTen[places])
}

func (s *Survey) onlyZeros() bool { return s.multiple == 0 && !s.irregular }

// Grid returns a grid on which total, the largest sum that will be formed, is
// at most limit ticks. It is the coarsest exact grid if that is small enough,
// and otherwise the finest that fits.
func (s *Survey) Grid(total float64, limit int64) Grid {
	exact := Grid{Exact: true, power: powersOfTen[s.places], multiple: float64(max(s.multiple, 1))}
	if !s.irregular && total*exact.power < 2*exactLimit && total*exact.power/exact.multiple <= float64(limit) {
		return exact
	}
	return Finest(total, limit)
}

// Finest returns the finest grid on which total is at most limit ticks.
func Finest(total float64, limit int64) Grid {
	// A power of two scales without error. The cap keeps it finite on denormal totals.
	_, exponent := math.Frexp(min(float64(limit)/total, 0x1p900))
	return Grid{power: math.Ldexp(1, exponent-1), multiple: 1}
}

// Grid maps a user's numbers to integer ticks.
type Grid struct {
	// Exact says that every surveyed number is a whole number of ticks.
	Exact bool
	// A number v is v x power / multiple ticks.
	power, multiple float64
}

// Scale returns v in ticks, not rounded.
func (g Grid) Scale(v float64) float64 { return v * g.power / g.multiple }

// Round returns the nearest number of ticks.
func (g Grid) Round(v float64) int64 { return int64(math.Round(g.Scale(v))) }

// Floor returns a number of ticks that is not above v. On an exact grid, v must
// be a surveyed number.
func (g Grid) Floor(v float64) int64 {
	if g.Exact || v == 0 {
		return g.Round(v)
	}
	// The user's decimal lies within one float64 step of v.
	return int64(math.Floor(g.Scale(math.Nextafter(v, math.Inf(-1)))))
}

// Ceil returns a number of ticks that is not below v. On an exact grid, v must
// be a surveyed number.
func (g Grid) Ceil(v float64) int64 { return -g.Floor(-v) }

// Value returns ticks in the user's units.
func (g Grid) Value(ticks int64) float64 { return float64(ticks) * g.multiple / g.power }

func gcd(a, b int64) int64 {
	for a > 1 {
		a, b = b%a, a
	}
	if a == 1 {
		return 1
	}
	return b
}

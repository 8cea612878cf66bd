package ticks

import "github.com/placespan/placespan/internal/decimal"

const (
	// maxTicks keeps every sum, and a difference of a few, inside an int64.
	maxTicks = 1 << 58
	// roundingTicks covers, for each number in a sum, a float64 step at up to
	// maxTicks and the rounding to a tick, for both the load and its limit.
	roundingTicks = 256
)

// Scale maps the user's numbers, and equal parts of them, to ticks.
type Scale struct {
	grid   decimal.Grid
	factor int64 // ticks in a step of the grid
	Exact  bool  // nothing in the census is rounded
}

// Floor returns ticks that are not above v / parts.
func (s Scale) Floor(v float64, parts int) int64 {
	if parts == 1 {
		return s.grid.Floor(v) * s.factor
	}
	return s.grid.Floor(v) * s.factor / int64(parts)
}

// Ceil returns ticks that are not below v / parts.
func (s Scale) Ceil(v float64, parts int) int64 {
	return (s.grid.Ceil(v)*s.factor + int64(parts) - 1) / int64(parts)
}

// Value returns ticks in the user's units.
func (s Scale) Value(ticks int64) float64 { return s.grid.Value(ticks) / float64(s.factor) }

// Ticks returns v in ticks, not rounded.
func (s Scale) Ticks(v float64) float64 { return float64(s.grid.Scale(v) * float64(s.factor)) }

// Slack returns by how many ticks rounding can turn a sum of so many numbers against its limit.
func (s Scale) Slack(numbers float64) int64 {
	if s.Exact {
		return 0
	}
	return int64(min(roundingTicks*(numbers+1), maxTicks))
}

// Blurs reports whether two different numbers of a census may get the same ticks
// once they are multiplied by a factor and split into parts.
func (s Scale) Blurs(c *Census, factor float64, parts int) bool {
	return !s.Exact && c.Blurs(min(s.grid.Scale(factor), s.Ticks(factor)/float64(parts)))
}

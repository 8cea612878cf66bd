package place

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/decimal"
)

const (
	// maxTicks keeps every sum, and a difference of a few, inside an int64.
	maxTicks = 1 << 58
	// maxDistanceTicks leaves about half of a cost's bits to the volumes.
	maxDistanceTicks = 1 << 28
	// maxParts is the largest common denominator of replicas' shares that is tried.
	maxParts = 1 << 40
	// A census keeps maxNoted numbers, to see whether they lie clearTicks apart,
	// which leaves room for the rounding of their sums.
	maxNoted   = 1 << 15
	clearTicks = 1 << 10
)

// census gathers the numbers that one scale must hold.
type census struct {
	decimal.Survey
	// most, unless it is 0, is what larger numbers count as.
	most           float64
	least, largest float64 // of the numbers above 0
	total          float64 // the largest sum that can be formed
	parts          int64   // a multiple of all that numbers are divided by; 0 means 1
	noted          []float64
}

// add returns what the number counts as.
func (c *census) add(v float64) float64 {
	if c.most > 0 && v > c.most {
		v = c.most
	}
	if last := len(c.noted) - 1; v == 0 || last >= 0 && c.noted[last] == v {
		return v
	}
	if len(c.noted) < maxNoted {
		c.noted = append(c.noted, v)
	}
	if c.least == 0 || v < c.least {
		c.least = v
	}
	c.Add(v)
	c.largest = max(c.largest, v)
	return v
}

// blurs reports whether rounding may make two different numbers alike, if 1 is so many ticks.
func (c *census) blurs(ticks float64) bool {
	gap, below := math.Inf(1), 0.0
	for _, v := range slices.Compact(slices.Sorted(slices.Values(c.noted))) {
		gap, below = min(gap, v-below), v
	}
	return len(c.noted) == maxNoted || gap*ticks < clearTicks
}

// addChoice takes in values of which one counts, so many times.
func (c *census) addChoice(values []float64, times int) {
	dearest := 0.0
	for _, v := range values {
		dearest = max(dearest, c.add(v))
	}
	c.total += float64(dearest * float64(times))
}

// divideBy notes that a number is split into so many equal parts.
func (c *census) divideBy(parts int) {
	c.parts = max(c.parts, 1)
	if parts == 1 {
		return
	}
	divisor := c.parts
	for rest := int64(parts); rest > 0; {
		divisor, rest = rest, divisor%rest
	}
	if more := int64(parts) / divisor; more < maxParts/c.parts {
		c.parts *= more
	} else {
		c.parts = maxParts
	}
}

// scale maps the user's numbers, and equal parts of them, to ticks.
type scale struct {
	grid   decimal.Grid
	factor int64 // ticks in a step of the grid
	exact  bool  // nothing in the census is rounded
}

func (c *census) scale() scale {
	if c.largest == 0 {
		return scale{c.Grid(0, maxTicks), 1, true}
	}
	// The grid converts single numbers only, so it need not span their sum.
	total := max(c.total, c.largest)
	grid := c.Grid(c.largest, max(int64(maxTicks*(c.largest/total)), 1))
	room := max(int64(maxTicks/grid.Scale(total)), 1)
	if parts := max(c.parts, 1); parts < maxParts && parts <= room {
		return scale{grid, parts, grid.Exact}
	}
	return scale{grid, room, false}
}

// blurs reports whether two different numbers of a census may get the same ticks
// once they are multiplied by a factor and split into parts.
func (s scale) blurs(c *census, factor float64, parts int) bool {
	return !s.exact && c.blurs(min(s.grid.Scale(factor), s.ticks(factor)/float64(parts)))
}

// floor returns ticks that are not above v / parts.
func (s scale) floor(v float64, parts int) int64 {
	if parts == 1 {
		return s.grid.Floor(v) * s.factor
	}
	return s.grid.Floor(v) * s.factor / int64(parts)
}

// ceil returns ticks that are not below v / parts.
func (s scale) ceil(v float64, parts int) int64 {
	return (s.grid.Ceil(v)*s.factor + int64(parts) - 1) / int64(parts)
}

// value returns ticks in the user's units.
func (s scale) value(ticks int64) float64 { return s.grid.Value(ticks) / float64(s.factor) }

// ticks returns v in ticks, not rounded.
func (s scale) ticks(v float64) float64 { return float64(s.grid.Scale(v) * float64(s.factor)) }

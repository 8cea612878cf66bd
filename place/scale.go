package place

import "github.com/placespan/placespan/internal/decimal"

const (
	// maxTicks keeps every sum, and a difference of a few, inside an int64.
	maxTicks = 1 << 58
	// maxDistanceTicks leaves about half of a cost's bits to the volumes.
	maxDistanceTicks = 1 << 28
	// maxParts is the largest common denominator of replicas' shares that is tried.
	maxParts = 1 << 40
)

// census gathers the numbers that one scale must hold.
type census struct {
	decimal.Survey
	largest float64
	total   float64 // the largest sum that can be formed
	parts   int64   // a multiple of all that numbers are divided by; 0 means 1
}

func (c *census) add(v float64) {
	c.Add(v)
	c.largest = max(c.largest, v)
}

// addChoice takes in values of which one counts, so many times.
func (c *census) addChoice(values []float64, times int) {
	most := 0.0
	for _, v := range values {
		c.add(v)
		most = max(most, v)
	}
	c.total += float64(most * float64(times))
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

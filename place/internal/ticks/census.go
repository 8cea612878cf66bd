// Package ticks turns the user's numbers into integers. A [Census] sees all the
// numbers of one kind, and chooses the [Scale] on which no sum of them overflows.
package ticks

import (
	"math"
	"slices"

	"github.com/placespan/placespan/internal/decimal"
)

const (
	// maxParts is the largest common denominator of replicas' shares that is tried.
	maxParts = 1 << 40
	// A census keeps maxNoted numbers, to see whether they lie clearTicks apart,
	// which leaves room for the rounding of their sums.
	maxNoted   = 1 << 15
	clearTicks = 1 << 10
	// SpareShare is how far a number must be above a float sum to be above the exact one.
	SpareShare = 1e-6
)

// Census gathers the numbers that one scale must hold.
type Census struct {
	decimal.Survey
	// Most, unless it is 0, is what larger numbers count as.
	Most           float64
	Least, Largest float64 // of the numbers above 0
	Total          float64 // the largest sum that can be formed

	parts int64 // a multiple of all that numbers are divided by; 0 means 1
	noted []float64
}

// Note takes in a number that is no part of the total, and returns what it counts as.
func (c *Census) Note(v float64) float64 {
	if c.Most > 0 && v > c.Most {
		v = c.Most
	}
	if last := len(c.noted) - 1; v == 0 || last >= 0 && c.noted[last] == v {
		return v
	}
	if len(c.noted) < maxNoted {
		c.noted = append(c.noted, v)
	}
	if c.Least == 0 || v < c.Least {
		c.Least = v
	}
	c.Add(v)
	c.Largest = max(c.Largest, v)
	return v
}

// Count takes in values of which one goes into the total, so many times.
func (c *Census) Count(times int, values ...float64) {
	dearest := 0.0
	for _, v := range values {
		dearest = max(dearest, c.Note(v))
	}
	c.Total += float64(dearest * float64(times))
}

// NoteLimits takes in the limits that the total can reach, and reports whether there are any.
func (c *Census) NoteLimits(limits []float64) (binding bool) {
	for _, limit := range limits {
		if c.Reaches(limit) {
			c.Note(limit)
			binding = true
		}
	}
	return binding
}

// Reaches reports whether a sum of the numbers may come up to a limit.
func (c *Census) Reaches(limit float64) bool { return limit < c.Total*(1+SpareShare) }

// DivideBy notes that a number is split into so many equal parts.
func (c *Census) DivideBy(parts int) {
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

// Blurs reports whether rounding may make two different numbers alike, if 1 is so many ticks.
func (c *Census) Blurs(ticks float64) bool {
	gap, below := math.Inf(1), 0.0
	for _, v := range slices.Compact(slices.Sorted(slices.Values(c.noted))) {
		gap, below = min(gap, v-below), v
	}
	return len(c.noted) == maxNoted || gap*ticks < clearTicks
}

// Scale returns the coarsest scale that holds the numbers exactly, or else the finest that holds their total.
func (c *Census) Scale() Scale {
	if c.Largest == 0 {
		return Scale{c.Grid(0, maxTicks), 1, true}
	}
	// The grid converts single numbers only, so it need not span their sum.
	total := max(c.Total, c.Largest)
	grid := c.Grid(c.Largest, max(int64(maxTicks*(c.Largest/total)), 1))
	room := max(int64(maxTicks/grid.Scale(total)), 1)
	if parts := max(c.parts, 1); parts < maxParts && parts <= room {
		return Scale{grid, parts, grid.Exact}
	}
	return Scale{grid, room, false}
}

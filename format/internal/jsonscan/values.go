package jsonscan

import (
	"math"

	"github.com/placespan/placespan/format/internal/names"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
)

// Parser is one of the functions of package unit.
type Parser func(string) (float64, error)

// Signed reads any number, written bare or as a string.
func (c *Cursor) Signed(parse Parser) float64 {
	at := c.Offset()
	text := c.Text()
	value, err := parse(text)
	if err != nil {
		c.Failf(at, "%s %s %v", c.key, source.Quote(text), err)
	}
	return value
}

// Value reads a number that should be finite, and 0 or more. Others are counted in Unusable.
func (c *Cursor) Value(parse Parser) float64 {
	at := c.Offset()
	return c.Unusable.Screen(c.Signed(parse), at, c.key)
}

// Positive reads a divisor.
func (c *Cursor) Positive(parse Parser) float64 {
	at := c.Offset()
	value := c.Signed(parse)
	if value == 0 || !source.Sound(value) {
		c.Failf(at, "%s is %v; give a finite number above 0", c.key, value)
	}
	return value
}

// Whole reads a whole number within a range.
func (c *Cursor) Whole(least, most int) int {
	at := c.Offset()
	value := c.Signed(unit.Number)
	if value != math.Trunc(value) || value < float64(least) || value > float64(most) {
		c.Failf(at, "%s is %s; give a whole number from %d to the limit of %d", c.key, unit.Append(nil, value), least, most)
		return least
	}
	return int(value)
}

// Name reads text that is not empty.
func (c *Cursor) Name() string {
	at := c.Offset()
	name := c.Text()
	if name == "" {
		c.Failf(at, "%s is empty; give a name", c.key)
	}
	return name
}

// Reference reads a name and returns its number, or 0 after a fault.
func (c *Cursor) Reference(index *names.Index) int {
	at := c.Offset()
	return c.Resolve(index, c.Text(), at)
}

// Resolve returns the number of a name that was read at an offset, or 0 after a fault.
func (c *Cursor) Resolve(index *names.Index, name string, offset int) int {
	number, found := index.Find(name)
	if !found && c.Err == nil {
		c.Failf(offset, "%s", index.Unknown(name))
	}
	return max(number, 0)
}

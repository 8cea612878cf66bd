package compare

import "github.com/placespan/placespan/solve"

// maxPoints limits a curve. It is about what a chart can show of one run among many.
const maxPoints = 128

// Point is the state of a run at one moment. The last of a curve is the run's end.
type Point struct {
	Seconds     float64  `json:"seconds"`
	Evaluations int64    `json:"evaluations,omitzero"`
	Best        *float64 `json:"best,omitzero"`
	Bound       *float64 `json:"bound,omitzero"`
}

// curve keeps every report of a search or, once they are too many, every second, fourth, and so on.
type curve struct {
	points         []Point
	seen, halvings int
}

func (c *curve) add(p solve.Progress) {
	if c.seen%(1<<c.halvings) == 0 {
		c.points = append(c.points, Point{p.Elapsed.Seconds(), p.Evaluations, finite(p.Best), finite(p.Bound)})
	}
	c.seen++
	if len(c.points) == maxPoints {
		for i := range maxPoints / 2 {
			c.points[i] = c.points[2*i]
		}
		c.points = c.points[:maxPoints/2]
		c.halvings++
	}
}

func (c *curve) end(last Point) []Point { return append(c.points, last) }

package report

import (
	"math"
	"slices"

	"github.com/placespan/placespan/format"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/schedule/sizing"
)

// lines is a line chart. With Steps, a value holds until the next. With Strips, each series of shares has a strip of its own.
type lines struct {
	X      axis     `json:"x"`
	Y      axis     `json:"y"`
	Series []series `json:"series"`
	Steps  bool     `json:"steps,omitzero"`
	Strips bool     `json:"strips,omitzero"`
	Marks  []mark   `json:"marks"`
}

// axis begins at 0 with Zero, and shows shares with Percent.
type axis struct {
	Label   string `json:"label"`
	Log     bool   `json:"log,omitzero"`
	Percent bool   `json:"percent,omitzero"`
	Zero    bool   `json:"zero,omitzero"`
}

type series struct {
	Name   string       `json:"name"`
	Points [][2]float64 `json:"points"`
}

// mark is a labelled line across the horizontal axis.
type mark struct {
	At    float64 `json:"at"`
	Label string  `json:"label"`
}

// add leaves out a value that is not finite.
func (s *series) add(x, y float64) {
	if !math.IsInf(y, 0) && !math.IsNaN(y) {
		s.Points = append(s.Points, [2]float64{x, y})
	}
}

// addLines leaves out a chart with nothing to draw.
func (p *page) addLines(title, about string, chart lines) {
	if slices.ContainsFunc(chart.Series, func(s series) bool { return len(s.Points) > 0 }) {
		p.add(section{Title: title, About: about, Lines: &chart})
	}
}

// secondsAxis is logarithmic, since most of a search's gains come early. It begins at soonest.
var secondsAxis = axis{Label: "seconds", Log: true}

const soonest = 1e-5

func (p *page) addConvergence(curve []format.Point) {
	if len(curve) < 2 {
		return
	}
	best, bound := series{Name: "best answer"}, series{Name: "bound"}
	for _, point := range curve {
		if point.Best != nil {
			best.add(max(point.Seconds, soonest), *point.Best)
		}
		if point.Bound != nil {
			bound.add(max(point.Seconds, soonest), *point.Bound)
		}
	}
	p.addLines("Convergence", "The best possible answer lies between the two lines.",
		lines{X: secondsAxis, Y: axis{Label: "objective"}, Series: []series{best, bound}, Steps: true})
}

func (p *page) addSweep(answer *sizing.Answer, advice string) {
	makespan, bound, efficiency := series{Name: "makespan"}, series{Name: "bound"}, series{Name: "efficiency"}
	var marks []mark
	for i, point := range answer.Points {
		makespan.add(point.Size, point.Objective)
		if bound.add(point.Size, point.Bound); point.Status.Answered() {
			efficiency.add(point.Size, point.Efficiency)
		}
		if i == answer.Knee {
			marks = append(marks, mark{point.Size, "enough"})
		}
		if i == answer.Chosen && answer.Deadline > 0 {
			marks = append(marks, mark{point.Size, "meets the deadline of " + display.Number(answer.Deadline)})
		}
	}
	x := axis{Label: string(answer.Dimension)}
	p.addLines("Makespan by size", advice, lines{X: x, Y: axis{Label: "makespan", Zero: true}, Series: []series{makespan, bound}, Marks: marks})
	p.addLines("Efficiency by size", "Speed-up over growth, against the smallest size. The price of a run is its inverse.",
		lines{X: x, Y: axis{Label: "efficiency", Zero: true, Percent: true}, Series: []series{efficiency}, Marks: marks})
}

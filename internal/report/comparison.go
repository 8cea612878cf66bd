package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/placespan/placespan/compare"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/internal/thin"
)

type boxes struct {
	Boxes []box  `json:"boxes"`
	Marks []mark `json:"marks"`
}

// box holds the valid runs of one method. Quartiles run from the least value to the greatest.
type box struct {
	Name      string    `json:"name"`
	Values    []float64 `json:"values"`
	Quartiles []float64 `json:"quartiles"`
	Note      string    `json:"note"`
}

// WriteComparison writes a page with a performance profile, the tables, and each problem's box plots and curves.
func WriteComparison(w io.Writer, r *compare.Report, layout compare.Layout) error {
	p := &page{Title: "Methods compared", Notes: r.Notes, Lead: fmt.Sprintf("%s on %s, %s each, with %s", display.Count(len(r.Totals), "method"),
		display.Count(len(r.Problems), "problem"), display.Count(r.Runs, "run"), budgetText(r))}
	for _, total := range r.Totals {
		row := []string{total.Method, "baseline", fmt.Sprintf("%d of %d runs valid", total.Valid, total.Runs)}
		if total.Method != r.Baseline {
			row[1], row[2] = "–", fmt.Sprintf("won %d, tied %d, lost %d; %s", total.Wins, total.Ties, total.Losses, row[2])
			if total.Offset != nil {
				row[1] = fmt.Sprintf("%+.2f%%", 100*(*total.Offset))
			}
		}
		p.Figures = append(p.Figures, row)
	}
	p.add(section{Title: "Performance profile", Wide: true, Lines: profile(r),
		About: "The share of a method's runs that end within a distance of the best answer of any run on their problem. Higher is better."})
	about := "Means are of valid runs. Offsets are against " + r.Baseline + ", and lower is better."
	if layout.Penalized {
		about += " A mean with † takes in invalid runs, at their cost plus excess."
	}
	for i, t := range r.Tables(layout) {
		align := strings.Repeat("l", t.Labels) + strings.Repeat("r", len(t.Rows[0])-t.Labels)
		p.add(section{Title: []string{"Results", "All problems"}[min(i, 1)], Wide: true, Table: &table{t.Rows, align}, About: about})
	}
	for i := range r.Problems {
		p.addProblem(&r.Problems[i])
	}
	return p.writeTo(w)
}

func budgetText(r *compare.Report) string {
	switch {
	case r.Seconds > 0:
		return display.Number(r.Seconds) + " s a run"
	case r.Evaluations > 0:
		return display.Count(int(r.Evaluations), "evaluation") + " a run"
	case r.Effort > 0:
		return "effort " + display.Number(r.Effort)
	}
	return "the default effort"
}

func (p *page) addProblem(problem *compare.ProblemReport) {
	plots := &boxes{}
	curves := lines{X: secondsAxis, Y: axis{Label: "best so far"}, Steps: true}
	for _, sample := range problem.Samples {
		b := box{Name: sample.Method}
		for _, run := range sample.Runs {
			if run.Objective != nil {
				b.Values = append(b.Values, *run.Objective)
			}
		}
		if slices.Sort(b.Values); len(b.Values) > 0 {
			for quarter := range 5 {
				b.Quartiles = append(b.Quartiles, quantile(b.Values, float64(quarter)/4))
			}
		}
		if sample.Valid < len(sample.Runs) {
			b.Note = fmt.Sprintf("%d of %d valid", sample.Valid, len(sample.Runs))
		}
		plots.Boxes, curves.Series = append(plots.Boxes, b), append(curves.Series, medianCurve(sample))
	}
	if !slices.ContainsFunc(problem.Samples, func(s compare.Sample) bool { return s.Valid > 0 }) {
		return
	}
	if problem.Reference != nil {
		plots.Marks = []mark{{*problem.Reference, "reference"}}
	} else if problem.Bound != nil {
		plots.Marks = []mark{{*problem.Bound, "bound"}}
	}
	p.add(section{Title: problem.Label(), About: "A dot is a run, and a box the middle half of the runs. Left is better.", Boxes: plots})
	p.addLines("Convergence", "The median of the runs, with no answer ranked last.", curves)
}

// quantile interpolates between sorted values. Beside +Inf it is not finite.
func quantile(sorted []float64, share float64) float64 {
	at := share * float64(len(sorted)-1)
	low, high := sorted[int(at)], sorted[int(math.Ceil(at))]
	return low + (high-low)*(at-math.Floor(at))
}

func medianCurve(sample compare.Sample) series {
	var all []float64
	for _, run := range sample.Runs {
		for _, point := range run.Curve {
			all = append(all, point.Seconds)
		}
	}
	line := series{Name: sample.Method}
	if all == nil {
		return line
	}
	slices.Sort(all)
	var times thin.Series[float64]
	for _, seconds := range all {
		times.Add(func() float64 { return seconds })
	}
	for _, seconds := range times.End(all[len(all)-1]) {
		best := slices.Repeat([]float64{math.Inf(1)}, len(sample.Runs))
		for i, run := range sample.Runs {
			for _, point := range run.Curve {
				if point.Seconds <= seconds && point.Best != nil {
					best[i] = *point.Best
				}
			}
		}
		slices.Sort(best)
		line.add(max(seconds, soonest), quantile(best, 0.5))
	}
	return line
}

// profile is Dolan and Moré's performance profile over runs. An invalid run never counts, nor one above a best of 0.
func profile(r *compare.Report) *lines {
	const narrowest = 0.01
	excesses, widest := make([][]float64, len(r.Totals)), narrowest
	for _, problem := range r.Problems {
		best := math.Inf(1)
		for _, sample := range problem.Samples {
			best = min(best, *cmp.Or(sample.Best, &best))
		}
		for method, sample := range problem.Samples {
			for _, run := range sample.Runs {
				if run.Objective != nil && (best > 0 || *run.Objective == best) {
					excess := (*run.Objective - best) / cmp.Or(best, 1)
					excesses[method], widest = append(excesses[method], excess), max(widest, excess)
				}
			}
		}
	}
	chart := &lines{X: axis{Label: "above the best answer", Percent: true}, Y: axis{Label: "runs", Percent: true, Zero: true}, Steps: true}
	for method, total := range r.Totals {
		line, runs := series{Name: total.Method}, float64(max(total.Runs, 1))
		slices.Sort(excesses[method])
		line.add(0, 0)
		for i, excess := range excesses[method] {
			line.add(excess, float64(i+1)/runs)
		}
		line.add(1.05*widest, float64(len(excesses[method]))/runs)
		chart.Series = append(chart.Series, line)
	}
	return chart
}

package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/placespan/placespan/compare"
	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/internal/thin"
)

// chartedProblems keeps a page quick to open: a browser lays it out anew for each chart.
const chartedProblems = 100

type boxes struct {
	Boxes []box  `json:"boxes"`
	Marks []mark `json:"marks"`
}

// box holds the values of one method's valid runs, or an even sample if they are many.
// Quartiles run from the least value to the greatest.
type box struct {
	Name      string    `json:"name"`
	Values    []float64 `json:"values"`
	Quartiles []float64 `json:"quartiles"`
	Note      string    `json:"note"`
}

// WriteComparison writes a page with a performance profile, the tables, and each problem's box plots and curves.
func WriteComparison(w io.Writer, r *compare.Report, layout compare.Layout) error {
	tables, legend := r.Tables(layout)
	p := &page{Title: "Methods compared", Notes: legend,
		Lead: display.Count(len(r.Totals), "method") + " on " + display.Count(len(r.Problems), "problem")}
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
	for i, t := range tables {
		p.add(section{Title: []string{"Results", "All problems"}[min(i, 1)], Wide: true, Table: labelled(t.Rows, t.Labels)})
	}
	for i := range min(len(r.Problems), chartedProblems) {
		p.addProblem(&r.Problems[i])
	}
	if len(r.Problems) > chartedProblems {
		p.Notes = append(p.Notes, fmt.Sprintf("Only the first %d problems have charts of their own.", chartedProblems))
	}
	return p.writeTo(w)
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
		b.Values = thinned(slices.Compact(b.Values))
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
	at := float64(share * float64(len(sorted)-1))
	low, high := sorted[int(at)], sorted[int(math.Ceil(at))]
	return low + float64((high-low)*(at-math.Floor(at)))
}

// thinned keeps the ends of a list, and an even sample of what lies between.
func thinned[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	var sample thin.Series[T]
	for _, item := range list[:len(list)-1] {
		sample.Add(func() T { return item })
	}
	return sample.End(list[len(list)-1])
}

func medianCurve(sample compare.Sample) series {
	var all []float64
	for _, run := range sample.Runs {
		for _, point := range run.Curve {
			all = append(all, point.Seconds)
		}
	}
	line := series{Name: sample.Method}
	slices.Sort(all)
	for _, seconds := range thinned(all) {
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
		for i, excess := range excesses[method] {
			if i+1 == len(excesses[method]) || excesses[method][i+1] > excess {
				line.add(excess, float64(i+1)/runs)
			}
		}
		line.Points = append([][2]float64{{0, 0}}, thinned(line.Points)...)
		line.add(1.05*widest, float64(len(excesses[method]))/runs)
		chart.Series = append(chart.Series, line)
	}
	return chart
}

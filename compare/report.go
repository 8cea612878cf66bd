package compare

import (
	"cmp"
	"math"
	"slices"
)

// reportFormat versions the JSON of a report.
const reportFormat = "placespan/compare/v1"

// Report sums up the stored runs of a plan. A nil number is one that is not defined.
type Report struct {
	Format string `json:"format"`
	// Version is that of placespan, or the hash of a build that has none.
	Version string `json:"version"`
	// Runs is the number of seeds asked for, and Missing that of all runs not yet done.
	Runs    int `json:"runs"`
	Missing int `json:"missing"`
	// Seconds, Evaluations and Effort are the budget of a run. At most one is not 0.
	Seconds     float64         `json:"seconds,omitzero"`
	Evaluations int64           `json:"evaluations,omitzero"`
	Effort      float64         `json:"effort,omitzero"`
	Baseline    string          `json:"baseline"`
	Problems    []ProblemReport `json:"problems"`
	Totals      []Total         `json:"totals"`
	// Notes tell what a reader must know to judge the figures. Show them.
	Notes []string `json:"notes"`
}

// ProblemReport holds a sample of each method on one problem.
type ProblemReport struct {
	Name      string   `json:"name"`
	On        string   `json:"on,omitzero"`
	Reference *float64 `json:"reference"`
	// Bound is the best of any run.
	Bound   *float64 `json:"bound"`
	Samples []Sample `json:"samples"`
}

// target is what gaps are measured to.
func (p *ProblemReport) target() *float64 { return cmp.Or(p.Reference, p.Bound) }

// Sample is the finished runs of one method on one problem.
type Sample struct {
	Method string `json:"method"`
	// Valid counts the runs with a valid answer. Mean, Margin and Best are of those alone.
	Valid int      `json:"valid"`
	Mean  *float64 `json:"mean"`
	// Margin is half the width of the mean's 95% confidence interval.
	Margin *float64 `json:"margin"`
	Best   *float64 `json:"best"`
	// Penalized is the mean of all runs, the invalid ones at their cost plus
	// excess. It is nil if none is invalid, or one has no such figure.
	Penalized *float64 `json:"penalized_mean"`
	Seconds   *float64 `json:"mean_seconds"`
	// Gap is the share by which the mean exceeds the reference, or else the
	// bound, and Offset that by which it exceeds the baseline's mean.
	Gap     *float64 `json:"gap"`
	Offset  *float64 `json:"offset"`
	P       *float64 `json:"p"`
	Verdict Verdict  `json:"verdict,omitzero"`
	Runs    []Run    `json:"runs"`
}

// Total is one method over all problems.
type Total struct {
	Method string `json:"method"`
	Runs   int    `json:"runs"`
	Valid  int    `json:"valid"`
	// Gap and Offset are means over the problems where they are defined, which Gaps and Offsets count.
	Gap     *float64 `json:"mean_gap"`
	Gaps    int      `json:"gaps"`
	Offset  *float64 `json:"mean_offset"`
	Offsets int      `json:"offsets"`
	// A win over the baseline is a larger share of valid runs or, with the same share, a lower mean.
	Wins   int `json:"wins"`
	Ties   int `json:"ties"`
	Losses int `json:"losses"`
	// Better and Worse count the problems with those verdicts.
	Better int `json:"significantly_better"`
	Worse  int `json:"significantly_worse"`
}

// Report reads the store, and runs nothing.
func (p *Plan) Report() (*Report, error) {
	c := &p.comparison
	r := &Report{
		Format: reportFormat, Version: codeVersion(), Runs: c.Runs, Baseline: c.Methods[p.baseline].label(),
		Seconds: c.Budget.Time.Seconds(), Evaluations: c.Budget.Evaluations, Effort: c.Budget.Effort,
	}
	for cells := range slices.Chunk(p.cells, len(c.Methods)) {
		problem := ProblemReport{Name: cells[0].problem.Name, On: cells[0].problem.On, Reference: cells[0].problem.Reference}
		for _, cell := range cells {
			runs, err := p.stored(cell.key)
			if err != nil {
				return nil, err
			}
			r.Missing += c.Runs - len(runs)
			problem.Samples = append(problem.Samples, newSample(cell.method.label(), runs))
		}
		problem.relate(p.baseline)
		r.Problems = append(r.Problems, problem)
	}
	for method := range c.Methods {
		r.Totals = append(r.Totals, total(r.Problems, method, p.baseline))
	}
	r.Notes = p.notes(r)
	return r, nil
}

func (p *Plan) stored(key string) ([]Run, error) {
	var runs []Run
	for seed := range uint64(p.comparison.Runs) {
		run, err := p.store.load(key, seed+1)
		if err != nil {
			return nil, err
		}
		if run != nil {
			runs = append(runs, *run)
		}
	}
	return runs, nil
}

func newSample(method string, runs []Run) Sample {
	var valid, penalized, seconds []float64
	for _, run := range runs {
		seconds = append(seconds, run.Seconds)
		if run.Objective != nil {
			valid = append(valid, *run.Objective)
		} else if run.Penalized != 0 {
			penalized = append(penalized, run.Penalized)
		}
	}
	s := Sample{Method: method, Runs: runs, Valid: len(valid), Mean: mean(valid), Margin: margin(valid), Seconds: mean(seconds)}
	if len(valid) > 0 {
		s.Best = new(slices.Min(valid))
	}
	if len(penalized) > 0 && len(valid)+len(penalized) == len(runs) {
		s.Penalized = mean(slices.Concat(valid, penalized))
	}
	return s
}

// objectives has +Inf for an invalid run.
func (s *Sample) objectives() []float64 {
	values := make([]float64, len(s.Runs))
	for i, run := range s.Runs {
		values[i] = *cmp.Or(run.Objective, new(math.Inf(1)))
	}
	return values
}

// relate fills in what depends on more than one sample.
func (p *ProblemReport) relate(baseline int) {
	for _, sample := range p.Samples {
		for _, run := range sample.Runs {
			if run.Bound != nil && (p.Bound == nil || *run.Bound > *p.Bound) {
				p.Bound = run.Bound
			}
		}
	}
	base := &p.Samples[baseline]
	for i := range p.Samples {
		s := &p.Samples[i]
		s.Gap = excess(s.Mean, p.target())
		if s != base && len(s.Runs) > 0 && len(base.Runs) > 0 {
			s.Offset = excess(s.Mean, base.Mean)
			s.Verdict, s.P = rankTest(s.objectives(), base.objectives())
		}
	}
}

func total(problems []ProblemReport, method, baseline int) Total {
	t := Total{Method: problems[0].Samples[method].Method}
	var gaps, offsets []float64
	for _, problem := range problems {
		s := &problem.Samples[method]
		t.Runs, t.Valid = t.Runs+len(s.Runs), t.Valid+s.Valid
		if s.Gap != nil {
			gaps = append(gaps, *s.Gap)
		}
		if s.Offset != nil {
			offsets = append(offsets, *s.Offset)
		}
		if s.Verdict != "" {
			t.score(s, &problem.Samples[baseline])
		}
	}
	t.Gap, t.Gaps, t.Offset, t.Offsets = mean(gaps), len(gaps), mean(offsets), len(offsets)
	return t
}

func (t *Total) score(s, base *Sample) {
	standing := cmp.Compare(base.Valid*len(s.Runs), s.Valid*len(base.Runs))
	if standing == 0 && s.Mean != nil && base.Mean != nil {
		standing = order(*s.Mean, *base.Mean)
	}
	switch {
	case standing < 0:
		t.Wins++
	case standing > 0:
		t.Losses++
	default:
		t.Ties++
	}
	switch s.Verdict {
	case Better:
		t.Better++
	case Worse:
		t.Worse++
	}
}

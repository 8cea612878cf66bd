package compare

import (
	"cmp"
	"math"
	"slices"
)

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

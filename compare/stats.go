package compare

import (
	"cmp"
	"math"
	"slices"

	"github.com/aclements/go-moremath/mathx"
	"github.com/aclements/go-moremath/stats"

	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/solve"
)

// alpha is the level of the test, and 1 - alpha that of the intervals.
const alpha = 0.05

// minTestedRuns is the fewest runs a side with which the test can reach alpha.
const minTestedRuns = 4

// Verdict is what the test says of a method against the baseline.
type Verdict string

// The verdicts of a two-sided Mann-Whitney U test at 5%, in which an invalid run ranks last.
const (
	Better         Verdict = "better"
	Worse          Verdict = "worse"
	NotSignificant Verdict = "not significant"
	Equal          Verdict = "equal"        // all runs of both ended alike
	TooFewRuns     Verdict = "too few runs" // no outcome of so few runs could be significant
)

// rankTest holds objectives, +Inf for an invalid run, against the baseline's. Neither may be empty.
func rankTest(own, baseline []float64) (verdict Verdict, p *float64) {
	levels := distinct(slices.Concat(own, baseline))
	switch {
	case len(levels) == 1:
		return Equal, nil
	case 2/mathx.Choose(len(own)+len(baseline), len(own)) > alpha:
		return TooFewRuns, nil
	}
	own, baseline = ranks(own, levels), ranks(baseline, levels)
	// Ties make the two tails differ, so each is computed.
	below, above := lowerTail(own, baseline), lowerTail(baseline, own)
	p = new(min(1, 2*min(below, above)))
	switch {
	case *p > alpha:
		return NotSignificant, p
	case below < above:
		return Better, p
	}
	return Worse, p
}

func lowerTail(a, b []float64) float64 {
	result, err := stats.MannWhitneyUTest(a, b, stats.LocationLess)
	if err != nil { // empty or all equal: no evidence
		return 1
	}
	return result.P
}

// distinct sorts values, and keeps the least of those that differ only by rounding.
func distinct(values []float64) []float64 {
	slices.Sort(values)
	return slices.CompactFunc(values, alike)
}

// ranks replaces each value with the number of its level.
func ranks(values, levels []float64) []float64 {
	ranked := make([]float64, len(values))
	for i, value := range values {
		level, exact := slices.BinarySearch(levels, value)
		if !exact {
			level--
		}
		ranked[i] = float64(level)
	}
	return ranked
}

func alike(a, b float64) bool {
	return a == b || math.Abs(a-b) <= solve.Tolerance*min(math.Abs(a), math.Abs(b))
}

// order is [cmp.Compare], blind to rounding.
func order(a, b float64) int {
	if alike(a, b) {
		return 0
	}
	return cmp.Compare(a, b)
}

// excess returns (value - base) / base, or nil if that is not defined.
func excess(value, base *float64) *float64 {
	switch {
	case value == nil || base == nil:
		return nil
	case alike(*value, *base):
		return new(0.0)
	}
	return unit.Finite((*value - *base) / math.Abs(*base))
}

// mean is nil for no values.
func mean(values []float64) *float64 { return unit.Finite(stats.Mean(values)) }

// margin is half the width of Student's interval for the mean, or nil for fewer than two values.
func margin(values []float64) *float64 {
	if len(values) < 2 {
		return nil
	}
	_, low, high := stats.MeanCI(values, 1-alpha)
	if alike(low, high) {
		return new(0.0)
	}
	return unit.Finite((high - low) / 2)
}

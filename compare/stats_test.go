package compare

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/placespan/placespan/internal/rng"
)

// permutationP tries every way to deal the values into two samples of these sizes.
func permutationP(a, b []float64) float64 {
	all := slices.Concat(a, b)
	score := func(deal uint) (sum int) {
		for i := range all {
			for j := range all {
				if deal>>i&1 == 1 {
					sum += cmp.Compare(all[i], all[j])
				}
			}
		}
		return sum
	}
	var deals, below, above float64
	seen := score(1<<len(a) - 1)
	for deal := range uint(1) << len(all) {
		if bits.OnesCount(deal) != len(a) {
			continue
		}
		deals++
		if score(deal) <= seen {
			below++
		}
		if score(deal) >= seen {
			above++
		}
	}
	return min(1, 2*min(below, above)/deals)
}

func TestPIsExactWithTies(t *testing.T) {
	r := rng.New(1, 1)
	for range 300 {
		levels := 2 + r.IntN(6)
		draw := func() []float64 {
			values := make([]float64, 4+r.IntN(3))
			for i := range values {
				values[i] = float64(r.IntN(levels))
			}
			return values
		}
		a, b := draw(), draw()
		if _, p := rankTest(a, b); p != nil && math.Abs(*p-permutationP(a, b)) > 1e-9 {
			t.Fatalf("p of %v and %v is %v, want %v", a, b, *p, permutationP(a, b))
		}
	}
}

func TestVerdicts(t *testing.T) {
	times := func(n int, value float64) []float64 { return slices.Repeat([]float64{value}, n) }
	for _, c := range []struct {
		own, baseline []float64
		want          Verdict
	}{
		{times(minTestedRuns, 1), times(minTestedRuns, 2), Better},
		{times(minTestedRuns-1, 1), times(minTestedRuns-1, 2), TooFewRuns},
		{times(100, 2), times(100, 1), Worse},
		{times(9, 0.3), times(9, math.Nextafter(0.3, 1)), Equal},
		{times(9, math.Inf(1)), times(9, math.Inf(1)), Equal},
		{append(times(9, math.Inf(1)), 1), times(10, 2), Worse},
		{[]float64{1, 3, 5, 7}, []float64{2, 4, 6, 8}, NotSignificant},
	} {
		if got, _ := rankTest(c.own, c.baseline); got != c.want {
			t.Errorf("%v against %v is %q, want %q", c.own, c.baseline, got, c.want)
		}
	}
}

func TestMargin(t *testing.T) {
	const want = 2.776445 * math.Sqrt2 / 2 // Student's t at four degrees, times the standard error
	if got := *margin([]float64{1, 2, 3, 4, 5}); math.Abs(got-want) > 1e-5 || margin([]float64{1}) != nil {
		t.Errorf("the margin is %v, want %v, and none for one value", got, want)
	}
}

package decimal

import (
	"math/big"
	"strconv"
	"testing"

	"github.com/placespan/placespan/internal/rng"
)

func TestSumIsExactInDecimals(t *testing.T) {
	var s Sum
	s.Add(0.1)
	s.Add(0.2)
	if s.Exceeds(0.3) || !s.Exceeds(0.29999999999999993) || s.Float64() != 0.3 {
		t.Errorf("0.1 + 0.2 = %v", s.Rat())
	}
}

func TestSumAgreesWithFractions(t *testing.T) {
	r := rng.New(1, 0)
	for range 200 {
		var s Sum
		want := new(big.Rat)
		for range 10 {
			v := []float64{r.Float64(), float64(r.IntN(100)), -1e30 * r.Float64(), 4e15, 1e-40}[r.IntN(5)]
			count := int64(r.IntN(2000))
			s.AddTimes(v, count)
			term, _ := new(big.Rat).SetString(strconv.FormatFloat(v, 'g', -1, 64))
			want.Add(want, term.Mul(term, big.NewRat(count, 1)))
		}
		if s.Rat().Cmp(want) != 0 {
			t.Fatalf("sum = %v, want %v", s.Rat(), want)
		}
	}
}

func TestGrid(t *testing.T) {
	for _, c := range []struct {
		values []float64
		first  int64 // ticks of the first value; 0 if no exact grid fits
	}{
		{[]float64{0.3, 0.1, 0.2}, 3},
		{[]float64{6, 4, 0}, 3},
		{[]float64{5e12, 1e12}, 5},
		{[]float64{10, 0.25}, 40},
		{[]float64{1.0 / 3, 1}, 0},
		{[]float64{1e9, 1e-9}, 0},
	} {
		var s Survey
		total := 0.0
		for _, v := range c.values {
			s.Add(v)
			total += v
		}
		g, v := s.Grid(total, 1<<30), c.values[0]
		switch {
		case g.Exact != (c.first != 0):
			t.Errorf("%v: exact = %v", c.values, g.Exact)
		case g.Exact && (g.Floor(v) != c.first || g.Ceil(v) != c.first || g.Value(c.first) != v):
			t.Errorf("%v: %d ticks, want %d", c.values, g.Round(v), c.first)
		case !g.Exact && (g.Value(g.Floor(v)) >= v || g.Value(g.Ceil(v)) <= v || g.Round(total) > 1<<30):
			t.Errorf("%v: rounds to %d..%d", c.values, g.Floor(v), g.Ceil(v))
		}
	}
}

func TestProducts(t *testing.T) {
	var times, volumes, distances Survey
	times.Add(1)
	volumes.Add(0.5)
	distances.Add(0.1)
	times.AddProducts(volumes, distances)
	if got := times.Grid(100, 1<<30).Round(1); got != 20 {
		t.Errorf("1 is %d ticks, want 20", got)
	}
}

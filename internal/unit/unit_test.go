package unit

import (
	"math"
	"testing"
)

func TestUnits(t *testing.T) {
	for _, c := range []struct {
		parse   func(string) (float64, error)
		values  map[string]float64
		refused []string
	}{
		{Amount, map[string]float64{"100m": 0.1, "1.1k": 1100, "0.1Ki": 102.4, "10 MB": 1e7, "1GiB": 1 << 30, "1e3": 1000, "7B": 7, "-2k": -2000},
			[]string{"", "k", "1,5", "5s", "1mB", "1gb", "1Gb"}},
		{Rate, map[string]float64{"1.25GB/s": 1.25e9, "3": 3}, []string{"10Gb/s", "/s"}},
		{Duration, map[string]float64{"5m": 300, "1h 30m": 5400, "0.07m": 4.2, "1.1ms": 0.0011, "0.5ns": 5e-10, "2d": 172800, "-1s": -1, "007": 7},
			[]string{"", "-", "s", "1h30", "5M", "1Gi", "1:30"}},
		{Share, map[string]float64{"7%": 0.07, "0.03": 0.03, "150 %": 1.5, "0": 0}, []string{"3", "%", "-1%", "NaN", "inf%"}},
	} {
		for text, want := range c.values {
			if got, err := c.parse(text); got != want || err != nil {
				t.Errorf("%q: got %v, %v; want %v", text, got, err, want)
			}
		}
		for _, text := range c.refused {
			if got, err := c.parse(text); err == nil {
				t.Errorf("%q: got %v, want an error", text, got)
			}
		}
	}
}

// FuzzUnits holds the quick ways to the exact ones, and that a value reads back from its text.
func TestFormatAmount(t *testing.T) {
	for value, want := range map[float64]string{0: "0", 0.25: "0.25", 1024: "1024", 1.5e6: "1500000", 3 << 29: "1536Mi", 32 << 30: "32Gi", 1e30: "1e+30"} {
		if got := FormatAmount(value); got != want {
			t.Errorf("%v: got %q, want %q", value, got, want)
		}
	}
}

func FuzzUnits(f *testing.F) {
	for _, text := range []string{"12", "0.07m", "1.5Gi", "1h 30m", "7%", "1e-7", "1GB/s", "-.inf"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, parse := range []func(string) (float64, error){Number, Amount, Rate, Share, Duration} {
			value, err := parse(text)
			if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
				continue
			}
			if again, err := Number(Format(value)); again != value || err != nil {
				t.Errorf("%q is %v, which reads back as %v, %v", text, value, again, err)
			}
		}
		if quick, ok := shortDuration(text); ok {
			if exact, err := Duration("0s" + text); quick != exact && err == nil {
				t.Errorf("%q is %v, and %v in a sum", text, quick, exact)
			}
		}
	})
}

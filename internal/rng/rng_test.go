package rng

import (
	"math"
	"testing"
)

func TestDistributions(t *testing.T) {
	const draws = 100_000
	r := New(1, 0)
	var whole, unit, exponential float64
	for range draws {
		whole += float64(r.IntN(7))
		unit += r.Float64()
		exponential += r.Exponential()
	}
	for name, ratio := range map[string]float64{"IntN": whole / 3, "Float64": unit / 0.5, "Exponential": exponential} {
		if math.Abs(ratio/draws-1) > 0.01 {
			t.Errorf("the mean of %s is %.3f times what it should be", name, ratio/draws)
		}
	}
}

func TestStreamsDiffer(t *testing.T) {
	seen := map[uint64]bool{}
	for seed := range uint64(30) {
		for stream := range uint64(30) {
			r := New(seed, stream)
			seen[r.Uint64()] = true
		}
	}
	if len(seen) != 900 {
		t.Errorf("900 streams begin in %d ways", len(seen))
	}
}
